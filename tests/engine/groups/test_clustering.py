import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import CancelledError, InputError
from engine.groups import space
from engine.groups.clustering import cluster, nearest_picks
from engine.groups.settings import Seeding
from engine.groups.texts import Budget, Texts
from engine.progress import Progress
from engine.sampling import sample
from tests.support.texts import TOPICS, articles

TEXTS = [row["text"] for row in articles(80)]
BY_TOPIC = [list(range(first, 80, 4)) for first in range(4)]
SCRIPTS = {
    "Chinese": ("", "足球 比赛 球队 冠军 教练", "股票 基金 银行 利率 投资"),
    "Russian": (" ", "футбол матч команда тренер гол", "банк кредит рубль налог биржа"),
    "Arabic": (" ", "كرة مباراة فريق مدرب هدف", "بنك قرض سوق ضريبة عملة"),
    "Thai": ("", "ฟุตบอล นักเตะ ประตู สนาม", "ธนาคาร ดอกเบี้ย ตลาด ภาษี"),
}


def members(found):
    return sorted(group.members.tolist() for group in found.groups)


@pytest.mark.parametrize("preset", ["default", "published"])
def test_topics_become_groups_described_by_their_own_words(preset):
    found = cluster(TEXTS, 4, preset=preset)
    assert members(found) == BY_TOPIC
    for number, group in enumerate(found.groups):
        words = list(TOPICS.values())[group.members[0]].split()
        assert len(group.keywords) >= 3
        assert set(" ".join(group.keywords).split()) <= set(words)
        assert group.typical in group.members
        assert set(found.assignments[group.members]) == {number}


def test_the_seeds_are_the_representative_documents():
    assert cluster(TEXTS, 6).seeds.tolist() == [pick.index for pick in sample(TEXTS, 6)]


def test_the_typical_document_is_the_one_that_shares_most_with_the_rest():
    texts = ["wheat tractor", "barley orchard", "wheat barley harvest", "harvest silo"]
    assert cluster(texts, 1).groups[0].typical == 2


@pytest.mark.parametrize("script", SCRIPTS)
def test_any_script_is_grouped(script):
    gap, *topics = SCRIPTS[script]
    generator = random.Random(0)
    texts = [gap.join(generator.choices(topics[n % 2].split(), k=9)) for n in range(60)]
    found = cluster(texts, 2)
    assert members(found) == [list(range(0, 60, 2)), list(range(1, 60, 2))]
    for group in found.groups:
        assert any(group.keywords[0] in texts[member] for member in group.members)


@pytest.mark.parametrize("seeding", Seeding)
def test_there_are_no_more_groups_than_different_texts(seeding):
    texts = ["red apples", "", "blue sky", "Red apples!", "...", "deep sea"]
    found = cluster(texts, 10, seeding=seeding)
    assert members(found) == [[0, 3], [2], [5]]
    assert found.assignments[[1, 4]].tolist() == [-1, -1]


def test_addresses_are_not_keywords():
    texts = [f"From: ann@zork.example\n\n{text}" if "orbit" in text else text for text in TEXTS]
    words = {word for group in cluster(texts, 4).groups for word in group.keywords}
    assert "orbit" in words
    assert not words & {"zork", "ann", "example"}


def test_a_large_corpus_is_learnt_from_a_part_and_placed_whole(monkeypatch):
    monkeypatch.setattr(space, "LEARNING", Budget(30, 10**6))
    assert members(cluster(TEXTS, 4)) == BY_TOPIC
    assert nearest_picks(TEXTS, [0, 1, 2, 3]).tolist() == [0, 1, 2, 3] * 20


def test_batches_are_bounded_and_leave_nothing_out():
    texts = Texts(np.full(200, 10**6), fetch=list)
    batches = list(texts.batches(np.arange(200)))
    assert [len(batch) for batch in batches] == [40] * 5  # 50,000 bytes are read of each
    assert np.concatenate(batches).tolist() == list(range(200))


def test_a_pick_stands_for_its_own_topic_and_not_for_strangers():
    nearest = nearest_picks([*TEXTS, "quux", ""], [6, 1, 3, 8])
    assert nearest.tolist() == [3, 1, 0, 2] * 20 + [-1, -1]


def test_on_the_map_a_documents_nearest_neighbour_is_on_its_topic():
    shown, places = cluster(TEXTS, 1).map()  # one group, so the start gives nothing away
    distances = np.linalg.norm(places[:, None] - places, axis=2) + 9 * np.eye(len(places))
    assert np.mean(shown[distances.argmin(axis=1)] % 4 == shown % 4) > 0.9


@given(
    st.lists(st.text("ab 1é.\n", max_size=12), max_size=70),
    st.integers(1, 8),
    st.sampled_from(Seeding),
    st.sampled_from(["default", "published"]),
)
def test_every_text_with_a_word_is_in_exactly_one_group(texts, k, seeding, preset):
    texts = ["a", *texts]
    found = cluster(texts, k, seeding=seeding, preset=preset)
    worded = [index for index, text in enumerate(texts) if any(map(str.isalnum, text))]
    assert sorted(index for group in members(found) for index in group) == worded
    assert len(found.groups) <= k
    assert np.isfinite(found.map()[1]).all()


@pytest.mark.parametrize(
    ("texts", "choices", "cause"),
    [
        ([], {}, "no document has any text"),
        (["?!"], {}, "a letter or a digit"),
        ("one string", {}, "list of strings"),
        ([1], {}, "must be a string"),
        (TEXTS, {"k": 0}, "k must be"),
        (TEXTS, {"seeding": "best"}, "seeding must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(texts, choices, cause):
    with pytest.raises(InputError, match=cause):
        cluster(texts, **{"k": 2} | choices)


def test_it_can_be_cancelled_midway():
    progress = Progress(lambda stage, done: done > 0.5 and progress.cancel())
    with pytest.raises(CancelledError):
        cluster(TEXTS, 4, progress=progress)


def test_an_abbreviation_keeps_its_capitals_though_its_letters_occur_in_other_words():
    texts = [
        f"EC {word}. The second decision of {n} EC" for n, word in enumerate(["tax", "aid"] * 3)
    ]
    texts = [f"{text} because, because, because" for text in texts]
    keywords = " ".join(cluster(texts, 1).groups[0].keywords).split()
    assert "EC" in keywords
