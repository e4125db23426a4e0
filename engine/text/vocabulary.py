"""Terms: words or, in scripts without spaces, overlapping runs of two or three characters."""

from dataclasses import dataclass

import numpy as np

from engine._native import call, create
from engine.text.alphabet import Alphabet
from engine.text.rows import Integers, Rows


@dataclass(frozen=True)
class Uses:
    """Every use of a term in one text, in order. A term outside the vocabulary is -1."""

    terms: Integers
    starts: Integers
    ends: Integers


class Vocabulary:
    def __init__(self) -> None:
        self.alphabet = Alphabet()
        self._handle = create("vocabulary_new", free="vocabulary_free")

    def __len__(self) -> int:
        return int(call("vocabulary_size", self._handle))

    def count(self, texts: Rows) -> tuple[Rows, Integers]:
        """Each text's distinct terms in order of first use, and their counts. Learns new terms."""
        self.alphabet.learn(texts.values)
        terms, counts = np.empty((2, len(texts.values)), np.int32)
        starts = np.empty(len(texts) + 1, np.int64)
        source = (self.alphabet.characters, texts.values, texts.starts, len(texts))
        call("vocabulary_count", self._handle, *source, terms, counts, starts)
        return Rows(terms[: starts[-1]].copy(), starts), counts[: starts[-1]].copy()

    def locate(self, points: Integers) -> Uses:
        self.alphabet.learn(points)
        rows = np.empty((len(points), 3), np.int64)
        source = (self.alphabet.characters, points, len(points))
        return Uses(*rows[: call("vocabulary_locate", self._handle, *source, rows)].T)

    def spellings(self) -> Rows:
        """The symbols of each term."""
        symbols = np.empty(call("vocabulary_length", self._handle), np.uint16)
        starts = np.empty(len(self) + 1, np.int64)
        call("vocabulary_export", self._handle, symbols, starts)
        return Rows(symbols, starts)


def postings(terms: Rows, vocabulary_size: int) -> Rows:
    """For each term, the texts that hold it."""
    frequencies = np.bincount(terms.values, minlength=vocabulary_size)
    texts = Rows.of_lengths(np.empty(len(terms.values), np.int32), frequencies)
    call("text_postings", terms.values, terms.starts, len(terms), texts.starts.copy(), texts.values)
    return texts
