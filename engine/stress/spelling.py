"""Stressed words as people write them, and as the models keep them.

Inside the engine a word is in lower case with its letters composed, and each stress is a combining
mark after its letter. So `č` is one letter, and `é` is `e` with a stress.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from engine._native import lib
from engine.errors import InputError, require

LONGEST_WORD: int = lib.STRESS_LONGEST_WORD
MOST_STRESSES: int = lib.STRESS_MOST_STRESSES

# Acute, grave, circumflex, double grave and inverted breve.
ACCENTS = "\u0301\u0300\u0302\u030f\u0311"
MARK = re.compile("[\u0300-\u036f]+")
_LETTERS_WITH_ACUTE = "ćńśźѓќ"
LETTER = re.compile(".[\u0300-\u036f]*", re.DOTALL)

Stresses = tuple[tuple[int, str], ...]  # the place and mark of each


class Entry(NamedTuple):
    """A word of a lexicon. Make one with `entry`."""

    form: str
    stressed: str
    lemma: str = ""


compose: Callable[[str], str] = partial(unicodedata.normalize, "NFC")


def entry(stressed: str, lemma: str = "", form: str = "") -> Entry:
    """The stresses are the accents of `stressed` or, given `form`, whatever it adds to that.

    Raises InputError if it is not one word with one to three stresses.
    """
    word, form = compose(stressed.lower()), compose(form.lower())
    if len(word) > 4 * LONGEST_WORD:
        raise InputError(f"{stressed[:20]!r}… has over {LONGEST_WORD} letters")
    marked = word.translate(_PARTED)
    plain = MARK.sub("", marked)
    if form and plain != form:
        marked, plain = _against(word, form), form
    if not plain.isalpha():
        raise InputError(f"{stressed!r} is not one word of letters alone")
    if len(plain) > LONGEST_WORD:
        raise InputError(f"{stressed[:20]!r}… has over {LONGEST_WORD} letters")
    if marked == plain:
        raise InputError(f"{stressed!r} has no stress mark")
    if not marked[0].isalpha() or len(MARK.findall(marked)) > MOST_STRESSES:
        raise InputError(f"{stressed!r} has a stray mark, or over {MOST_STRESSES} stresses")
    return Entry(plain, marked, lemma)


def is_marked(word: str, form: str = "") -> bool:
    """Whether it has what `entry` would take for a stress."""
    word = compose(word.lower())
    return word != compose(form.lower()) if form else bool(MARK.search(word.translate(_PARTED)))


def distinct_entries(lexicon: Iterable[Entry | str]) -> list[Entry]:
    """Each stressed form once, under the first lemma that it came with."""
    require(not isinstance(lexicon, str), "lexicon", "a list of stressed words", "a string")
    entries: dict[str, Entry] = {}
    for item in lexicon:
        found = entry(item) if isinstance(item, str) else item
        entries.setdefault(found.stressed, found)
    if not entries:
        raise InputError("The lexicon holds no stressed words.")
    return list(entries.values())


def stresses_of(stressed: str) -> Stresses:
    letters = LETTER.findall(stressed)
    return tuple((at, letter[1:]) for at, letter in enumerate(letters) if letter[1:])


def written(word: str, stresses: Stresses) -> str:
    """A word in any case, with these stresses, composed as far as Unicode allows."""
    for at, mark in reversed(stresses):
        word = word[: at + 1] + mark + word[at + 1 :]
    return compose(word)


class _Parted(dict[int, str]):
    """A table for `str.translate` that parts each letter from its accents."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        parts = unicodedata.normalize("NFD", letter)
        accents = "".join(part for part in parts if part in ACCENTS)
        if accents and letter not in _LETTERS_WITH_ACUTE:
            letter = compose("".join(part for part in parts if part not in ACCENTS)) + accents
        self[code] = letter
        return letter


_PARTED = _Parted()


def _against(word: str, form: str) -> str:
    letters = LETTER.findall(word)
    added = list(map(_added, letters, form, strict=False))
    if len(letters) != len(form) or None in added:
        raise InputError(f"{word!r} is not {form[:80]!r} with stress marks")
    return "".join(f"{letter}{mark}" for letter, mark in zip(form, added, strict=True))


@cache
def _added(stressed: str, plain: str) -> str | None:
    """The marks that make `plain` into `stressed`, if any do."""
    marks = unicodedata.normalize("NFD", stressed)
    for part in unicodedata.normalize("NFD", plain):
        marks = marks.replace(part, "", 1)
    is_marks = not marks or MARK.fullmatch(marks)
    return marks if is_marks and compose(plain + marks) == stressed else None
