"""The compression model that sampling improves. `csrc/api/cers.h` says what each call costs."""

from dataclasses import asdict, dataclass
from enum import IntEnum
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine._native import call, create, lib, struct
from engine.parallel import cores, thread_map
from engine.progress import Progress
from engine.text.rows import Floats, Integers, Rows

_KEY_BITS = 96
_SYMBOLS_WORTH_A_THREAD = 25_000
_MOST_INDEXING_THREADS = 4  # each needs a table as large as the tree's last level


class Role(IntEnum):
    UNUSED = lib.CERS_UNUSED
    DATA = lib.CERS_DATA  # to be compressed
    SAMPLE = lib.CERS_SAMPLE  # learnt from


@dataclass(frozen=True)
class Settings:
    alphabet: int
    order: int
    alpha: float
    lowest_order: int = 0

    @property
    def highest_order(self) -> int:
        """That the alphabet allows, since a symbol and its context must fit in one key."""
        return _KEY_BITS // self.alphabet.bit_length() - 1


@dataclass(frozen=True)
class Pieces:
    """Documents as lists of symbol strings that contexts do not reach out of."""

    spellings: Rows  # the uint16 symbols of each piece
    documents: Rows  # the int32 pieces of each document
    weights: NDArray[np.float32]  # how much each of those counts as data

    @classmethod
    def whole(cls, texts: Rows) -> Pieces:
        """Each document as one piece."""
        numbers = np.arange(len(texts) + 1)
        return cls(
            texts, Rows(numbers[:-1].astype(np.int32), numbers), np.ones(len(texts), np.float32)
        )


class Model:
    """Every document starts unused. Results do not depend on the number of cores."""

    def __init__(self, pieces: Pieces, settings: Settings, progress: Progress) -> None:
        spellings, documents = pieces.spellings, pieces.documents
        self.lengths: Integers = documents.sums(spellings.lengths[documents.values])  # in symbols
        self._pieces = pieces  # C keeps pointers into these
        self._stop = progress.stop_flag
        progress.report("Building the model", 0)
        self._handle = create(
            "cers_new",
            struct("CersSettings", **asdict(settings)),
            *(spellings.values, spellings.starts, len(spellings)),
            *(documents.values, pieces.weights, documents.starts, len(documents)),
            self._stop,
            free="cers_free",
        )
        progress.report("Building the model", 0.5)
        thread_map(
            lambda part: call("cers_index", self._handle, part.start, part.stop, self._stop),
            _equal_parts(self.lengths, min(cores(), _MOST_INDEXING_THREADS)),
        )

    @property
    def data_bits(self) -> float:
        """What it costs to encode the data, having learnt from the sample."""
        return float(call("cers_data_bits", self._handle))

    @property
    def cross_entropy(self) -> float:
        """The same for each symbol of the data, of which there must be some."""
        return self.data_bits / float(call("cers_data_length", self._handle))

    def assign(self, documents: ArrayLike, role: Role) -> None:
        numbers = np.ascontiguousarray(documents, np.int64)
        call("cers_assign", self._handle, numbers, len(numbers), role)

    def gains(self, documents: ArrayLike) -> Floats:
        """By how much each document would lower the cross-entropy of the other data."""
        numbers = np.ascontiguousarray(documents, np.int64)
        gains = np.empty(len(numbers))

        def score(part: slice) -> None:
            count = part.stop - part.start
            call("cers_gains", self._handle, numbers[part], count, gains[part], self._stop)

        parts = _equal_parts(self.lengths[numbers], cores())
        if len(parts) == 1:
            score(parts[0])
        else:
            thread_map(score, parts)
        return gains

    def take(self, document: int) -> Floats:
        """Add a document to the sample, and return each of its symbols' part of the gain."""
        scores = np.zeros(self.lengths[document])
        call("cers_take", self._handle, document, scores)
        return scores


def _equal_parts(lengths: Integers, most: int) -> list[slice]:
    total = int(lengths.sum())
    count = max(1, min(most, total // _SYMBOLS_WORTH_A_THREAD))
    cuts = np.searchsorted(np.cumsum(lengths), np.arange(1, count) * total / count).tolist()
    return [slice(*bounds) for bounds in pairwise([0, *cuts, len(lengths)])]
