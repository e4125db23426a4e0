import pytest

from engine.active.agreement import Agreement, agreement
from engine.active.stopping import Verdict, assess, checkpoints


def test_alpha_of_krippendorffs_example_with_missing_votes():
    units = [
        "111",
        "2232",
        "3333",
        "3333",
        "2222",
        "1234",
        "4444",
        "1121",
        "2222",
        "555",
        "11",
        "3",
    ]
    assert agreement(units) == Agreement(11, 8, pytest.approx(0.743, abs=5e-4))


@pytest.mark.parametrize(
    ("votes", "alpha"), [(["aa", "bb"], 1), (["ab", "ab"], -0.5), (["aa", "b"], None), ([], None)]
)
def test_alpha_at_its_limits(votes, alpha):
    assert agreement(votes).alpha == pytest.approx(alpha)


def guesses(truth, wrong):
    return [1 - label if n < wrong else label for n, label in enumerate(truth)]


def test_the_interval_is_wilsons():
    truth = [0, 1] * 50
    (point,) = assess(truth, {10: guesses(truth, 19)}, 5).curve
    assert (point.accuracy, point.low, point.high) == pytest.approx((0.81, 0.722, 0.875), abs=5e-4)


@pytest.mark.parametrize(
    ("checks", "wrong_before", "wrong_now", "fewest", "verdict"),
    [
        (28, 2, 2, 9, Verdict.TOO_EARLY),
        (100, 25, 10, 9, Verdict.HELPING),
        (100, 10, 10, 9, Verdict.LEVEL),
        (30, 4, 3, 9, Verdict.UNCLEAR),
        (100, 10, 10, 2, Verdict.SCARCE),
        (100, 50, 50, 9, Verdict.GUESSING),
    ],
)
def test_verdicts(checks, wrong_before, wrong_now, fewest, verdict):
    truth = [0, 1] * (checks // 2)
    now = guesses(truth, wrong_now)
    found = assess(truth, {100: guesses(truth, wrong_before), 150: now, 160: now}, fewest)
    assert found.verdict is verdict


def test_checkpoints_end_at_the_present():
    assert checkpoints(120) == [5, 10, 15, 20, 30, 40, 50, 70, 100, 120]
    assert checkpoints(10) == [5, 10]
