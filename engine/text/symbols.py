"""The 28 symbols of the thesis (section 4.4.2): the letters a to z, any digit, and a space."""

import numpy as np

from engine._native import call
from engine.text.rows import Integers, Rows, code_points

ALPHABET_SIZE = 28


def to_symbols(texts: Rows, origins: Integers | None = None) -> Rows:
    symbols = Rows(np.empty(len(texts.values), np.uint16), np.empty_like(texts.starts))
    source = (texts.values, texts.starts, len(texts))
    call("text_to_28_symbols", *source, symbols.values, symbols.starts, origins)
    return symbols


def symbol_origins(text: str) -> Integers:
    """The position in the text that each of its symbols comes from."""
    origins = np.empty(len(text), np.int64)
    return origins[: len(to_symbols(code_points([text]), origins)[0])]
