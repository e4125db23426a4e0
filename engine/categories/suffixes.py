"""The distinct grams of some texts, so that many models each code a repeated gram only once."""

from collections.abc import Sequence

import numpy as np

from engine._native import call
from engine.categories.arrays import Floats, Indices
from engine.categories.symbols import places_in
from engine.models.batch import Batch
from engine.models.ppm import PPM


class Suffixes:
    """`at[k]` has the gram that ends at each byte: of order k, or less at the start of a text."""

    def __init__(self, batch: Batch, order: int) -> None:
        symbols, places = np.frombuffer(batch.symbols, np.uint8), places_in(batch)
        at, grams = np.zeros(len(symbols), np.int64), np.zeros(0, np.uint64)
        shorter, contexts, ends = [], [], []
        self.at: list[Indices] = []
        for k in range(order + 1):
            able = np.flatnonzero(places >= k)
            keys, found = np.unique(at[able - 1] << 8 | symbols[able], return_inverse=True)
            contexts.append(keys >> 8)
            shorter.append(np.empty_like(keys))
            shorter[-1][found] = at[able]
            at[able] = len(grams) + found
            last = (keys & 0xFF).astype(np.uint64)
            grams = np.append(grams, grams[contexts[-1]] << 8 | last if k else last)
            ends.append(len(grams))
            self.at.append(at.copy())
        self._grams, self._ends = grams, np.array(ends)
        self._links = np.concatenate(shorter), np.concatenate(contexts)

    def probabilities(self, models: Sequence[PPM]) -> Floats:
        """A line for each model and a column for each gram, under a static code without exclusion.

        A model's counts of the lower orders are those of a model of lower order, so one serves all.
        """
        lines = np.empty((len(models), len(self._grams)), np.float32)
        listed = self._grams, *self._links, self._ends, len(self._ends)
        seen = np.empty(len(self._grams), np.uint8)
        for model, line in zip(models, lines, strict=True):
            call("suffixes_score", model.handle, *listed, seen, line)
        return lines
