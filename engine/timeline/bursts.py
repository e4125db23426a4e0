"""How much each use of a term counts as news under the default preset."""

from dataclasses import dataclass

import numpy as np

from engine.text.rows import Floats, Integers, Rows

_CHANCE_USES = 1.5  # that any term may have, so that a name in two documents is hardly news
_REPEATS = 0.7  # the power of a term's count in the document
_SPREAD_USE = 0.05  # for an excess that is spread over the whole window
_LEAST_NEWS = 0.002
_FEWEST_TERMS = 3


@dataclass(frozen=True)
class Window:
    """A period and its look-ahead."""

    terms: Rows  # of each document
    counts: Integers  # how often the document uses each of them
    days: Integers  # of each document, ascending
    expected: Floats  # for each use, how many documents here would hold its term at the past rate
    reach: int  # days within which uses belong to one burst


def newsworthy(window: Window) -> tuple[Rows, Floats]:
    """Each document's terms that are in the news, with how much.

    A use counts by how far the uses around its date exceed the past rate, and by the part of the
    term's uses that lie there. So a known name counts again when something happens to it. A
    document with no such term keeps the others, at weights too small to compete with news.
    """
    terms = window.terms
    found = np.bincount(terms.values)[terms.values]
    near, part = _uses_nearby(window)
    weights = _surprise(near, window.expected * part + _CHANCE_USES) * near / found
    weights += _SPREAD_USE * _surprise(found, window.expected + 1)
    weights *= np.sqrt(1 - np.log(found) / np.log(len(terms) + 1))  # by rarity
    weights *= window.counts**_REPEATS
    kept = weights > _LEAST_NEWS
    quiet = terms.spread(terms.sums(kept) < _FEWEST_TERMS)
    weights = np.where(kept, weights, _LEAST_NEWS / (1 + window.expected))
    kept |= quiet
    return terms.keeping(kept), weights[kept]


def _surprise(found: Integers, expected: Floats) -> Floats:
    """Each use's part of the Poisson log-likelihood ratio of an excess."""
    ratio = np.maximum(found / expected, 1)
    surprise: Floats = np.log(ratio) - 1 + 1 / ratio
    return surprise


def _uses_nearby(window: Window) -> tuple[Integers, Floats]:
    """For each use, those of its term within reach, and the part of all text that is there."""
    terms = window.terms
    days, of_document = np.unique(window.days, return_inverse=True)
    first = np.searchsorted(days, days - window.reach)
    end = np.searchsorted(days, days + window.reach, "right")
    uses_before = terms.starts[np.append(np.searchsorted(window.days, days), len(terms))]
    parts = (uses_before[end] - uses_before[first]) / max(len(terms.values), 1)
    of_use = terms.spread(of_document)
    keys = terms.values.astype(np.int64) * len(days) + of_use
    cells, cell_of_use, counts = np.unique(keys, return_inverse=True, return_counts=True)
    running, day = np.concatenate(([0], np.cumsum(counts))), cells % len(days)
    low, high = (np.searchsorted(cells, cells - day + edge[day]) for edge in (first, end))
    return (running[high] - running[low])[cell_of_use], parts[of_use]


class Likeness:
    """Cosines between documents by their newsworthy terms, which tell one story from another."""

    def __init__(self, terms: Rows, weights: Floats) -> None:
        holders = np.bincount(terms.values)
        self._terms, self._size = terms, len(holders)
        squares = weights * np.log((len(terms) + 1) / holders[terms.values])
        self._values = np.sqrt(squares / terms.spread(terms.sums(squares)))

    def to(self, document: int) -> Floats:
        terms, vector = self._terms, np.zeros(self._size)
        vector[terms[document]] = self._values[terms.span(document)]
        return terms.sums(self._values * vector[terms.values])
