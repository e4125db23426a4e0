"""Cutting a timeline into runs of periods, for workers to share."""

from itertools import pairwise

import numpy as np

from engine.presets import Preset
from engine.text.rows import Integers
from engine.timeline.periods import Calendar

# Work is counted in the bytes that the default preset reads in the same time, 30 million a second.
_PICK = 50_000
_BYTE = {Preset.DEFAULT: 1, Preset.PUBLISHED: 15}
_SET_UP = {Preset.DEFAULT: 1, Preset.PUBLISHED: 6}  # for each byte of the corpus
_GROWTH = {Preset.DEFAULT: 0, Preset.PUBLISHED: 0.7}  # of a byte's cost, as the past builds up
_LEAST_WORK = 10_000_000
_MOST_RUNS = 8


def runs(calendar: Calendar, lengths: Integers, count: int, preset: Preset) -> list[range]:
    """Runs of about equal work, for documents of `lengths` bytes and `count` picks a period.

    Each run must build its own background, so past two there are only as many as leave that the
    smaller part. A power of two shares out evenly.
    """
    sizes = np.add.reduceat(lengths[calendar.order], calendar.bounds[:-1])
    byte = _BYTE[preset] * (1 + _GROWTH[preset] * np.cumsum(sizes) / (sizes.sum() + 1))
    work = np.cumsum(byte * sizes + _PICK * np.minimum(np.diff(calendar.bounds), count))
    worthwhile = max(2, work[-1] // (2 * _SET_UP[preset] * sizes.sum() + 1))
    most = max(1, min(worthwhile, work[-1] // _LEAST_WORK, _MOST_RUNS))
    parts = 1 << (int(most).bit_length() - 1)
    middles = work - np.diff(work, prepend=0) / 2
    cuts = np.searchsorted(middles, np.arange(1, parts) * work[-1] / parts).tolist()
    return [range(*bounds) for bounds in pairwise(sorted({0, *cuts, len(calendar)}))]
