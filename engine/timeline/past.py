"""What the default preset knows of earlier periods: the rate at which they used each term."""

import numpy as np

from engine.text.rows import Floats, Integers, Rows
from engine.timeline.periods import Calendar

_RECENT_PERIODS = 2
_DOUBT = 1.5  # standard deviations taken off a single period's count


class Past:
    """Carried forward, so periods must be asked about in ascending order."""

    def __init__(self, terms: Rows, calendar: Calendar, vocabulary_size: int) -> None:
        self._terms, self._calendar = terms, calendar
        self._uses = np.zeros(vocabulary_size, np.int64)
        self._peaks = np.zeros(vocabulary_size)
        self._learnt = 0  # periods

    def rates(self, period: int, terms: Integers) -> Floats:
        """The highest of each term's parts of all uses: overall, lately, and in any one period.

        Where there is no past, the whole corpus stands in for it.
        """
        while self._learnt < period:
            self._learn(self._between(self._learnt, self._learnt + 1))
            self._learnt += 1
        total = len(self._between(0, period))
        lately = self._between(period - _RECENT_PERIODS, period) if total else self._terms.values
        recent = np.bincount(lately, minlength=len(self._uses))[terms] / max(len(lately), 1)
        return np.maximum(np.maximum(self._uses[terms] / max(total, 1), recent), self._peaks[terms])

    def _learn(self, uses: Integers) -> None:
        terms, counts = np.unique(uses, return_counts=True)
        self._uses[terms] += counts
        # A thin period says little about rates, so it counts as one of average size.
        size = max(len(uses), len(self._terms.values) / len(self._calendar))
        rates = (counts - _DOUBT * np.sqrt(counts)) / size
        self._peaks[terms] = np.maximum(self._peaks[terms], rates)

    def _between(self, first: int, end: int) -> Integers:
        span, starts = self._calendar.span(first, end), self._terms.starts
        return self._terms.values[starts[span.start] : starts[span.stop]]
