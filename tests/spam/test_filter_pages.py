"""Training on uploads, the log, downloads and deletion."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from compressweb.jobs.models import Job
from compressweb.spam import lessons
from compressweb.spam.filter import SpamFilter
from compressweb.spam.models import Mailbox, StoredFilter, Training
from tests.spam.examples import archive, box, score, train
from tests.support import mail as made_up
from tests.support.mail import mail
from tests.support.site import stored_files
from tests.support.texts import as_csv

UNSEEN = mail("spam", 99)


def reference(tmp_path, taught):
    spam_filter = SpamFilter(tmp_path / "reference")
    spam_filter.teach(taught)
    return pytest.approx(spam_filter.judge(UNSEEN).score)


def zipped():
    lessons = enumerate(made_up.lessons(12))
    return archive({f"{label}/{number}.eml": message for number, (message, label) in lessons})


@pytest.mark.parametrize(
    "files", [dict, lambda: {"labelled": zipped()}, lambda: {"labelled": [box("spam"), box("ham")]}]
)
def test_every_kind_of_upload_gives_the_same_filter_and_is_then_deleted(
    owner, work, tmp_path, files
):
    stored = train(owner, work, **files())
    assert stored.filter.judge(UNSEEN).score == reference(tmp_path, made_up.lessons(12))
    assert "Learned 24 messages" in owner.get(f"{stored.get_absolute_url()}train/").text
    assert {file.parent for file in stored_files()} == {stored.folder}


def test_a_table_trains_by_the_columns_that_are_named(owner, work):
    rows = [{"a": f"note {n}", "text": "same", "b": ["ham", "spam"][n < 2]} for n in range(5)]
    table = SimpleUploadedFile("mail.csv", as_csv(rows))
    stored = train(owner, work, labelled=table, text_column="a", label_column="b")
    assert stored.filter.learned == (3, 2)


def test_an_upload_without_classes_fails_with_the_cause_and_is_deleted(owner, work):
    stored = train(owner, work, labelled=box("spam", name="2024.mbox"))
    assert "Nothing in 2024.mbox says" in owner.get(f"{stored.get_absolute_url()}train/").text
    assert {file.parent for file in stored_files()} == {stored.folder}


def test_a_zipped_table_is_read_as_a_table(owner, work):
    rows = [{"text": f"note {n}", "label": ["ham", "spam"][n < 2]} for n in range(5)]
    stored = train(owner, work, labelled=archive({"spam.csv": as_csv(rows)}))
    assert stored.filter.learned == (3, 2)


def test_a_junk_folder_is_not_learned_as_good_mail(owner, work):
    stored = train(owner, work, ham=zipped())
    assert "good mail is filed as spam" in owner.get(f"{stored.get_absolute_url()}train/").text
    assert stored.filter.learned == (0, 0)
    subjects = archive({"about spam.eml": mail("ham", 1), "lunch.eml": mail("ham", 2)})
    assert train(owner, work, "Other", ham=subjects).filter.learned == (2, 0)


def test_nothing_is_made_without_mail(owner):
    page = owner.post("/spam/filters/", {"name": "Mine", "preset": "default"})
    assert "Choose some mail" in page.text
    assert not StoredFilter.objects.exists()


def test_the_log_corrects_and_forgets_exactly(owner, work, tmp_path):
    stored = train(owner, work)
    url = f"{stored.get_absolute_url()}taught/"
    for sender, label in ("person0@", "ham"), ("person1@", ""):
        (found,) = owner.get(url, {"q": sender.upper(), "label": "spam"}).context["page"]
        owner.post(url, {"key": found.key, "label": label})
    rest = [*made_up.lessons(10, start=2), *((mail("ham", n), "ham") for n in (0, 1))]
    expected = reference(tmp_path, [*rest, (mail("spam", 0), "ham")])
    assert stored.filter.judge(UNSEEN).score == expected
    assert owner.get(url).context["page"].paginator.count == 23
    assert "not in the log" in owner.post(url, {"key": found.key}, follow=True).text


def test_a_download_judges_alike_and_has_no_log(owner, work, tmp_path):
    stored = train(owner, work)
    assert "reveal fragments" in owner.get(f"{stored.get_absolute_url()}manage/").text
    content = b"".join(owner.get(f"{stored.get_absolute_url()}file/").streaming_content)
    (tmp_path / "got").write_bytes(content)
    assert SpamFilter(tmp_path / "got").judge(UNSEEN) == stored.filter.judge(UNSEEN)
    assert mail("ham", 0).strip() not in content
    assert len(stored_files()) == 3


def test_a_backup_does_not_follow_later_lessons(owner, work, tmp_path):
    stored = train(owner, work)
    stored.copy_files(tmp_path / "copy")
    stored.filter.learn(UNSEEN, "ham")
    assert lessons.taught(tmp_path / "copy" / stored.log_path.name).count() == 24
    copy = SpamFilter(tmp_path / "copy" / stored.path.name)
    assert copy.forget(mail("ham", 0)).forgotten == 1
    assert copy.learned == (11, 12)


def test_a_damaged_filter_says_so_and_training_mends_it(owner, work):
    stored = train(owner, work)
    url = stored.get_absolute_url()
    stored.path.unlink()
    stored.path.write_bytes(b"damaged")
    assert "is damaged" in owner.post(url, {"text": "hello"}).text
    owner.post(f"{url}train/", {"spam": box("spam", 1, start=50)})
    work()
    assert "13 spam and 12 good" in owner.get(url).text


def test_deleting_a_filter_leaves_nothing(owner, work):
    url = train(owner, work).get_absolute_url()
    score(owner, work, url, box("ham"))
    owner.post(f"{url}train/", {"spam": box("spam", start=50)})
    owner.post(f"{url}delete/")
    work()
    assert not stored_files()
    assert not any(model.objects.exists() for model in (StoredFilter, Training, Mailbox, Job))


@pytest.mark.parametrize("subject", ["Re: Fwd: iPhone", "lengthy" * 400])
def test_the_log_shows_a_subject_without_the_field_after_it(owner, work, subject):
    raw = f"DKIM-Signature: h=subject:to\nSubject: {subject}\nReply-To: a@example.org\n\nHello"
    (taught,) = lessons.taught(
        train(owner, work, ham=SimpleUploadedFile("a", raw.encode())).log_path
    )
    assert subject.startswith(taught.subject)
    assert len(taught.subject) >= min(len(subject), 500)
