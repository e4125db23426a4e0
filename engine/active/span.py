"""Rows as an SVM on a few of them sees them: projected onto the span of those few."""

import numpy as np

from engine.active.spaces import Matrix
from engine.categories.arrays import Floats
from engine.parallel import thread_map

_LEAST_NEW = 1e-5  # of a row's squared length; less than this outside the span is rounding


class Span:
    """An SVM's weights are a sum of its examples, so it fits and scores the same in any orthonormal
    basis of them. There a row has one value for each example, in place of thousands.

    The basis grows by a step of Cholesky's factorisation of the rows' dot products.
    """

    def __init__(self, candidates: Matrix, test: Matrix, most: int) -> None:
        self._blocks, self._split = (candidates, test), candidates.shape[0]
        self._axes = np.zeros((most, self._split + test.shape[0]), np.float32)
        self._size = 0

    def add(self, place: int) -> None:
        """Make the candidate at `place` an example."""
        row, known = self._blocks[0][[place]].toarray()[0], self._axes[: self._size]
        dots = np.concatenate(thread_map(lambda block: block @ row, self._blocks))
        rest = dots - np.einsum("a,ar->r", known[:, place], known)
        if rest[place] > _LEAST_NEW * dots[place]:
            self._axes[self._size] = rest / np.sqrt(rest[place])
        self._size += 1

    @property
    def candidates(self) -> Floats:
        return self._axes[: self._size, : self._split].T

    @property
    def test(self) -> Floats:
        return self._axes[: self._size, self._split :].T
