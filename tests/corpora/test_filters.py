import json

import numpy as np
import pytest
from selectolax.lexbor import LexborHTMLParser

from compressweb.corpora import subsets
from compressweb.corpora.forms import RunForm
from compressweb.corpora.models import Corpus
from compressweb.corpora.selection import Selection
from engine.errors import InputError
from tests.support.site import as_shown


class FirstFew:
    """Offers the first eight documents of the corpus called "news"."""

    def choices(self, corpus):
        return [("few", "the first few")] * (corpus.name == "news")

    def find(self, corpus, key):
        if key in dict(self.choices(corpus)):
            return subsets.Subset("the first few", np.arange(8)[::-1])
        return None


def test_a_feature_can_offer_a_subset_of_one_corpus(owner, corpus, make_corpus, monkeypatch):
    monkeypatch.setattr(subsets, "_sources", [FirstFew()])
    page = owner.get(f"/corpora/{corpus.pk}/documents/", {"subset": "few", "label": "space"})
    assert [entry.number for entry in page.context["entries"]] == [2, 6]
    assert "in the first few, labelled space" in page.text
    with pytest.raises(InputError, match="no such group"):
        make_corpus(name="other").select(Selection(subset="few"))


def test_labels_and_kept_columns_match_whole_values(owner, upload, work):
    rows = [
        {"text": "one", "labels": ["a", "b"], "stars": 5, "by": 'Ana "A"'},
        {"text": "two", "labels": ['x"a'], "stars": 55, "by": "Ana"},
        {"text": "three", "labels": ["ab"], "stars": "5", "all stars": 4},
        {"text": "four", "labels": ["b", "a"], "stars": 4.0, "by": "Anabel"},
    ]
    page = upload("\n".join(map(json.dumps, rows)).encode(), "a.jsonl")
    owner.post(page.request["PATH_INFO"], as_shown(page.context["form"]))
    work()

    def select(**conditions):
        return list(Corpus.objects.get().select(Selection(**conditions)))

    assert select(label="a") == [0, 3]
    assert select(column="stars", value="5") == [0, 2]
    assert select(column="stars", value="4") == [3]
    assert select(column="by", value="Ana") == [1]
    assert select(column="by", value='Ana "A"', label="b") == [0]


@pytest.mark.parametrize(
    "fault", [{"since": "soon"}, {"subset": "gone"}, {"column": "gone"}, {"value": "Ana"}]
)
def test_a_faulty_filter_neither_lists_nor_downloads_everything(owner, corpus, fault):
    for wanted in (fault, fault | {"format": "csv"}):
        page = owner.get(f"/corpora/{corpus.pk}/documents/", wanted)
        assert (page.status_code, "entries" in page.context) == (400, False)
        assert "Correct the filter" in page.text


@pytest.mark.parametrize("wanted", [{"label": "grain"}, {"since": "2020-01-01"}])
def test_a_filter_on_what_a_corpus_lacks_selects_nothing(api_client, make_corpus, wanted):
    corpus = make_corpus([{"id": 1, "text": "Wheat rose"}])
    assert api_client().get(f"/api/corpora/{corpus.pk}/documents", wanted).json()["count"] == 0


def test_a_run_folds_its_filters_away_unless_one_is_in_use(corpus):
    def fold(**selection):
        page = LexborHTMLParser(str(RunForm(corpus.owner, corpus, initial=selection)))
        (search,) = page.css("[name=q]")
        return search.parent.parent.parent.attributes

    assert ("open" in fold(), "open" in fold(label="space")) == (False, True)
