"""Texts as rows for each classifier, learned from the pool without any label.

All are made of the categoriser's features, so that whatever is learned can be stored as one.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import regex
from scipy import sparse
lazy from sklearn.preprocessing import normalize  # the first questions must not wait for this

from engine._native import lib
from engine.categories.arrays import Floats
from engine.categories.batches import batches_of
from engine.categories.features import Rows, Vocabulary, featurise
from engine.categories.ngrams import count_ngrams
from engine.parallel import thread_map
from engine.progress import Progress

Matrix = Any  # a scipy csr_array with a row for each text

_CHARACTERS, _WORDS = 0, 1  # blocks of csrc/api/ngrams.h
_WORD = regex.compile(r"\w+")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Line_Break=SA}]")


def unit_rows(rows: Rows) -> Matrix:
    return normalize(rows.to_scipy(), copy=False)


class Space:
    """TF-IDF rows of unit length."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def rows(self, texts: Sequence[str]) -> Matrix:
        spans = batches_of(texts, self.vocabulary.reach)
        return sparse.vstack(thread_map(lambda span: self._rows(texts[span]), spans), format="csr")

    def _rows(self, texts: Sequence[str]) -> Matrix:
        return unit_rows(self.vocabulary.rows(texts))

    def on_features(self, weights: Floats, bias: Floats) -> tuple[Floats, Floats]:
        """A linear function of these rows, as one of the vocabulary's unit rows."""
        return weights, bias


class CountSpace(Space):
    """How often each word is used, for naive Bayes."""

    def __init__(self, vocabulary: Vocabulary, texts: Sequence[str]) -> None:
        super().__init__(
            Vocabulary(vocabulary.keys, np.ones_like(vocabulary.idf), vocabulary.reach)
        )
        self._length = float(np.sqrt(self.rows(texts[:200]).power(2).sum(axis=1)).mean()) or 1.0

    def _rows(self, texts: Sequence[str]) -> Matrix:
        keys = self.vocabulary.keys
        found = count_ngrams([text[: self.vocabulary.reach] for text in texts])
        columns = np.searchsorted(keys, found.keys).clip(max=len(keys) - 1)
        counts = (found.counts * (keys[columns] == found.keys)).astype(np.float32)
        rows = sparse.csr_array((counts, columns, found.starts), (len(texts), len(keys)))
        rows.eliminate_zeros()
        return rows

    def on_features(self, weights: Floats, bias: Floats) -> tuple[Floats, Floats]:
        """Only nearly: a categoriser damps repeated words, and knows no text's length."""
        return weights, bias / self._length


def word_vocabulary(texts: Sequence[str], progress: Progress) -> Vocabulary:
    """Single words, as in the thesis. A script without spaces has runs of characters instead."""
    every, _ = featurise(texts, progress=progress)
    opening = " ".join(text[:200] for text in texts[:500])
    blocks = every.keys % lib.NGRAM_BLOCKS
    words = list({word for text in texts for word in _WORD.findall(text)})
    kept = (blocks == _WORDS) & np.isin(every.keys, count_ngrams(words).keys)
    if 3 * len(_UNSPACED.findall(opening)) > len(opening) or not kept.any():
        kept = blocks == _CHARACTERS
    return Vocabulary(every.keys[kept], every.idf[kept], every.reach)
