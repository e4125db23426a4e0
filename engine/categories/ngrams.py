"""Hashed character 1–5-grams and word 1–2-grams of texts, and again of their openings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from engine._native import call, lib
from engine.categories.arrays import Indices
from engine.text.rows import code_points


@dataclass(frozen=True)
class Counts:
    """The distinct n-grams of some texts. Text i has those from starts[i] to starts[i + 1]."""

    keys: NDArray[np.uint32]
    counts: NDArray[np.uint8]
    starts: NDArray[np.int64]


def count_ngrams(texts: Sequence[str]) -> Counts:
    points = code_points(texts)
    room = lib.NGRAMS_PER_SYMBOL * (len(points.values) + 2 * len(texts))
    keys, counts = np.empty(room, np.uint32), np.empty(room, np.uint8)
    starts = np.empty(len(texts) + 1, np.int64)
    call("ngram_count", _symbols(), points.values, points.starts, len(texts), keys, counts, starts)
    return Counts(keys[: starts[-1]].copy(), counts[: starts[-1]].copy(), starts)


def list_ngrams(text: str) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Every occurrence of an n-gram: its key, and its start and end in the text."""
    room = lib.NGRAMS_PER_SYMBOL * (len(text) + 2)
    keys, spans = np.empty(room, np.uint32), np.empty((room, 2), np.uint32)
    found = np.zeros(1, np.int64)
    call("ngram_list", _symbols(), code_points([text]).values, len(text), keys, spans, found)
    return keys[: found[0]], spans[: found[0]]


@cache
def _symbols() -> Indices:
    """For each code point its lower case, or a space for any blank, and whether it is a letter."""
    points = np.arange(lib.NGRAM_TABLE, dtype=np.uint32)
    every = points.tobytes().decode("utf-32-le", "surrogatepass")
    # İ alone has a lower case of two code points, and Σ has one that depends on its place.
    symbols = code_points([every.replace("İ", "I").lower().replace("ς", "σ")]).values
    for run in regex.finditer(r"\w+", every):
        symbols[run.start() : run.end()] |= lib.NGRAM_LETTER
    symbols[np.strings.isspace(points.view("U1"))] = ord(" ")
    return symbols
