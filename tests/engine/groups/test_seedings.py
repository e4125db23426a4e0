from types import SimpleNamespace

import numpy as np
import pytest

from engine.groups.comparison import centroid_drift, compare_seedings, conditional_entropy
from engine.groups.kmeans import kmeans
from engine.groups.seeding import choose_seeds
from engine.groups.settings import Seeding
from engine.presets import Preset
from engine.progress import Progress
from tests.support.texts import articles


def at_angles(*degrees):
    radians = np.radians(degrees)
    return np.column_stack((np.cos(radians), np.sin(radians))).astype(np.float32)


def test_conditional_entropy_by_hand():
    # A pure group of two, and a group of four with labels in the parts 1/2, 1/4 and 1/4.
    groups, labels = np.array([0, 0, 2, 2, 2, 2]), np.array([1, 1, 0, 0, 1, 2])
    assert conditional_entropy(groups, labels) == pytest.approx(4 / 6 * 1.5)


def test_centroid_drift_by_hand():
    # The first seed is third nearest to its centre, and the second is nearest to its own.
    vectors = at_angles(0, 10, 20, 90, 100)
    assert centroid_drift(vectors, np.array([2, 3]), at_angles(2, 91)) == 2


def test_the_published_centres_are_plain_means():
    found = kmeans(at_angles(-60, 60, 180), np.array([0, 2]), 2, Preset.PUBLISHED, Progress())
    assert found.centres == pytest.approx(np.array([[0.5, 0], [-1, 0]]), abs=1e-6)


def test_a_group_without_a_seed_takes_the_document_that_fits_worst():
    found = kmeans(at_angles(0, 5, 10, 120), np.array([1]), 2, Preset.DEFAULT, Progress())
    assert found.groups.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("seed", range(4))
def test_katsavounidis_takes_the_farthest_each_time(seed):
    degrees = [0, 20, 50, 110, 175]
    space = SimpleNamespace(vectors=at_angles(*degrees), indices=range(5))
    seeds = choose_seeds(space, 4, Seeding.KATSAVOUNIDIS, seed, Progress())
    chosen = [degrees[row] for row in seeds]
    for n in range(1, 4):
        assert chosen[n] == max(degrees, key=lambda d: min(abs(d - c) for c in chosen[:n]))


def test_four_clean_topics_leave_two_bits_in_one_group_and_none_in_four():
    rows = articles(80)
    texts, labels = ["", *(row["text"] for row in rows)], ["x", *(row["label"] for row in rows)]
    outcomes = compare_seedings(texts, labels, [1, 4, 200])
    entropy = {(each.seeding, each.k): each.entropy for each in outcomes}
    assert set(entropy) == {(seeding, k) for seeding in Seeding for k in (1, 4)}
    assert entropy[Seeding.RANDOM, 1] == pytest.approx(2)
    assert entropy[Seeding.CERS, 4] == 0
