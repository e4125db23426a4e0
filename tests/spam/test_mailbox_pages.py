import csv

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from compressweb.accounts import invitations
from compressweb.accounts.models import Right
from tests.spam.examples import box, score, train
from tests.support.mail import mail
from tests.support.site import stored_files


def test_verdicts_sort_filter_and_open_their_heatmaps(owner, work):
    stored = train(owner, work)
    files = box("ham", 3, start=50), box("spam", 4, start=50)
    url = score(owner, work, stored.get_absolute_url(), *files).get_absolute_url()

    def listed(**query):
        return list(owner.get(url, query).context["page"])

    assert [entry.verdict for entry in listed()] == ["spam"] * 4 + ["ham"] * 3
    assert listed(sort="score") == listed()[::-1]
    senders = [entry.sender for entry in listed(verdict="ham", sort="-sender")]
    assert senders == [f"person{number}@example.org" for number in (52, 51, 50)]
    first = listed(sort="number")[0]
    heatmap = owner.get(f"{url}{first.number}/").context["colourings"][0].heatmap
    assert heatmap.text == mail("ham", 50).decode().strip()
    assert heatmap.total == pytest.approx(first.score)
    assert owner.get(f"{url}7/").status_code == owner.get(f"{url}{10**30}/").status_code == 404
    assert stored.filter.learned == (12, 12)


def test_the_starter_scores_a_mailbox_whose_download_stays_text(owner, work):
    file = SimpleUploadedFile("a.eml", b"Subject: =SUM(A1) <b>\n\nhello")
    url = score(owner, work, "/spam/starter/", file).get_absolute_url()
    assert "=SUM(A1) &lt;b&gt;" in owner.get(url).text
    content = b"".join(owner.get(url, {"format": "csv"}).streaming_content)
    (row,) = csv.DictReader(content.decode("utf-8-sig").splitlines())
    assert (row["name"], row["subject"]) == ("a.eml", "'=SUM(A1) <b>")
    owner.post(f"{url}delete/")
    assert not stored_files()


def test_a_mailbox_is_hidden_from_the_owner_of_the_filter(owner, work, sign_in):
    stored, other = train(owner, work), sign_in("other")
    invitations.grant(other.user, stored.pk, Right.VIEW)
    url = score(other, work, stored.get_absolute_url(), box("ham")).get_absolute_url()
    assert (other.get(url).status_code, owner.get(url).status_code) == (200, 404)


def test_a_table_is_not_mistaken_for_one_message(owner):
    page = owner.post("/spam/starter/mailboxes/", {"mail": SimpleUploadedFile("a.csv", b"a,b")})
    assert "a.csv is a table" in page.text
