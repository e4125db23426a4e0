"""A map: each document is pulled towards those most like it and pushed from random others."""

import numpy as np

from engine.groups.kmeans import means
from engine.groups.matrices import Dense, Matrix, dense
from engine.progress import Progress
from engine.text.rows import Integers

_NEIGHBOURS = 10
_STRANGERS = 8  # for each document in each step
_STEPS = 250
_REPULSION = 5.0
_GRAVITY = 0.03  # keeps islands from drifting off
_SPREAD = 8.0  # of the starting places


def lay_out(vectors: Matrix, groups: Integers, seed: int, progress: Progress | None) -> Dense:
    """An x and a y from -1 to 1 for each row. The forces are those of LargeVis and UMAP. Groups
    decide only where a document starts, so groups that are not really apart end up mixed."""
    generator, count = np.random.default_rng(seed), len(groups)
    places = _first_places(vectors, groups) + generator.standard_normal((count, 2)) @ [1, 1j]
    places = places.astype(np.complex64)  # x + iy
    neighbours = _neighbours(vectors)
    pulled = neighbours.ravel()
    for step in range(_STEPS):
        if progress:
            progress.report("Drawing the map", step / _STEPS)
        gaps = places[neighbours] - places[:, None]
        pulls = gaps / (1 + _squared(gaps))
        back = [np.bincount(pulled, part.ravel(), count) for part in (pulls.real, pulls.imag)]
        gaps = places[:, None] - places[generator.integers(count, size=(count, _STRANGERS))]
        squares = _squared(gaps)
        pushes = gaps * (_REPULSION * _NEIGHBOURS / ((0.1 + squares) * (1 + squares)))
        force = (
            pulls.sum(axis=1) - (back[0] + 1j * back[1]) + pushes.sum(axis=1) - _GRAVITY * places
        )
        places += force / np.maximum(1, np.abs(force) / 4) * 0.4 * (1 - step / _STEPS)
    places -= places.mean()
    points = np.column_stack((places.real, places.imag))
    scaled: Dense = points / max(np.abs(points).max(), np.float32(1e-9))
    return scaled


def _squared(gaps: Matrix) -> Matrix:
    return gaps.real**2 + gaps.imag**2


def _first_places(vectors: Matrix, groups: Integers) -> Matrix:
    """At the group's place on the first two principal components of the groups' means."""
    centres = means(vectors, groups, int(groups.max()) + 1)
    centres -= centres.mean(axis=0)
    directions = np.linalg.eigh(centres @ centres.T)[1]
    plane = directions[:, -1] + 1j * directions[:, max(-2, -len(centres))]
    return _SPREAD * np.sqrt(len(centres) / 2) * plane[groups]


def _neighbours(vectors: Matrix) -> Integers:
    count = vectors.shape[0]
    wanted = max(1, min(_NEIGHBOURS, count // 6))
    unlikeness = -dense(vectors @ vectors.T)
    np.fill_diagonal(unlikeness, np.inf)
    return np.argpartition(unlikeness, wanted - 1)[:, :wanted].copy()
