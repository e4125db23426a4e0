import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import CancelledError, InputError
from engine.progress import Progress
from engine.sampling import Sampler, affordable, sample

presets = pytest.mark.parametrize("preset", ["default", "published"])


def summary(picks):
    return [(pick.index, pick.gain, pick.importance, pick.keywords) for pick in picks]


def test_each_topic_is_picked_before_any_is_picked_twice(topical):
    texts, words = topical(600)
    picks = sample(texts, 6)
    assert {pick.index % 6 for pick in picks} == set(range(6))
    for pick in picks:
        assert pick.keywords[0].text.split()[0] in words[pick.index % 6]


@presets
def test_a_background_leaves_what_is_new(topical, preset):
    texts, _ = topical(900)
    known = [text for number, text in enumerate(texts) if number >= 300 and number % 6 != 4]
    assert sample(texts[:300], 1, preset=preset, background=known)[0].index % 6 == 4


@presets
def test_picks_depend_on_neither_the_count_nor_the_cores(topical, monkeypatch, preset):
    texts, _ = topical(600)
    monkeypatch.setattr("engine.sampling.model._SYMBOLS_WORTH_A_THREAD", 1000)
    monkeypatch.setattr("engine.sampling.model.cores", lambda: 1)
    expected = summary(sample(texts, 12, preset=preset))
    monkeypatch.setattr("engine.sampling.model.cores", lambda: 5)
    sampler = Sampler(texts, preset=preset)
    assert summary(sampler.picks(5)) == expected[:5]
    assert summary(sampler.picks(12)) == expected


@presets
def test_lazy_search_ends_near_the_exact_one(topical, preset):
    texts, _ = topical(600)
    lazy, exact = (Sampler(texts, preset=preset, exact=exact) for exact in (False, True))
    assert len(list(lazy.picks(15))) == len(list(exact.picks(15))) == 15
    assert lazy.cross_entropy == pytest.approx(exact.cross_entropy, rel=0.001)


@presets
def test_copies_and_empty_documents_are_counted_and_skipped(preset):
    texts = ["", "Wheat fell", " \n", "wheat  FELL!", "Oil fell", "...", "Wheat fell", ""]
    sampler = Sampler(texts, preset=preset)
    picks = list(sampler.picks(10))
    assert (sampler.empty, sampler.copies) == (4, 2)
    assert sorted(pick.index for pick in picks) == [1, 4]
    assert 0 < picks[0].explained < picks[1].explained == 1
    assert picks[1].importance is None


def test_near_copies_wait_until_nothing_else_is_left(topical):
    texts, _ = topical(8, topics=8)
    edited = [f"{texts[0]} {word}" for word in ("again", "updated", "corrected", "final")]
    order = [pick.index for pick in sample(texts + edited, 12)]
    assert set(range(1, 8)) < set(order[:8])
    assert sorted(order) == list(range(12))


def test_a_flood_of_near_copies_does_not_crowd_out_the_rest(topical):
    texts, _ = topical(6)
    flood = [f"{texts[0]} order {number}" for number in range(500)]
    picked = [pick.index for pick in sample(texts[1:] + flood, 8)]
    assert set(range(5)) < set(picked[:6])
    assert len(set(picked)) == 8


@presets
@given(
    st.lists(st.text(st.characters() | st.sampled_from("ab \n-@中文ก\u0301\ud800"), max_size=80))
)
def test_any_text_gives_scores_that_add_up(preset, texts):
    texts = [*texts, "plain words"]
    for pick in sample(texts, 4, preset=preset, background=texts[:1]):
        assert len(pick.scores) == len(texts[pick.index])
        assert np.nansum(pick.scores) == pytest.approx(pick.gain, abs=1e-9)
        assert sum(keyword.share for keyword in pick.keywords) <= 1 + 1e-9
        assert all(k.share >= 0 and k.text in texts[pick.index] for k in pick.keywords)


def test_a_long_document_is_read_to_its_end(topical):
    texts, words = topical(120)
    book = "the " * 50_000 + " ".join(words[0][:40] + words[1][:40])
    pick = sample([*texts, book], 1)[0]
    assert pick.index == 120
    assert not pick.scores[:200_000].any()


@pytest.mark.parametrize("stage", ["Reading", "Weighing", "Building", "Picking"])
def test_cancelling_stops_any_stage(topical, stage):
    progress = Progress(lambda now, _: now.startswith(stage) and progress.cancel())
    with pytest.raises(CancelledError):
        sample(topical(100)[0], 5, progress=progress)


def test_progress_rises_to_one(topical):
    seen = []
    sample(topical(100)[0], 5, progress=Progress(lambda _, done: seen.append(done)))
    assert seen == sorted(seen)
    assert seen[-1] == 1


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        ([], {}, "no document has any text"),
        (["?!", ""], {}, "no document has a letter"),
        (["中文"], {"preset": "published"}, "only the letters a to z"),
        ("one text", {}, "list of strings"),
        (["a", None], {}, r"texts\[1\] must be a string"),
        (["a"], {"count": 0}, "count must be"),
        (["a"], {"seed": -1}, "seed must be"),
    ],
)
def test_bad_input_names_its_cause(texts, options, cause):
    with pytest.raises(InputError, match=cause):
        sample(texts, **{"count": 1} | options)


def test_a_corpus_over_the_budget_is_cut_to_a_seeded_subset():
    lengths = [1000] * 1000 + [10**9]
    assert affordable(lengths[:1000]) == list(range(1000))
    half, whole = (affordable(lengths, memory=megabytes << 20) for megabytes in (4, 8))
    assert half == sorted(half) == affordable(lengths, memory=4 << 20)
    assert half != affordable(lengths, memory=4 << 20, seed=1)
    assert len(whole) == pytest.approx(2 * len(half), abs=1)
    assert 1000 not in whole
    with pytest.raises(InputError, match="too long"):
        affordable([10**9], memory=1 << 20)


@pytest.mark.parametrize("preset", ["default", "published"])
def test_nothing_is_new_beside_the_same_documents(preset):
    texts = ["wheat harvest", "bank rates"]
    assert sample(texts, 1, background=texts[::-1], preset=preset) == []
