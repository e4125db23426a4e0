"""Texts as rows for each classifier, learned from the pool without any label.

All are made of the categoriser's features, so that whatever is learned can be stored as one.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import regex
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator
from sklearn.preprocessing import normalize

from engine._native import lib
from engine.categories.arrays import Floats
from engine.categories.batches import batches_of
from engine.categories.features import Vocabulary, featurise
from engine.categories.ngrams import count_ngrams
from engine.progress import Progress

Matrix = Any  # a scipy csr_array with a row for each text

_CHARACTERS, _WORDS = 0, 1  # blocks of csrc/api/ngrams.h
_WORD = regex.compile(r"\w+")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Line_Break=SA}]")
_MOST_FEATURES = 200_000
_TOPICS = 48
_TEXTS_PER_TOPIC = 10
_VALUES_FOR_TOPICS = 8_000_000
_POWER_ITERATIONS = 3
_TOPIC_WEIGHT = 1.5  # the squared length of a typical row's topics; its n-grams have 1
_TOPIC_POWER = 0.5


class Space:
    """TF-IDF rows of unit length."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def rows(self, texts: Sequence[str]) -> Matrix:
        spans = batches_of(texts, self.vocabulary.reach)
        return sparse.vstack([self._rows(texts[span]) for span in spans], format="csr")

    def _rows(self, texts: Sequence[str]) -> Matrix:
        return normalize(self.vocabulary.rows(texts).to_scipy(), copy=False)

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


class TopicSpace(Space):
    """N-grams, and after them the text's place along the pool's principal components.

    Two texts on one subject are then alike even if they share few words, so that one label
    speaks for many texts.
    """

    def __init__(self, vocabulary: Vocabulary, rows: Matrix, seed: int, progress: Progress) -> None:
        super().__init__(vocabulary)
        rows = rows[: max(1, np.searchsorted(rows.indptr, _VALUES_FOR_TOPICS))]
        mean = np.asarray(rows.mean(axis=0), np.float32)
        count = min(_TOPICS, rows.shape[0] // _TEXTS_PER_TOPIC, rows.shape[1])
        directions, spreads = _principal_components(rows, mean, count, seed, progress)
        wanted = spreads**_TOPIC_POWER
        wanted *= np.sqrt(_TOPIC_WEIGHT / max(float(wanted @ wanted), 1e-12))
        self._directions = np.ascontiguousarray(directions * (wanted / spreads), np.float32)
        self._centre = mean @ self._directions

    def extended(self, rows: Matrix) -> Matrix:
        topics = sparse.csr_array(rows @ self._directions - self._centre)
        return sparse.hstack([rows, topics], format="csr")

    def _rows(self, texts: Sequence[str]) -> Matrix:
        return self.extended(super()._rows(texts))

    def on_features(self, weights: Floats, bias: Floats) -> tuple[Floats, Floats]:
        own, topics = np.split(weights, [len(self._directions)])
        return own + self._directions @ topics, bias - self._centre @ topics


def topic_space(texts: Sequence[str], seed: int, progress: Progress) -> tuple[Space, Matrix]:
    """The space, and the rows of `texts` in it."""
    vocabulary, found = featurise(
        texts, most_features=_MOST_FEATURES, progress=progress.part(0, 0.4)
    )
    rows = normalize(found.to_scipy(), copy=False)
    space = TopicSpace(vocabulary, rows, seed, progress.part(0.4, 1))
    return space, space.extended(rows)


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


def _principal_components(
    rows: Matrix, mean: Floats, count: int, seed: int, progress: Progress
) -> tuple[Floats, Floats]:
    """Unit directions as columns, and the standard deviation of the rows along each.

    This is subspace iteration on the side of the texts. scikit-learn's randomised SVD also
    factorises on the side of the features, which are a hundred times as many, and cannot centre.
    """
    size = rows.shape[0]
    ones = aslinearoperator(np.ones((size, 1), np.float32))
    centred = aslinearoperator(rows) - ones @ aslinearoperator(mean[None])
    basis = np.random.default_rng(seed).standard_normal((size, min(size, count + 12)), np.float32)
    for step in range(_POWER_ITERATIONS):
        progress.report("Finding the topics", step / _POWER_ITERATIONS)
        basis = np.linalg.qr(centred @ (centred.T @ basis))[0]
    directions = centred.T @ basis
    squares, rotation = np.linalg.eigh(directions.T @ directions)
    kept = np.flatnonzero(squares > 1e-4)[::-1][:count]
    return directions @ (rotation[:, kept] / np.sqrt(squares[kept])), np.sqrt(squares[kept] / size)
