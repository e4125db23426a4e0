"""Choosing the next questions. The browser and the simulation both ask here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.active.learning import Fit, fit
from engine.active.methods import Method, Strategy
from engine.active.pool import Features, Pool
from engine.active.spaces import Matrix
from engine.categories.arrays import Flags, Indices
from engine.progress import Progress

Answers = Mapping[int, int]  # the class of each labelled document, by its number

# How many of the most uncertain documents CERS chooses among.
_SHORTLIST = {Strategy.UNCERTAINTY: 1, Strategy.NEAR_BOUNDARY: 10, Strategy.DEFAULT: 20}
_EXPLORED_PER_CLASS = 4  # questions before the default strategy trusts a boundary


class Reason(StrEnum):
    RANDOM = "random"
    TYPICAL = "typical"
    UNCERTAIN = "uncertain"
    BOUNDARY = "boundary"  # both typical and uncertain


@dataclass(frozen=True)
class Choice:
    number: int
    reason: Reason


class Learner:
    """It keeps no answers, so any of them may be changed or withdrawn between calls."""

    def __init__(self, pool: Pool, method: Method, progress: Progress | None = None) -> None:
        self._pool, self._numbers, self._method = pool, pool.numbers, method
        self._coverage = None
        if method.strategy not in (Strategy.RANDOM, Strategy.UNCERTAINTY):
            published = method.strategy is not Strategy.DEFAULT
            self._coverage = pool.coverage(published, progress or Progress())

    @property
    def features(self) -> Features:
        """Slow the first time, and not needed to choose without a fit."""
        return self._pool.features(self._method.classifier, Progress())

    def fit(self, answers: Answers) -> Fit | None:
        """None until two classes have an example."""
        if len(set(answers.values())) < 2:
            return None
        rows, classes = self.features.rows(list(answers)), np.array(list(answers.values()))
        return fit(self._method.classifier, self.features.space, rows, classes)

    def choose(
        self,
        answers: Answers,
        fitted: Fit | None,
        *,
        classes: int,
        count: int = 1,
        barred: Collection[int] = (),
        rows: Matrix | None = None,
    ) -> list[Choice]:
        """The best questions in order, given the answers, their fit, and how many classes exist.

        CERS takes each as learned when choosing the next, so that they do not repeat each other.
        `rows` are the candidates, for a fit that was not made on the pool's own features.
        """
        asked = np.isin(self._numbers, list(answers))
        waiting = ~(asked | np.isin(self._numbers, list(barred)))
        missing = len(set(answers.values())) < classes
        choices, doubtful = [], None
        for turn in range(len(answers), len(answers) + min(count, int(waiting.sum()))):
            exploring = self._explores(turn, classes, missing)
            if fitted and doubtful is None and not exploring:
                margins = fitted.margins(self.features.candidates if rows is None else rows)
                doubtful = np.argsort(margins, kind="stable")
            place, reason = self._next(None if exploring else doubtful, waiting, asked)
            asked[place], waiting[place] = True, False
            choices.append(Choice(int(self._numbers[place]), reason))
        return choices

    def _explores(self, turn: int, classes: int, missing: bool) -> bool:
        """A boundary between the known classes seldom leads to one that has no example yet."""
        if self._method.strategy is not Strategy.DEFAULT:
            return self._method.strategy not in _SHORTLIST
        return turn < _EXPLORED_PER_CLASS * classes or (missing and turn % 2 == 0)

    def _next(self, doubtful: Indices | None, waiting: Flags, asked: Flags) -> tuple[int, Reason]:
        candidates: Indices
        if doubtful is None:
            candidates, alone, covering = np.flatnonzero(waiting), Reason.RANDOM, Reason.TYPICAL
        else:
            candidates = doubtful[waiting[doubtful]][: _SHORTLIST[self._method.strategy]]
            alone, covering = Reason.UNCERTAIN, Reason.BOUNDARY
        if self._coverage:
            return self._coverage.best(candidates, asked), covering
        return int(candidates[0]), alone
