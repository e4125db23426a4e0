"""The linear model: an SVM for each category on rows scaled by naive Bayes evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine._native import call, lib, struct
from engine.categories.arrays import Flags, Floats, Indices
from engine.categories.features import Rows
from engine.errors import require
from engine.parallel import thread_map
from engine.progress import Progress


@dataclass(frozen=True)
class LinearModel:
    """The fields are those of csrc/api/svm.h."""

    codes: NDArray[np.int8]  # feature, weight or evidence, category
    scale: NDArray[np.float32]
    bias: NDArray[np.float32]

    @classmethod
    def of_weights(cls, weights: Floats, bias: Floats) -> LinearModel:
        """Plain weights, a column for each category, for rows scaled to unit length."""
        units = np.maximum(np.abs(weights).max(axis=0), 1e-12) / np.iinfo(np.int8).max ** 2
        codes = np.ones((len(weights), 2, len(bias)), np.int8)
        codes[:, 0] = np.copysign(np.rint(np.sqrt(np.abs(weights) / units)), weights)
        return cls(codes, units.astype(np.float32), bias.astype(np.float32))

    def margins(self, rows: Rows, chosen: Indices | None = None) -> Floats:
        """For each chosen row and category, about 1 or more inside it and -1 or less outside."""
        dots, factors = self._sums(rows, chosen)
        return dots * factors + self.bias

    def contributions(self, row: Rows, category: int) -> Floats:
        """What each value of a single row adds to its margin."""
        weights = self.codes[row.columns, 0, category].astype(np.float64)
        _, factors = self._sums(row, None)
        return np.asarray(row.values * weights * np.abs(weights) * factors[0, category])

    def _sums(self, rows: Rows, chosen: Indices | None) -> tuple[Floats, Floats]:
        require(rows.width == len(self.codes), "rows", f"{len(self.codes)} wide", rows.width)
        chosen = _checked(rows, chosen)
        dots, squares = np.zeros((2, len(chosen), len(self.bias)), np.float32)
        call("svm_sums", _native(rows, chosen), self.codes, len(self.bias), dots, squares)
        return dots, self.scale / np.sqrt(np.where(squares > 0, squares, np.inf))


def fit_linear(
    rows: Rows, problems: Sequence[tuple[Indices, Flags]], seed: int, progress: Progress
) -> list[LinearModel]:
    """A model for each choice of rows and its truth, with the cores shared among them all."""
    models, parts = [], []
    for chosen, truth in problems:
        require(len(truth) == len(chosen), "truth", f"{len(chosen)} lines long", len(truth))
        size = truth.shape[1]
        scale, bias = np.zeros((2, size), np.float32)
        models.append(LinearModel(np.empty((rows.width, 2, size), np.int8), scale, bias))
        shared = (models[-1], _checked(rows, chosen), truth)
        parts += [(*shared, first) for first in range(0, size, lib.SVM_LANES)]
    finished = count(1)

    def fit(part: tuple[LinearModel, Indices, Flags, int]) -> None:
        model, chosen, truth, first = part
        targets = np.packbits(truth[:, first : first + lib.SVM_LANES], axis=1, bitorder="little")
        given = (_native(rows, chosen), targets.ravel(), first, len(model.bias), seed)
        call("svm_fit", *given, progress.stop_flag, model.codes, model.scale, model.bias)
        progress.report("Fitting the linear model", next(finished) / len(parts))

    progress.report("Fitting the linear model", 0)
    thread_map(fit, parts)
    return models


def _checked(rows: Rows, chosen: Indices | None) -> Indices:
    """Row numbers that C may trust: one out of range raises IndexError."""
    every = np.arange(len(rows), dtype=np.int64)
    return every if chosen is None else every[chosen]


def _native(rows: Rows, chosen: Indices) -> Any:
    native = struct("SparseRows", count=len(chosen), width=rows.width)
    call("svm_rows", native, rows.starts, rows.columns, rows.values, chosen)
    return native
