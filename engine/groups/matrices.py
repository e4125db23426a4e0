"""Arithmetic on matrices that have a row for each document."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.progress import Progress

Dense = NDArray[np.float32]
Matrix = Any  # dense, or one of scipy's sparse arrays

_DIMENSIONS = 64
_ITERATIONS = 3


def norms(matrix: Matrix) -> Dense:
    lengths: Dense = np.sqrt(
        (matrix.power(2) if sparse.issparse(matrix) else matrix**2).sum(axis=1)
    )
    return lengths


def scaled(matrix: Matrix, factors: NDArray[np.floating[Any]]) -> Matrix:
    if not sparse.issparse(matrix):
        return matrix * factors[:, None]
    values = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def unit(matrix: Matrix) -> Matrix:
    return scaled(matrix, 1 / np.maximum(norms(matrix), np.float32(1e-12)))


def dense(matrix: Matrix) -> Dense:
    array: Dense = matrix.toarray() if sparse.issparse(matrix) else matrix
    return array


def singular_directions(weights: Matrix, seed: int, progress: Progress) -> Dense:
    """The leading right singular vectors, by subspace iteration, each scaled by the root of its
    singular value so that broad topics count for more.

    Sampling finds its topics in C instead, as its picks must not depend on the BLAS.
    """
    shape = (weights.shape[0], _DIMENSIONS)
    by_term = weights.T @ np.random.default_rng(seed).standard_normal(shape, np.float32)
    for _ in range(_ITERATIONS):
        progress.check()
        by_term = weights.T @ _rotated(weights @ by_term, power=0)
    return _rotated(by_term, power=0.5)


def _rotated(matrix: Dense, power: float) -> Dense:
    """The left singular vectors, each times its singular value to a power."""
    squares, directions = np.linalg.eigh((matrix.T @ matrix).astype(np.float64))
    kept = squares > 1e-6 * squares[-1]  # the others are rounding error
    rotation = directions[:, kept] * squares[kept] ** ((power - 1) / 2)
    rotated: Dense = matrix @ rotation.astype(np.float32)
    return rotated
