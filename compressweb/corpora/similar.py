""" "More like this": the documents whose words are nearest to one document's, by TF-IDF cosine.

The search index gives the documents that share its most telling words, and the best of those are
then compared with it in full.
"""

import math
from collections import Counter
from collections.abc import Mapping

import numpy as np

from compressweb.corpora import word_index
from compressweb.corpora.models import Corpus
from compressweb.corpora.store import Numbers

MOST = 25
_CHARACTERS = 3000  # of each document that are compared
_TELLING_WORDS = 40
_POSTINGS = 200_000  # the most that one question reads from the index
_CANDIDATES = 80


def similar(corpus: Corpus, number: int) -> list[int]:
    """The nearest documents, nearest first."""
    store, indexes = corpus.store(), corpus.indexes()
    own = Counter(word_index.words(store.document(number).content[:_CHARACTERS]))
    frequencies = word_index.frequencies(indexes, own)
    weights = _weights(own, frequencies, store.count)
    shared = sorted((w for w in own if frequencies[w] > 1), key=lambda word: -weights[word])
    overlap, read = np.zeros(store.count), 0
    for word in shared[:_TELLING_WORDS]:
        if read + frequencies[word] <= _POSTINGS or not read:
            read += frequencies[word]
            rarity = math.log(1 + store.count / frequencies[word])
            overlap[word_index.matching(indexes, word)] += weights[word] * rarity
    overlap[number] = 0
    candidates = _largest(overlap, 8 * _CANDIDATES)
    # Long documents share words with everything.
    fair = overlap[candidates] / np.sqrt(store.lengths(candidates) + 200)
    candidates = candidates[_largest(fair, _CANDIDATES)]
    counts = [
        Counter(word_index.words(d.content[:_CHARACTERS])) for d in store.documents(candidates)
    ]
    frequencies = word_index.frequencies(indexes, {word for each in counts for word in each})
    vectors = (_weights(each, frequencies, store.count) for each in counts)
    cosines = np.array([sum(v[w] * weights[w] for w in v.keys() & own.keys()) for v in vectors])
    return [int(each) for each in candidates[_largest(cosines, MOST)]]


def _weights(counts: Counter[str], frequencies: Mapping[str, int], total: int) -> dict[str, float]:
    """Sublinear TF-IDF, of unit length."""
    weights = {
        word: (1 + math.log(count)) * math.log(1 + total / (frequencies[word] or 1))
        for word, count in counts.items()
    }
    length = math.hypot(*weights.values())
    return {word: weight / length for word, weight in weights.items()}


def _largest(scores: np.typing.NDArray[np.float64], count: int) -> Numbers:
    positive = np.flatnonzero(scores > 0)
    return positive[np.argsort(-scores[positive], kind="stable")[:count]]
