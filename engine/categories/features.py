"""Texts as sparse TF-IDF rows. This needs no labels, so one set of rows serves many fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from scipy.sparse import csr_array

from engine._native import call
from engine.categories.arrays import Floats, Indices
from engine.categories.batches import batches_of, reach_within
from engine.categories.ngrams import count_ngrams, list_ngrams
from engine.parallel import thread_map
from engine.progress import Progress

# Characters and words of the whole text, then of its opening.
_BLOCK_LENGTHS = np.array([1, 0.7, 0.5, 0.35], np.float32)
MOST_FEATURES = 700_000  # the commonest; more would cost time and add no accuracy
_CHARACTERS_TO_READ = 20_000_000  # rows take about 18 bytes for each
_CHARACTERS_TO_TALLY = 1 << 20  # at once
_BATCHES_AT_ONCE = 8
_FEW_TEXTS = 200  # below this, an n-gram of one text alone is worth keeping


@dataclass(frozen=True)
class Rows:
    """Compressed sparse rows, one for each text."""

    starts: NDArray[np.int64]
    columns: NDArray[np.int32]
    values: NDArray[np.float32]
    width: int

    def __len__(self) -> int:
        return len(self.starts) - 1

    def to_scipy(self) -> Any:
        """The same memory as a `csr_array`, whose columns are not sorted."""
        starts = self.starts.astype(np.int32) if self.starts[-1] < 2**31 else self.starts
        return csr_array((self.values, self.columns, starts), (len(self), self.width))


@dataclass(frozen=True)
class Vocabulary:
    """The n-grams that are features. A key's place in `keys`, which is sorted, is its column."""

    keys: NDArray[np.uint32]
    idf: NDArray[np.float32]
    reach: int  # characters read of each text

    def rows(self, texts: Sequence[str]) -> Rows:
        found = count_ngrams([text[: self.reach] for text in texts])
        columns, values = np.empty(len(found.keys), np.int32), np.empty(len(found.keys), np.float32)
        starts = np.zeros_like(found.starts)
        known = (self.keys, *self._directory, self.idf, _BLOCK_LENGTHS)
        given = (found.keys, found.counts, found.starts, len(texts))
        call("ngram_weigh", *known, *given, columns, values, starts[1:])
        filled = starts.cumsum(out=starts)[-1]
        return Rows(starts, columns[:filled], values[:filled], len(self.keys))

    def spread(self, text: str, columns: Indices, amounts: Floats) -> Floats:
        """Share each column's amount evenly among the characters where it occurs in `text`."""
        text = text[: self.reach]
        if not len(columns):
            return np.zeros(len(text))
        keys, spans = list_ngrams(text)
        order = np.argsort(columns)
        present = self.keys[columns[order]]
        places = np.searchsorted(present, keys).clip(max=len(present) - 1)
        known = present[places] == keys
        places, (starts, ends) = places[known], spans[known].T
        shares = amounts[order][places] / np.bincount(places)[places] / (ends - starts)
        size = len(text) + 1
        steps = np.bincount(starts, shares, size) - np.bincount(ends, shares, size)
        return np.cumsum(steps[:-1])

    @cached_property
    def _directory(self) -> tuple[NDArray[np.uint32], int]:
        bits = max(1, len(self.keys).bit_length())
        directory = np.zeros((1 << bits) + 1, np.uint32)
        np.cumsum(np.bincount(self.keys >> (32 - bits), minlength=1 << bits), out=directory[1:])
        return directory, 32 - bits


def featurise(
    texts: Sequence[str], *, most_features: int = MOST_FEATURES, progress: Progress | None = None
) -> tuple[Vocabulary, Rows]:
    """The vocabulary of `texts`, and their rows in it. A large corpus has its long texts cut."""
    progress = progress or Progress()
    reach = reach_within(texts, _CHARACTERS_TO_READ, least=1000, most=200_000)
    keys, frequencies = _document_frequencies(texts, reach, progress.part(0, 0.5))
    kept = np.flatnonzero(frequencies >= (1 if len(texts) < _FEW_TEXTS else 2))
    if len(kept) > most_features:
        kept = np.sort(kept[np.argsort(-frequencies[kept], kind="stable")[:most_features]])
    idf = 1 + np.log((1 + len(texts)) / (1 + frequencies[kept]))
    vocabulary = Vocabulary(keys[kept], idf.astype(np.float32), reach)
    size = int(frequencies[kept].sum())
    del keys, frequencies
    return vocabulary, _all_rows(vocabulary, texts, size, progress.part(0.5, 1))


def _all_rows(vocabulary: Vocabulary, texts: Sequence[str], size: int, progress: Progress) -> Rows:
    """Of `size` values in all. Counting again is quick, where kept counts would take much room."""
    columns, values = np.empty(size, np.int32), np.empty(size, np.float32)
    starts = np.zeros(len(texts) + 1, np.int64)
    spans = list(batches_of(texts, vocabulary.reach))
    for first in range(0, len(spans), _BATCHES_AT_ONCE):
        progress.report("Weighing features", first / len(spans))
        some = spans[first : first + _BATCHES_AT_ONCE]
        found = thread_map(vocabulary.rows, (texts[span] for span in some))
        for span, rows in zip(some, found, strict=True):
            starts[span.start : span.stop + 1] = starts[span.start] + rows.starts
            place = slice(starts[span.start], starts[span.stop])
            columns[place], values[place] = rows.columns, rows.values
    return Rows(starts, columns, values, len(vocabulary.keys))


def _document_frequencies(
    texts: Sequence[str], reach: int, progress: Progress
) -> tuple[NDArray[np.uint32], Indices]:
    def tally(span: slice) -> Indices:
        """Each key above its count, so that one sort brings a key's counts together."""
        progress.report("Counting n-grams", span.start / len(texts))
        found = count_ngrams([text[:reach] for text in texts[span]])
        keys, counts = np.unique(found.keys, return_counts=True)
        packed: Indices = keys.astype(np.uint64) << 32 | counts.view(np.uint64)
        return packed

    groups = batches_of(texts, reach, _CHARACTERS_TO_TALLY)
    tallies = np.concatenate([np.empty(0, np.uint64), *thread_map(tally, groups)])
    tallies.sort()
    counts, keys = tallies.view("<u4").reshape(-1, 2).T
    is_first = np.ones(len(keys), np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    return keys[is_first], np.add.reduceat(counts, np.flatnonzero(is_first), dtype=np.int32)
