import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string

from compressweb.corpora.models import Corpus
from compressweb.corpora.report import read_report
from compressweb.corpora.selection import Selection
from compressweb.explore.models import Sample
from tests.readers.test_archives import zipped
from tests.support.site import as_shown


@pytest.fixture
def send(owner, work):
    """Makes the corpus, or adds to it. Gives the page that the user ends on."""

    def run(content, name="a.csv", **changes):
        corpus = Corpus.objects.first()
        url = f"/corpora/{corpus.pk}/add/" if corpus else "/"
        job = owner.post(url, {"upload": SimpleUploadedFile(name, content)}).url
        work()
        page = owner.get(job, follow=True)
        job = owner.post(page.request["PATH_INFO"], as_shown(page.context["form"], **changes)).url
        work()
        return owner.get(job, follow=True)

    return run


def stored():
    return [(d.id, d.text, d.labels) for d in Corpus.objects.get().store().documents()]


def test_known_ids_are_not_doubled_and_labels_survive(send):
    send(b"id,text,label\n7,wheat,grain\n8,rates,money\n")
    send(b"id,text\n7,wheat\n8,changed\n007,more wheat\n", "b.csv")
    assert stored() == [
        ("7", "wheat", ("grain",)),
        ("8", "rates", ("money",)),
        ("007", "more wheat", ()),
    ]
    corpus = Corpus.objects.get()
    (problem,) = read_report(corpus.parts[1].report_path)
    assert (corpus.parts[1].known_count, problem.place) == (1, "b.csv, line 3")
    assert list(corpus.select(Selection(q="wheat"))) == [0, 2]
    assert [d.id for d in corpus.store().documents([2, 0, 2, 1])] == ["007", "7", "007", "8"]
    notice = render_to_string("corpora/out_of_date.html", {"run": Sample.objects.get()})
    assert "Out of date" in notice


def test_row_numbers_are_not_identities_but_the_same_file_is_known(send):
    send(b"text\nYes\n")
    send(b"text\nYes\nNo\n")
    send(b"text\nYes\nMaybe\n")
    assert [key for key, _, _ in stored()] == [
        "1",
        "a.csv#1",
        "a.csv#2",
        "a.csv#1 (3)",
        "a.csv#2 (3)",
    ]
    assert "Nothing was added" in send(b"text\nYes\nNo\n").text
    assert Corpus.objects.get().revision == 3


def test_another_file_of_a_known_name_is_kept(send):
    send(zipped({"a.txt": "one", "b.txt": "two"}), "x.zip")
    send(zipped({"a.txt": "one", "b.txt": "three"}), "y.zip")
    assert stored() == [("a.txt", "one", ()), ("b.txt", "two", ()), ("b.txt (2)", "three", ())]


def test_folder_labels_can_be_turned_off(send):
    send(zipped({"x/a.txt": "one", "y/b.txt": "two"}), "x.zip", folders="")
    assert stored() == [("x/a.txt", "one", ()), ("y/b.txt", "two", ())]


def test_doubtful_dates_in_a_later_file_are_asked_about(send, owner, work):
    page = send(zipped({"a.csv": "text\none\n", "b.csv": "text,date\ntwo,1/2/2020\n"}), "x.zip")
    owner.post(page.request["PATH_INFO"], as_shown(page.context["form"], date_order="dmy"))
    work()
    assert str(Corpus.objects.get().store().dates()[1]) == "2020-02-01"


def test_another_encoding_is_previewed_before_it_is_used(send):
    page = send("text\nцена\n".encode("koi8-r"), encoding="cp1251")
    assert ("ГЕОБ" in page.text, Corpus.objects.exists()) == (True, False)
