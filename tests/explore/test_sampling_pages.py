import json

import numpy as np
import pytest

from compressweb.explore import presenting, sampling
from compressweb.explore.models import Sample
from engine.sampling import sample as sample_texts
from tests.support.site import as_shown
from tests.support.texts import TOPICS, articles


def search(owner, corpus, **choices):
    url = f"/corpora/{corpus.pk}/samples/new/"
    return owner.post(url, as_shown(owner.get(url).context["form"], **choices))


def test_an_import_is_sampled_at_once_and_each_topic_comes_early(owner, corpus):
    page = owner.get(corpus.get_absolute_url(), follow=True)
    assert len(page.context["rows"]) == 25
    assert {row.entry.labels[0] for row in page.context["rows"][:6]} == set(TOPICS)


def test_picking_more_gives_what_one_longer_search_would(owner, corpus, work):
    sample = Sample.objects.get()
    owner.post(f"/samples/{sample.pk}/more/", {"count": 5})
    work()
    expected = sample_texts([row["text"] for row in articles()], 30)
    assert [pick.number for pick in sample.picks.all()] == [pick.index for pick in expected]


def test_a_page_whose_job_ends_while_it_is_made_keeps_polling(owner, corpus, work, monkeypatch):
    url, listed = search(owner, corpus).url, presenting.listed

    def listed_just_before_the_end(*arguments):
        rows = listed(*arguments)
        work()
        return rows

    monkeypatch.setattr(presenting, "listed", listed_just_before_the_end)
    page = owner.get(url)
    assert page.context["rows"] == []
    assert "/status/" in page.text


def test_the_colours_add_up_to_the_whole_value(owner, corpus):
    page = owner.get(f"/samples/{Sample.objects.get().pk}/picks/2/")
    assert page.context["heatmap"].total == pytest.approx(100, abs=0.01)


def test_the_download_has_the_users_own_ids(owner, corpus):
    sample = Sample.objects.get()
    lines = owner.get(sample.get_absolute_url(), {"format": "jsonl"}).getvalue().splitlines()
    assert [json.loads(line)["id"] for line in lines] == [
        f"a{p.number}" for p in sample.picks.all()
    ]


def test_what_is_new_beside_a_background(owner, corpus, make_corpus, work):
    old = make_corpus([row for row in articles(seed=1) if row["label"] != "space"], name="old")
    url = search(owner, corpus, background=old.pk, count=1).url
    work()
    assert owner.get(url).context["rows"][0].entry.labels == ["space"]


def test_nothing_is_new_beside_a_copy_of_the_corpus(owner, corpus, make_corpus, work):
    url = search(owner, corpus, background=make_corpus(name="copy").pk).url
    work()
    assert "Nothing is new here" in owner.get(url).text


def test_a_keyword_searches_the_part_that_was_sampled(owner, corpus, work):
    url = search(owner, corpus, label="space", until="2020-01-12").url
    work()
    *_, query = owner.get(url).context["rows"][0].pick.linked_keywords[0]
    listed = owner.get(f"/corpora/{corpus.pk}/documents/?{query}").context["page"]
    assert 1 <= listed.paginator.count <= 3


def test_another_users_corpus_cannot_be_the_background(owner, corpus, make_corpus, sign_in):
    theirs = make_corpus(name="theirs", client=sign_in("other"))
    assert "background" in search(owner, corpus, background=theirs.pk).context["form"].errors


def test_a_part_of_the_corpus_can_be_sampled_until_it_runs_out(owner, corpus, work):
    url = search(owner, corpus, label="space", until="2020-01-12").url
    work()
    page = owner.get(url)
    assert sorted(row.entry.number for row in page.context["rows"]) == [2, 6, 10]
    assert "no other document to pick" in page.text


def test_a_corpus_past_the_memory_budget_is_sampled_from_a_subset(owner, make_corpus, monkeypatch):
    monkeypatch.setattr(sampling, "affordable", lambda lengths, **_: np.arange(0, len(lengths), 2))
    page = owner.get(make_corpus().get_absolute_url(), follow=True)
    assert "a random 30 of the 60 documents" in page.text
    assert all(row.entry.number % 2 == 0 for row in page.context["rows"])


def test_the_download_has_the_users_own_columns(owner, make_corpus):
    make_corpus([{"id": "a", "text": "Wheat rose", "by": "Ana", "rank": "major"}])
    row = json.loads(
        owner.get(Sample.objects.get().get_absolute_url(), {"format": "jsonl"}).getvalue()
    )
    assert (row["rank"], row["by"], row["rank (kept)"]) == (1, "Ana", "major")
