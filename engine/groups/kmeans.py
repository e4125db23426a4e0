"""Lloyd's iteration on vectors of unit length, with the dot product as similarity."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from engine.groups.matrices import Dense, Matrix, dense, norms, scaled, unit
from engine.presets import Preset
from engine.progress import Progress
from engine.text.rows import Integers

ALIKE = 1 - 1e-4  # a similarity that tells two vectors apart by rounding alone
_MOST_ROUNDS = {Preset.DEFAULT: 60, Preset.PUBLISHED: 300}
_SETTLED = 0.001  # of the documents may still move, under the default preset
_BLOCK = 4096


@dataclass(frozen=True)
class Partition:
    groups: Integers  # of each row; a group may be empty if there are too few distinct rows
    similarities: Dense  # of each row to its group's centre
    centres: Dense


def kmeans(
    vectors: Matrix, seeds: Integers, count: int, preset: Preset, progress: Progress
) -> Partition:
    """Section 4.5.2 leaves centres as plain means, which favours tight groups; the default preset
    gives them unit length. Groups that lack a seed start empty."""
    centres = np.zeros((count, vectors.shape[1]), np.float32)
    centres[: len(seeds)] = dense(vectors[seeds])
    settled = 1 if preset is Preset.PUBLISHED else _SETTLED * vectors.shape[0]
    groups, similarities = nearest(vectors, centres)
    for number in range(_MOST_ROUNDS[preset]):
        progress.report("Forming the groups", (number / _MOST_ROUNDS[preset]) ** 0.5)
        before = _refilled(groups, similarities, count)
        centres = means(vectors, before, count)
        centres = unit(centres) if preset is Preset.DEFAULT else centres
        groups, similarities = nearest(vectors, centres)
        if np.count_nonzero(groups != before) <= settled:
            break
    return Partition(groups, similarities, centres)


def nearest(vectors: Matrix, centres: Dense) -> tuple[Integers, Dense]:
    """Each row's most similar centre, and that similarity. A centre of zeros attracts nothing."""
    live = np.flatnonzero(centres.any(axis=1))
    columns, rows = np.ascontiguousarray(centres[live].T), vectors.shape[0]
    groups, similarities = np.empty(rows, np.int64), np.empty(rows, np.float32)
    for start in range(0, rows, _BLOCK):
        block = slice(start, start + _BLOCK)
        products = vectors[block] @ columns
        best = products.argmax(axis=1)
        groups[block], similarities[block] = live[best], products[np.arange(len(best)), best]
    return groups, similarities


def means(vectors: Matrix, groups: Integers, count: int) -> Dense:
    rows = len(groups)
    membership = (np.ones(rows, np.float32), groups, np.arange(rows + 1))
    sums = dense(sparse.csc_array(membership, (count, rows)) @ vectors)
    sizes = np.maximum(np.bincount(groups, minlength=count), 1).astype(np.float32)
    result: Dense = scaled(sums, 1 / sizes)
    return result


def loosest(vectors: Matrix, groups: Integers) -> int:
    """The group whose mean is nearest the origin, and so nearest to a vector of zeros."""
    sizes = np.bincount(groups)
    return int(np.where(sizes, norms(means(vectors, groups, len(sizes))), np.inf).argmin())


def _refilled(groups: Integers, similarities: Dense, count: int) -> Integers:
    """Gives each empty group one of the rows that fit worst, and no two of them the same row."""
    empty = np.flatnonzero(np.bincount(groups, minlength=count) == 0)
    if not len(empty):
        return groups
    values, worst = np.unique(similarities, return_index=True)
    worst, refilled = worst[values < ALIKE][: len(empty)], groups.copy()
    refilled[worst] = empty[: len(worst)]
    return refilled
