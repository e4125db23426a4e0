"""What is in a document without being about its subject: addresses, signatures, stock lines."""

from collections.abc import Iterable

import numpy as np

from engine._native import call
from engine.text.alphabet import Alphabet
from engine.text.rows import Integers, Rows, distinct

_STOCK_REPEATS = 3


class NoiseFilter:
    def __init__(self, alphabet: Alphabet, corpus: Iterable[Rows]) -> None:
        self._alphabet = alphabet
        hashes = np.sort(np.concatenate([self._line_hashes(texts) for texts in corpus]))
        later = hashes[_STOCK_REPEATS - 1 :]
        self._stock_lines = distinct(later[later == hashes[: len(later)]])

    def blank(self, texts: Rows) -> Rows:
        """Overwrites the noise in texts of the corpus with `TEXT_BLANK`."""
        source = (self._alphabet.characters, texts.values, texts.starts, len(texts))
        call("text_blank_noise", *source, self._stock_lines, len(self._stock_lines))
        return texts

    def _line_hashes(self, texts: Rows) -> Integers:
        self._alphabet.learn(texts.values)
        hashes = np.empty(len(texts.values), np.uint64)
        source = (self._alphabet.characters, texts.values, texts.starts, len(texts))
        count: int = call("text_hash_lines", *source, hashes)
        return hashes[:count].copy()
