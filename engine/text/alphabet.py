"""A corpus's own alphabet, and what part each code point plays in a word."""

import sys
import unicodedata
from functools import lru_cache

import numpy as np
import regex

from engine._native import call, lib
from engine.text.rows import Flags, Integers

_CHARACTER = np.dtype([("kind", np.uint8), ("width", np.uint8), ("symbols", np.uint16, 3)])
_MOST_SYMBOLS = 0xFFFF

# These change neither a word nor where it ends: joiners, soft hyphens, variation selectors, and
# the vowel points and stretching that Arabic and Hebrew mostly go without.
_IGNORED = regex.compile(
    r"[[\p{Cf}\p{Variation_Selector}\u0640[\p{Mn}&&[\u0591-\u06ff]]]--\u200b]", regex.V1
)
_KINDS = (
    (regex.compile(r"[\p{M}\p{GCB=SpacingMark}\uff9e\uff9f]"), lib.KIND_MARK),
    (regex.compile(r"[^\p{L}\p{Nd}]"), lib.KIND_SEPARATOR),
    (regex.compile(r"\p{Han}"), lib.KIND_IDEOGRAPH),
    (regex.compile(r"[\p{Hiragana}\p{Line_Break=SA}]"), lib.KIND_UNSPACED),
    (regex.compile(r"."), lib.KIND_LETTER),  # with katakana, a run of which is a word
)


class Alphabet:
    """Numbers symbols as they are met, whatever their case, width or composition."""

    def __init__(self) -> None:
        self.characters = np.zeros(sys.maxunicode + 1, _CHARACTER)  # the table that C reads
        self.characters["kind"][lib.TEXT_BLANK] = lib.KIND_SEPARATOR
        self._symbols: dict[str, int] = {}
        self._unknown = np.zeros(sys.maxunicode + 1, np.bool_)

    def __len__(self) -> int:
        return min(len(self._symbols), _MOST_SYMBOLS)

    def learn(self, points: Integers) -> None:
        if call("text_find_unknown", self.characters, points, len(points), self._unknown):
            new = np.flatnonzero(self._unknown)
            self.characters[new] = [self._entry(point) for point in new.tolist()]
            self._unknown[new] = False

    def matching(self, pattern: str) -> Flags:
        """Which symbols match a regular expression."""
        match = regex.compile(pattern).match
        return np.array([bool(match(letter)) for letter in self._symbols], np.bool_)

    def _entry(self, point: int) -> tuple[int, int, list[int]]:
        kind, parts = _kind_and_parts(chr(point))
        # In the rare corpus with more, the last symbol stands for all that come after.
        symbols = [
            min(self._symbols.setdefault(part, len(self._symbols)), _MOST_SYMBOLS - 1)
            for part in parts
        ]
        return kind, len(symbols), [*symbols, 0, 0, 0][:3]


@lru_cache(maxsize=2**14)  # one job may learn several alphabets from the same texts
def _kind_and_parts(letter: str) -> tuple[int, str]:
    if _IGNORED.match(letter):
        return lib.KIND_MARK, ""
    kind = next(kind for pattern, kind in _KINDS if pattern.match(letter))
    return kind, "" if kind == lib.KIND_SEPARATOR else _folded(letter)[:3]


def _folded(letter: str) -> str:
    lower = unicodedata.normalize("NFKD", letter).casefold().replace("i\u0307", "i")
    return unicodedata.normalize("NFKD", lower)
