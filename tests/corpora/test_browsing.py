import csv
import io
import json

import numpy as np
import pytest

from compressweb.corpora import word_index
from compressweb.corpora.search import highlight
from tests.support.texts import articles

TEXTS = [
    "The CAT sat; a category of its own.",
    "Čebela in mačka, x <script>alert(1)</script>",
    "同步A股首秀：港股缩量回调",
    "ราคาข้าวสูงขึ้น",
    "भारत की राजधानी",
    "=cat sat()",
    "Sat, the cat",
    "Great🤔 ❤️dog, 100₽",
]


def found(owner, corpus, **query):
    page = owner.get(f"/corpora/{corpus.pk}/documents/", query)
    return [entry.number for entry in page.context["entries"]]


def test_search_finds_whole_words_and_phrases_in_any_script(owner, make_corpus):
    corpus = make_corpus([{"text": text} for text in TEXTS])
    expected = {
        "cat": [0, 5, 6],
        "categ": [],
        '"cat sat"': [0, 5],
        "c\u030cEBELA": [1],
        "港股": [2],
        "股港": [],
        "ข้าว": [3],
        "राजधानी": [4],
        'NOT " * (': [],
        "?": [],
        "great dog 100": [7],
    }
    assert {query: sorted(found(owner, corpus, q=query)) for query in expected} == expected


def test_the_best_matches_come_first_unless_there_are_too_many(
    owner, api_client, make_corpus, monkeypatch
):
    texts = ["oil" + " and more" * 9, "wheat", "oil oil and oil", "oil and more", "oil, oil"]
    labels = "aaaab"
    corpus = make_corpus([{"text": t, "label": a} for t, a in zip(texts, labels, strict=True)])
    assert found(owner, corpus, q="oil", label="a") == [2, 3, 0]
    for sort, numbers in ({}, [0, 2, 3]), ({"sort": "relevance"}, [2, 3, 0]):
        listed = api_client().get(
            f"/api/corpora/{corpus.pk}/documents", {"q": "oil", "label": "a"} | sort
        )
        assert [document["number"] for document in listed.json()["documents"]] == numbers
    monkeypatch.setattr(word_index, "MOST_RANKED", 2)
    assert found(owner, corpus, q="oil", label="a") == [0, 2, 3]


def test_the_best_matches_of_each_import_are_near_the_top(tmp_path):
    parts = {
        "a": {0: "oil x", 1: "oil oil", 2: "oil x x", 3: "oil x x x"},
        "b": {4: "oil x", 5: "oil"},
    }
    for name, texts in parts.items():
        word_index.write_index(tmp_path / name, texts.items())
    order = word_index.best_first([tmp_path / "a", tmp_path / "b"], "oil", np.arange(6))
    assert order.tolist() == [1, 5, 0, 2, 4, 3]


@pytest.mark.parametrize(
    ("text", "query", "marked"),
    [
        ("A <cat>, a category", "CAT", "A &lt;<mark>cat</mark>&gt;, a category"),
        ("new\nYork", '"New York"', "<mark>new\nYork</mark>"),
        ("首秀港股缩量", "港股", "首秀<mark>港股</mark>缩量"),
        ("anything", "", "anything"),
    ],
)
def test_matches_are_marked(text, query, marked):
    assert highlight(text, query) == marked


def test_the_pages_reach_every_document(owner, corpus):
    assert [n for page in (1, 2, 3) for n in found(owner, corpus, page=page)] == list(range(60))
    assert articles()[59]["text"] in owner.get(f"/corpora/{corpus.pk}/documents/59/").text
    assert owner.get(f"/corpora/{corpus.pk}/documents/60/").status_code == 404


def test_filters_combine(owner, corpus):
    assert found(owner, corpus, label="space", since="2020-01-07", until="2020-01-15") == [
        6,
        10,
        14,
    ]


def test_text_stays_text_in_pages_and_spreadsheets(owner, make_corpus):
    url = f"/corpora/{make_corpus([{'text': text} for text in TEXTS]).pk}/documents/"
    for page in (url, f"{url}?q=x", f"{url}1/"):
        assert "<script>alert" not in owner.get(page).text
    table = owner.get(url, {"format": "csv"}).getvalue().decode("utf-8-sig")
    assert list(csv.DictReader(io.StringIO(table)))[5]["text"] == "'=cat sat()"
    lines = owner.get(url, {"format": "jsonl"}).getvalue().splitlines()
    assert [json.loads(line)["text"] for line in lines] == TEXTS


def test_korean_words_are_found_with_their_particles_and_turkish_in_any_case(owner, make_corpus):
    corpus = make_corpus([{"text": "한국은 반도에 있다"}, {"text": "İstanbul Straße"}])
    assert [found(owner, corpus, q=q) for q in ("한국", "istanbul", "STRASSE")] == [[0], [1], [1]]


def test_more_like_this_finds_the_same_topic_first(owner, corpus):
    entries = owner.get(f"/corpora/{corpus.pk}/documents/2/similar/").context["entries"]
    assert {entry.number for entry in entries[:14]} == set(range(6, 60, 4))


def test_a_match_comes_early_in_its_snippet_and_is_marked_in_the_title(owner, make_corpus):
    corpus = make_corpus([{"title": "Rye <b>", "text": "Prices rose again. " * 9 + "So did rye."}])
    url = f"/corpora/{corpus.pk}/documents/"
    assert owner.get(url, {"q": "rye"}).context["entries"][0].opening.index("<mark>") < 35
    assert "<mark>Rye</mark> &lt;b&gt;</h2>" in owner.get(f"{url}0/", {"q": "rye"}).text
