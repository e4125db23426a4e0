"""Texts that are fetched a part at a time, so that a corpus need not fit in memory."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.text.arguments import strings
from engine.text.rows import Integers

LONGEST = 50_000  # bytes read of one text
_FETCHED = 8_000_000  # bytes at a time


@dataclass(frozen=True)
class Budget:
    documents: int
    size: int  # in UTF-8 bytes, which follow the cost in any script better than characters do


_BATCH = Budget(5000, 2_000_000)


@dataclass(frozen=True)
class Texts:
    lengths: Integers  # in UTF-8 bytes; 0 for a blank text
    fetch: Callable[[list[int]], list[str]]

    @classmethod
    def of(cls, texts: Sequence[str] | Texts) -> Texts:
        if isinstance(texts, Texts):
            return texts
        items = strings(texts, "texts")
        lengths = np.array([0 if item.isspace() else _size(item) for item in items], np.int64)
        return cls(lengths, lambda indices: [items[index] for index in indices])

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def filled(self) -> Integers:
        return np.flatnonzero(self.lengths)

    def read(self, indices: Integers) -> list[str]:
        ends = np.flatnonzero(np.diff(np.cumsum(self.lengths[indices]) // _FETCHED)) + 1
        return [
            _cut(text) for part in np.split(indices, ends) for text in self.fetch(part.tolist())
        ]

    def draw(self, among: Integers, budget: Budget, seed: int) -> Integers:
        """As many as the budget allows, at random, in ascending order."""
        order = np.random.default_rng(seed).permutation(among)
        return np.sort(order[: self._fitting(order, budget)])

    def batches(self, indices: Integers) -> Iterator[Integers]:
        while len(indices):
            batch, indices = np.split(indices, [self._fitting(indices, _BATCH)])
            yield batch

    def _fitting(self, order: Integers, budget: Budget) -> int:
        lengths = np.minimum(self.lengths[order[: budget.documents]], LONGEST)
        return int(np.searchsorted(np.cumsum(lengths), budget.size, side="right"))


def _size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def _cut(text: str) -> str:
    if 4 * len(text) <= LONGEST:
        return text
    return text[:LONGEST].encode(errors="replace")[:LONGEST].decode(errors="ignore")
