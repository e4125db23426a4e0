"""Telling that a text is a lightly edited copy of another."""

from collections import Counter, defaultdict

import numpy as np

from engine.text.rows import code_points, distinct

_SHINGLE = 8  # letters
_SKETCH = 128  # shingles
_SHARED = 0.7


class NearCopies:
    """Compares texts by the smallest hashes of their runs of letters (Broder's sketches)."""

    def __init__(self) -> None:
        self._sizes: list[int] = []
        self._holders: defaultdict[int, list[int]] = defaultdict(list)

    def add_if_new(self, text: str) -> bool:
        """Remember the text, unless it is close to one that was added before."""
        sketch = _sketch(text)
        shared = Counter(other for key in sketch for other in self._holders.get(key, ()))
        if any(n >= _SHARED * max(len(sketch), self._sizes[other]) for other, n in shared.items()):
            return False
        for key in sketch:
            self._holders[key].append(len(self._sizes))
        self._sizes.append(len(sketch))
        return True


def _sketch(text: str) -> list[int]:
    points = code_points([text.casefold()]).values
    letters = points[points >= ord("A")].astype(np.uint64)
    width = min(_SHINGLE, len(letters) // 8 + 1)
    hashes = np.zeros(len(letters) - width + 1, np.uint64)
    for offset in range(width):
        hashes = (hashes + letters[offset : offset + len(hashes)]) * np.uint64(0x9E3779B97F4A7C15)
    smallest: list[int] = distinct(hashes)[:_SKETCH].tolist()
    return smallest
