"""A model of ham, a model of spam, and how their code lengths become a score."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.models.base import SequenceModel
from engine.models.batch import Batch
from engine.models.ppm import PPM, Panel
from engine.progress import Progress
from engine.spam.message import Message
from engine.spam.recipe import Recipe
from engine.spam.regression import Regression

# The weights that make the linear log-odds and compression's lead add up to calibrated log-odds.
_LINEAR, _COMPRESSION = 0.5, 55.0


class Explanation(NamedTuple):
    """`score` is `bias` plus the sum of `scores`."""

    text: str
    scores: list[float]  # for each code point: above 0 leans to spam, and NaN was not read
    bias: float
    score: float


def bias(recipe: Recipe) -> float:
    """The score of a message that leans neither way."""
    return 0.0 if recipe.fused else 0.5


def lean(recipe: Recipe, saved: float, spent: float, log_odds: float) -> float:
    """How far a message, or a part of one, moves the score from `bias`.

    `saved` is the bits that the spam model saves on the ham model there, and `spent` is the bits
    of both on the whole message. So ham / (ham + spam) is 1/2 + saved / (2 * spent).
    """
    lead = saved / (2 * spent) if spent else 0.0
    return _LINEAR * log_odds + _COMPRESSION * lead if recipe.fused else lead


def score(recipe: Recipe, ham: float, spam: float, log_odds: float) -> float:
    return bias(recipe) + lean(recipe, ham - spam, ham + spam, log_odds)


class Classifier(NamedTuple):
    recipe: Recipe
    ham: SequenceModel
    spam: SequenceModel
    regression: Regression | None

    def scores(self, messages: Sequence[Message], progress: Progress | None = None) -> list[float]:
        batch, progress = Batch(map(self.recipe.excerpt, messages)), progress or Progress()
        linear = self.regression.log_odds(batch, progress) if self.regression else [0] * len(batch)
        parts = zip(*self._code_lengths(batch, progress), linear, strict=True)
        return [score(self.recipe, *part) for part in parts]

    def explain(self, message: Message) -> Explanation:
        recipe, excerpt = self.recipe, self.recipe.excerpt(message)
        ham, spam = (m.bits(excerpt, adaptive=recipe.adaptive) for m in (self.ham, self.spam))
        linear = self.regression.shares(excerpt) if self.regression else [0] * len(excerpt)
        spent = sum(ham) + sum(spam)
        leans = [
            lean(recipe, ham_bits - spam_bits, spent, share)
            for ham_bits, spam_bits, share in zip(ham, spam, linear, strict=True)
        ]
        scores = _by_code_point(*recipe.reading(message), leans)
        return Explanation(message.text, scores, bias(recipe), bias(recipe) + math.fsum(leans))

    def _code_lengths(self, batch: Batch, progress: Progress) -> Sequence[Sequence[float]]:
        adaptive, models = self.recipe.adaptive, (self.ham, self.spam)
        if isinstance(self.ham, PPM) and isinstance(self.spam, PPM):
            panel = Panel([self.ham, self.spam])
            both = panel.code_lengths(batch, adaptive=adaptive, progress=progress)
            return both[::2], both[1::2]
        return [model.code_lengths(batch, adaptive=adaptive, progress=progress) for model in models]


def _by_code_point(pieces: list[bytes], starts: list[bytes], leans: list[float]) -> list[float]:
    """Sums the scores of each character's bytes. The start of a piece may end inside one."""
    scores: list[float] = []
    remaining = iter(leans)
    for piece, start in zip(pieces, starts, strict=True):
        for byte, value in zip(start, remaining, strict=False):
            if byte & 0xC0 == 0x80:
                scores[-1] += value
            else:
                scores.append(value)
        scores += [math.nan] * len(piece[len(start) :].decode(errors="ignore"))
    return scores
