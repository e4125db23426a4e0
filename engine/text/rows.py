"""Many short arrays kept end to end, which is how texts cross into C."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.progress import Progress

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_BATCH_LENGTH = 1 << 18  # code points; small enough to stay in cache between passes


@dataclass(frozen=True)
class Rows:
    values: Integers
    starts: Integers  # one for each row, and the end of the last

    @classmethod
    def of_lengths(cls, values: Integers, lengths: ArrayLike) -> Rows:
        return cls(values, np.concatenate(([0], np.cumsum(lengths, dtype=np.int64))))

    @classmethod
    def joined(cls, parts: Iterable[Rows]) -> Rows:
        pairs = [(part.values[: part.starts[-1]], part.lengths) for part in parts]
        values, lengths = zip(*pairs, strict=True)
        return cls.of_lengths(np.concatenate(values), np.concatenate(lengths))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> Integers:
        return self.values[self.span(row)]

    def span(self, row: int) -> slice:
        return slice(self.starts[row], self.starts[row + 1])

    def part(self, first: int, end: int) -> Rows:
        starts = self.starts[first : end + 1]
        return Rows(self.values[starts[0] : starts[-1]], starts - starts[0])

    def chosen(self, rows: Integers, lengths: Integers) -> Rows:
        """The first so many values of some rows."""
        return Rows.of_lengths(self.values[ranges(self.starts[rows], lengths)], lengths)

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.starts)

    def spread(self, per_row: NDArray[Any]) -> NDArray[Any]:
        """Each row's item, once for each of its values."""
        return np.repeat(per_row, self.lengths)

    def sums(self, per_value: NDArray[Any]) -> NDArray[Any]:
        kind = np.float64 if per_value.dtype.kind == "f" else np.int64
        sums, filled = np.zeros(len(self), kind), self.lengths > 0
        sums[filled] = np.add.reduceat(per_value, self.starts[:-1][filled], dtype=kind)
        return sums

    def keeping(self, kept: Flags) -> Rows:
        """The same rows with only some of their values."""
        positions = np.flatnonzero(kept)
        return Rows(self.values[positions], np.searchsorted(positions, self.starts))

    def repeats(self) -> Flags:
        """Which rows equal an earlier one."""
        first: dict[bytes, int] = {}
        rows = range(len(self))
        return np.array([first.setdefault(self[row].tobytes(), row) != row for row in rows])


def ranges(starts: Integers, lengths: Integers) -> Integers:
    """`arange(start, start + length)` for each pair, end to end."""
    shifts: Integers = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return shifts + np.arange(len(shifts))


def distinct(values: Integers) -> Integers:
    """As `np.unique`, whose hash table is many times slower than this sort."""
    ordered = np.sort(values)
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))


def code_points(texts: Sequence[str]) -> Rows:
    """A row for each text, which may be written to."""
    encoded = bytearray("".join(texts), "utf-32-le", "surrogatepass")
    return Rows.of_lengths(np.frombuffer(encoded, np.uint32), [len(text) for text in texts])


def batches(texts: Sequence[str], progress: Progress) -> Iterator[Rows]:
    """The code points of a few texts at a time."""
    first = length = 0
    for end, text in enumerate(texts, 1):
        length += len(text)
        if length >= _BATCH_LENGTH or end == len(texts):
            progress.report("Reading the documents", first / len(texts))
            yield code_points(texts[first:end])
            first, length = end, 0
