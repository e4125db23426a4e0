"""Texts as sparse TF-IDF rows. This needs no labels, so one set of rows serves many fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine._native import call
from engine.categories.arrays import Floats, Indices
from engine.categories.batches import batches_of, reach_within
from engine.categories.ngrams import Counts, count_ngrams, list_ngrams
from engine.parallel import thread_map
from engine.progress import Progress

# Characters and words of the whole text, then of its opening.
_BLOCK_LENGTHS = np.array([1, 0.7, 0.5, 0.35], np.float32)
MOST_FEATURES = 700_000  # the commonest; more would cost time and add no accuracy
_CHARACTERS_TO_READ = 20_000_000  # rows take about 18 bytes for each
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
        from scipy.sparse import csr_array

        starts = self.starts.astype(np.int32) if self.starts[-1] < 2**31 else self.starts
        return csr_array((self.values, self.columns, starts), (len(self), self.width))


@dataclass(frozen=True)
class Vocabulary:
    """The n-grams that are features. A key's place in `keys`, which is sorted, is its column."""

    keys: NDArray[np.uint32]
    idf: NDArray[np.float32]
    reach: int  # characters read of each text

    def rows(self, texts: Sequence[str]) -> Rows:
        return self._weigh(count_ngrams([text[: self.reach] for text in texts]))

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

    def _weigh(self, batch: Counts) -> Rows:
        columns, values = np.empty(len(batch.keys), np.int32), np.empty(len(batch.keys), np.float32)
        starts = np.zeros_like(batch.starts)
        known = (self.keys, *self._directory, self.idf, _BLOCK_LENGTHS)
        given = (batch.keys, batch.counts, batch.starts, len(starts) - 1)
        call("ngram_weigh", *known, *given, columns, values, starts[1:])
        filled = starts.cumsum(out=starts)[-1]
        return Rows(starts, columns[:filled], values[:filled], len(self.keys))

    def _weigh_all(self, batches: list[Counts], size: int) -> Rows:
        """Empties `batches` on the way, so that counts and rows are not both held whole."""
        columns, values = np.empty(size, np.int32), np.empty(size, np.float32)
        starts, filled = [np.zeros(1, np.int64)], 0
        while batches:
            for rows in thread_map(self._weigh, batches[:_BATCHES_AT_ONCE]):
                span = slice(filled, filled + len(rows.values))
                columns[span], values[span] = rows.columns, rows.values
                starts.append(filled + rows.starts[1:])
                filled = span.stop
            del batches[:_BATCHES_AT_ONCE]
        return Rows(np.concatenate(starts), columns, values, len(self.keys))


def featurise(
    texts: Sequence[str], *, most_features: int = MOST_FEATURES, progress: Progress | None = None
) -> tuple[Vocabulary, Rows]:
    """The vocabulary of `texts`, and their rows in it. A large corpus has its long texts cut."""
    progress = progress or Progress()
    reach = reach_within(texts, _CHARACTERS_TO_READ, least=1000, most=200_000)

    def count(span: slice) -> Counts:
        progress.report("Counting n-grams", 0.5 * span.start / len(texts))
        return count_ngrams([text[:reach] for text in texts[span]])

    batches = thread_map(count, batches_of(texts, reach))
    progress.report("Choosing features", 0.5)
    keys, frequencies = _document_frequencies(batches)
    kept = np.flatnonzero(frequencies >= (1 if len(texts) < _FEW_TEXTS else 2))
    if len(kept) > most_features:
        kept = np.sort(kept[np.argsort(-frequencies[kept], kind="stable")[:most_features]])
    idf = 1 + np.log((1 + len(texts)) / (1 + frequencies[kept]))
    vocabulary = Vocabulary(keys[kept], idf.astype(np.float32), reach)
    progress.report("Weighing features", 0.7)
    return vocabulary, vocabulary._weigh_all(batches, int(frequencies[kept].sum()))


def _document_frequencies(batches: list[Counts]) -> tuple[NDArray[np.uint32], Indices]:
    def tally(first: int) -> NDArray[np.uint64]:
        """Each key above its count, so that one sort brings a key's counts together."""
        some = batches[first : first + _BATCHES_AT_ONCE]
        keys, counts = np.unique(np.concatenate([each.keys for each in some]), return_counts=True)
        return keys.astype(np.uint64) << 32 | counts.view(np.uint64)

    groups = range(0, len(batches), _BATCHES_AT_ONCE)
    tallies = np.concatenate([np.empty(0, np.uint64), *thread_map(tally, groups)])
    tallies.sort()
    counts, keys = tallies.view("<u4").reshape(-1, 2).T
    is_first = np.ones(len(keys), np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    return keys[is_first], np.add.reduceat(counts, np.flatnonzero(is_first), dtype=np.int32)
