import random
from datetime import date, timedelta

import pytest
from django.utils import timezone

from compressweb.corpora.models import Corpus, Upload
from compressweb.corpora.report import read_report
from compressweb.jobs import sweeper
from compressweb.jobs.models import Job
from compressweb.readers import Document, json_files
from tests.readers.test_archives import zipped
from tests.support.site import as_shown, stored_files
from tests.support.texts import articles, as_csv


def accept(owner, page, **changes):
    return owner.post(page.request["PATH_INFO"], as_shown(page.context["form"], **changes))


def assert_nothing_is_left():
    assert (stored_files(), Upload.objects.count(), Corpus.objects.count()) == ([], 0, 0)


def test_documents_are_stored_whole(make_corpus):
    row = {
        "ID": "007",
        "Title": "Čaj",
        "Text": "a\nb",
        "Date": "31.1.2020",
        "Label": "x",
        "by": "N",
    }
    assert list(make_corpus([row]).store().documents()) == [
        Document("007", "Čaj", "a\nb", date(2020, 1, 31), ("x",), {"by": "N"})
    ]
    assert not Upload.objects.exists()


def test_lengths_are_in_bytes_and_totals_in_characters(make_corpus):
    corpus = make_corpus([{"id": 1, "text": "čaj"}, {"id": 2, "text": " "}])
    assert (list(corpus.store().lengths()), corpus.totals.characters) == ([4, 0], 3)


def test_the_guessed_text_column_can_be_changed(owner, upload, work):
    page = upload(b"question,text\nWhy is wheat dear,The harvest failed\n")
    assert page.context["form"]["text"].value() == "text"
    accept(owner, page, text="question")
    work()
    assert Corpus.objects.get().store().contents() == ["Why is wheat dear"]


def test_doubtful_dates_are_asked_about(owner, upload, work):
    page = upload(b"text,date\nwords,1/2/2020\n")
    assert "could start with the day or the month" in accept(owner, page).text
    accept(owner, page, date_order="mdy")
    work()
    assert Corpus.objects.get().store().dates() == [date(2020, 1, 2)]


def test_confirming_twice_makes_one_corpus(owner, upload, work):
    page = upload(as_csv(articles()))
    assert accept(owner, page).url == accept(owner, page).url
    work()
    assert Corpus.objects.count() == 1


def test_rejected_rows_are_listed(owner, upload, work):
    accept(owner, upload(b'id,text\n1,one\n2,"two\n3,three\n'))
    work()
    url = f"/corpora/{Corpus.objects.get().pk}/"
    assert "Left out: 1." in owner.get(f"{url}about/").text
    assert (
        'news.csv, line 3",left out,"a quote' in owner.get(f"{url}imports/1/").getvalue().decode()
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"id,text\n", "is empty"),
        (random.Random(0).randbytes(900), "binary data"),
        (b"word " * 300, "larger than the limit"),
    ],
    ids=["empty", "header alone", "binary", "oversized"],
)
def test_an_unusable_upload_names_its_cause_and_leaves_nothing(upload, settings, content, cause):
    settings.UPLOAD_BYTES = 1000
    page = upload(content)
    assert cause in (
        page.context["job"].error if "job" in page.context else str(page.context["form"].errors)
    )
    assert_nothing_is_left()


def test_an_import_that_fails_halfway_leaves_nothing(owner, upload, work, monkeypatch):
    monkeypatch.setattr(json_files, "_LARGEST_READ_WHOLE", 0)
    content = "[" + '{"text": "Wheat rose"},' * 30_000 + "oops]"
    job = accept(owner, upload(content.encode(), "a.json")).url
    work()
    assert "is not valid JSON" in owner.get(job).text
    assert_nothing_is_left()


def test_a_cancelled_import_leaves_nothing(owner, upload, work):
    owner.post(accept(owner, upload(as_csv(articles()))).url + "cancel/")
    work()
    assert_nothing_is_left()


def test_a_forgotten_upload_is_cleared_away(upload):
    upload(as_csv(articles()))
    Upload.objects.update(created=timezone.now() - timedelta(days=2))
    sweeper.sweep()
    assert_nothing_is_left()


def test_renaming(owner, corpus):
    owner.post(f"/corpora/{corpus.pk}/about/", {"name": "<b>Mine</b>"})
    assert "&lt;b&gt;Mine&lt;/b&gt;" in owner.get("/").text


def test_deleting_removes_files_results_and_jobs(owner, corpus):
    owner.post(f"/corpora/{corpus.pk}/delete/")
    assert_nothing_is_left()
    assert not Job.objects.exists()


def test_the_sample_corpus_is_dated_labelled_and_credited(owner, work):
    owner.post("/corpora/sample/")
    work(most=1)
    corpus = Corpus.objects.get()
    first = corpus.store().document(0)
    assert (first.date, first.extra) == (date(1790, 1, 8), {"president": "George Washington"})
    assert {"Democratic", "Republican"} < set(corpus.totals.labels)
    assert max(map(len, corpus.store().contents())) <= 1800
    assert "American Presidency Project" in owner.get(f"/corpora/{corpus.pk}/documents/").text


def test_a_doubtful_text_column_is_reported_unless_the_preview_showed_it(owner, upload, work):
    files = {"a.csv": "nr,mnenje\n1,Dobra knjiga\n", "b.csv": "nr,zvrst\n1,roman\n"}
    accept(owner, upload(zipped(files | {"a2.csv": files["a.csv"]}), "a.zip"))
    work()
    (problem,) = read_report(Corpus.objects.get().parts[0].report_path)
    assert (problem.file, "'zvrst' was taken as the text" in problem.reason) == ("b.csv", True)


def test_the_preview_asks_only_about_what_is_in_doubt(upload):
    plain = upload(b"text,date\nWheat rose,2020-01-31\n")
    assert plain.context["form"].advanced == ("date_order", "encoding", "passages")
    old = upload("text,date\nEl niño comió jamón,01/02/2020\n".encode("cp1252"))
    assert old.context["form"].advanced == ("passages",)
    assert "guessed to be Western European" in old.text
