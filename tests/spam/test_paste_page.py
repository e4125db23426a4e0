import base64

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from compressweb.accounts import invitations
from compressweb.accounts.models import Right
from compressweb.spam.example_mail import EXAMPLES
from compressweb.spam.models import StoredFilter
from compressweb.spam.starter import starter
from tests.spam.examples import box, train
from tests.support.mail import mail
from tests.support.site import stored_files

STARTER = "/spam/starter/"
ENCODED = (
    b"Subject: =?koi8-r?b?8NLJ18XU?=\nContent-Type: text/plain; charset=koi8-r\n"
    b"Content-Transfer-Encoding: base64\n\n" + base64.b64encode("Купите часы".encode("koi8-r"))
)


def shown(response):
    return response.context["colourings"][0]


@pytest.mark.parametrize(("example", "verdict"), [("prize", "spam"), ("colleague", "ham")])
def test_the_first_visit_can_judge_an_example(owner, example, verdict):
    assert "early 2000s" in owner.get("/spam/", follow=True).text
    coloured = shown(owner.get(STARTER, {"example": example}))
    assert coloured.judgement.verdict == verdict
    assert coloured.heatmap.total == pytest.approx(starter().judge(EXAMPLES[example].text).score)


def test_a_paste_is_shown_as_text_and_written_nowhere(owner):
    text = 'Subject: hunter2\n\n<img src="http://example.org/x"></textarea>\0'
    with CaptureQueriesContext(connection) as queries:
        page = owner.post(STARTER, {"text": text})
    assert shown(page).heatmap.text == text
    assert '<img src="http' not in page.text
    assert page.text.count("</textarea>") == 1
    assert "no-store" in page.headers["Cache-Control"]
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert not stored_files()


def test_static_scoring_counts_repeats_that_adaptive_scoring_discounts(owner):
    page = owner.post(STARTER, {"text": "Click here for FREE money! " * 20, "compare": "on"})
    static, adaptive = (each.heatmap.scores for each in page.context["colourings"])
    assert static[-81:-54].sum() == pytest.approx(static[54:81].sum(), rel=0.2)
    assert adaptive[-81:-54].sum() < adaptive[:27].sum() / 2


def test_teaching_the_starter_makes_one_copy_and_shows_both_scores(owner):
    text = EXAMPLES["colleague"].text
    before = starter().judge(text).score
    page = owner.post(STARTER, {"text": text, "label": "spam"})
    copy, taught = StoredFilter.objects.get(), page.context["taught"]
    assert page.headers["HX-Push-Url"] == owner.get("/spam/").url == copy.get_absolute_url()
    assert taught.before.score == pytest.approx(before) == starter().judge(text).score
    assert taught.after.score == pytest.approx(shown(page).judgement.score)
    assert taught.after.score > before
    assert "Corrected to ham" in owner.post(STARTER, {"text": text, "label": "ham"}).text
    ham, spam = starter().learned
    assert StoredFilter.objects.get().filter.learned == (ham + 1, spam)


def test_a_dropped_file_is_the_same_message_once_it_is_in_the_box(owner, work):
    stored = train(owner, work, ham=SimpleUploadedFile("one.eml", ENCODED), spam=box("spam"))
    url = stored.get_absolute_url()
    page = owner.post(url, {"eml": SimpleUploadedFile("one.eml", ENCODED)})
    assert "Привет" in shown(page).heatmap.text
    assert shown(page).heatmap.text.endswith("\n\nКупите часы")
    in_box = page.context["form"].data
    sent = in_box | {"text": in_box["text"].replace("\n", "\r\n"), "label": "ham"}
    assert owner.post(url, sent).context["taught"].changes.unchanged == 1


@pytest.mark.parametrize(
    ("file", "cause"),
    [(box("spam"), "several messages"), (SimpleUploadedFile("a.msg", b"\xd0\xcf\0"), "not text")],
)
def test_a_drop_that_is_not_one_email_says_so(owner, file, cause):
    assert cause in owner.post(STARTER, {"eml": file}).text


def test_a_viewer_may_score_but_not_teach_and_an_editor_may_not_read_the_log(owner, work, sign_in):
    stored, other = train(owner, work), sign_in("other")
    url, text = stored.get_absolute_url(), mail("spam", 99).decode()
    invitations.grant(other.user, stored.pk, Right.VIEW)
    assert shown(other.post(url, {"text": text})).judgement.verdict == "spam"
    assert other.post(url, {"text": text, "label": "ham"}).status_code == 403
    invitations.grant(other.user, stored.pk, Right.EDIT)
    assert other.post(url, {"text": text, "label": "ham"}).context["taught"].changes.learned == 1
    assert other.get(f"{url}taught/").status_code == 403


def test_teaching_does_not_wait_behind_a_training_job(owner, work):
    url = train(owner, work).get_absolute_url()
    owner.post(f"{url}train/", {"spam": box("spam", start=50)})
    page = owner.post(url, {"text": "keep this text", "label": "spam"})
    assert "Try again when" in page.text
    assert "keep this text</textarea>" in page.text
