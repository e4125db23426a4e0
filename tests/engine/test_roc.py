import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import roc
from engine.errors import InputError

scores = st.lists(st.integers(0, 5), min_size=1, max_size=12)


@given(scores, scores)
def test_the_area_is_the_share_of_misordered_pairs(negatives, positives):
    pairs = [(n > p) + (n == p) / 2 for n in negatives for p in positives]
    labels = [False] * len(negatives) + [True] * len(positives)
    assert roc.area_above(negatives + positives, labels) == pytest.approx(np.mean(pairs))


def test_the_curve_counts_what_each_threshold_flags():
    curve = roc.curve([3, 2, 2, 1], [True, True, False, False])
    assert curve.thresholds.tolist() == [np.inf, 3, 2, 1]
    assert curve.false_positives.tolist() == [0, 0, 1, 2]
    assert curve.true_positives.tolist() == [0, 1, 2, 2]


def test_intervals_cover_the_true_area_about_as_often_as_they_claim():
    draw, labels, truth = np.random.default_rng(0), np.arange(300) % 2, 0.2398  # Φ(-1/√2)
    found = [roc.estimate(draw.normal(labels), labels, resamples=60) for _ in range(100)]
    assert 88 <= sum(one.low < truth < one.high for one in found) <= 99


def test_a_paired_comparison_tells_better_from_the_same():
    labels = np.arange(400) % 2
    noise = np.random.default_rng(0).normal(size=400)
    assert roc.compare(noise + labels, noise + 1.3 * labels, labels) < 0.001
    assert roc.compare(noise, 2 * noise, labels) == 1


def test_one_class_is_refused():
    with pytest.raises(InputError, match="both classes"):
        roc.area_above([1, 2], [True, True])
