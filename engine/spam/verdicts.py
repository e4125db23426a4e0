"""From a score to a decision."""

import math
from enum import StrEnum
from typing import NamedTuple

from engine.spam.classifier import bias
from engine.spam.recipe import Recipe

LEAST_HAM = 5
_ODDS_FOR_SPAM = 99  # losing a good message is taken to be this many times worse than seeing spam


class Verdict(StrEnum):
    HAM = "ham"
    UNSURE = "unsure"
    SPAM = "spam"


class Judgement(NamedTuple):
    verdict: Verdict
    score: float  # log-odds of spam, or for a filter with no linear part, from 0 to 1
    probability: float | None  # of spam; None where the score is not calibrated


def default_threshold(recipe: Recipe) -> float:
    """The least score that is spam."""
    return math.log(_ODDS_FOR_SPAM) if recipe.fused else math.nextafter(bias(recipe), 1)


def judge(
    recipe: Recipe, score: float, threshold: float | None = None, *, novice: bool = False
) -> Judgement:
    """Short of the threshold, a message is ham if it leans that way, and otherwise unsure.

    To a `novice`, which has learned under LEAST_HAM good messages, all mail looks like spam. So a
    calibrated filter calls nothing spam until then.
    """
    held_back = novice and recipe.fused
    if score >= (default_threshold(recipe) if threshold is None else threshold) and not held_back:
        verdict = Verdict.SPAM
    else:
        verdict = Verdict.HAM if score < bias(recipe) else Verdict.UNSURE
    calibrated = recipe.fused and not novice
    return Judgement(verdict, score, (1 + math.tanh(score / 2)) / 2 if calibrated else None)
