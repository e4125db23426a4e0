"""What the networks look at. A model file keeps its own copy, so these may change freely."""

import numpy as np
from numpy.typing import NDArray

from engine._native import lib

Part = tuple[int, int]  # a `StressView`, and a mask of its bytes
Template = list[Part]


def _span(view: int, size: int, skip: int = 0) -> Part:
    return view, (256**size - 1) << 8 * skip


def _around(before: int, after: int) -> Template:
    return [_span(lib.STRESS_BEFORE, before), _span(lib.STRESS_FROM, after + 1)]


_VOWEL = _span(lib.STRESS_FROM, 1)
_SYLLABLES_BEFORE, _SYLLABLES_AFTER, _LETTERS_BEFORE, _LETTERS_AFTER = (
    _span(lib.STRESS_COUNTS, 1, skip) for skip in range(4)
)
_SYLLABLES = _span(lib.STRESS_COUNTS, 2)


def coarse() -> list[Template]:
    """Too little to memorise any word by, so that base rates keep a voice of their own."""
    endings = [[_span(lib.STRESS_END, size), _SYLLABLES_AFTER] for size in (1, 2)]
    return [[_SYLLABLES], [_VOWEL], [_VOWEL, _SYLLABLES], *endings]


def wide() -> list[Template]:
    """Whole roots and affixes, for the linear network."""
    return _roots() + _affixes() + _shapes()


def _roots() -> list[Template]:
    windows = [(b, a) for b in range(6) for a in range(7) if b + a <= 7]
    templates = [_around(*window) for window in windows]
    templates += [[*_around(b, a), _SYLLABLES] for b, a in windows if b + a <= 2]
    templates += [[*_around(b, a), _SYLLABLES_BEFORE] for b, a in windows if b + a == 3]
    templates += [[*_around(b, a), _SYLLABLES_AFTER] for b, a in windows if 1 <= b + a <= 3]
    return templates


def _affixes() -> list[Template]:
    templates = []
    for size in range(1, 7):
        end, start = _span(lib.STRESS_END, size), _span(lib.STRESS_START, size)
        templates += [[end, _SYLLABLES_AFTER], [start, _SYLLABLES_BEFORE]]
        if size <= 4:
            templates += [[end, _SYLLABLES, _VOWEL], [start, _SYLLABLES]]
            templates += [[_span(lib.STRESS_FROM, size, 1)]]
            templates += [[_span(lib.STRESS_FROM, size + 1, 1), _SYLLABLES]]
        if size <= 3:
            templates += [[end, *_around(1, 1)], [end, _span(lib.STRESS_START, 2), _SYLLABLES]]
            templates += [
                [_span(lib.STRESS_FROM, size, gap), _SYLLABLES_AFTER] for gap in (2, 3, 4)
            ]
    return templates


def _shapes() -> list[Template]:
    """Patterns of consonants and vowels, and the vowels without the consonants."""

    def kinds(before: int, onward: int) -> Template:
        return [_span(lib.STRESS_KINDS_BEFORE, before), _span(lib.STRESS_KINDS_FROM, onward)]

    templates = [[*kinds(*size), _SYLLABLES] for size in [(1, 3), (1, 5), (3, 3), (0, 8), (8, 1)]]
    templates += [[_span(lib.STRESS_VOWELS_FROM, size), _SYLLABLES] for size in (1, 2, 3)]
    for size in (2, 4, 8):
        vowels = [_span(lib.STRESS_VOWELS_FROM, size), _span(lib.STRESS_VOWELS_BEFORE, size // 2)]
        ending = _span(lib.STRESS_END, 2)
        templates += [vowels, [*kinds(size, size), _VOWEL], [*kinds(size, size), ending]]
    return templates


def narrow() -> list[Template]:
    """Letters alone and in pairs, for the network that learns how to combine them."""
    templates = [[_SYLLABLES], [_SYLLABLES_BEFORE], [_SYLLABLES_AFTER]]
    templates += [[_LETTERS_BEFORE], [_LETTERS_AFTER], _around(1, 0)]
    reach = {lib.STRESS_BEFORE: 5, lib.STRESS_FROM: 8, lib.STRESS_START: 3, lib.STRESS_END: 5}
    for view, size in reach.items():
        templates += [[_span(view, 1, skip)] for skip in range(size)]
        templates += [[_span(view, 2, skip)] for skip in range(size - 2)]
    for view in (lib.STRESS_KINDS_BEFORE, lib.STRESS_KINDS_FROM):
        templates += [[_span(view, size)] for size in (3, 5)]
    templates += [[_span(lib.STRESS_VOWELS_FROM, 1, skip)] for skip in (1, 2)]
    templates += [[_span(lib.STRESS_VOWELS_BEFORE, 1)], [_span(lib.STRESS_END, 3)]]
    return templates


def as_array(templates: list[Template]) -> NDArray[np.uint64]:
    """Rows that C reads as `StressTemplate`."""
    padded = [parts + [(0, 0)] * (3 - len(parts)) for parts in templates]
    return np.array(padded, np.uint64).transpose(0, 2, 1).reshape(-1, 6).copy()
