"""Finds the words in running text, and sorts out those that need no stress from a model."""

import re
from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from engine.errors import InputError
from engine.stress.spelling import LONGEST_WORD, compose, entry, stresses_of, written

DOUBTFUL_BELOW = 0.7

# Digits and soft hyphens belong to a token and addresses are one, so that all stay as they are.
_TOKEN = re.compile(
    r"((?:https?://|www\.)\S++|[\w\u0300-\u036f\xad]++(?:[\w.+-]{0,64}+@[\w.-]++)?)"
)


class Source(StrEnum):
    """Where a word's stress came from."""

    GUESSED = "guessed"
    KNOWN = "known"  # from the lexicon
    REMEMBERED = "remembered"  # from the user's own fixes
    TYPED = "typed"  # it had an accent already
    NONE = "none"  # a clitic, a word with no syllable, a foreign word, or no word at all


class Piece(NamedTuple):
    """A word, or what stands between two."""

    original: str
    stressed: str
    source: Source = Source.NONE
    probability: float = 1.0

    @property
    def is_doubtful(self) -> bool:
        """A known word is in doubt if the lexicon gives it more than one stress."""
        return self.probability < (1 if self.source == Source.KNOWN else DOUBTFUL_BELOW)


def split(text: str) -> list[str]:
    """The text in parts, of which every second one is a token."""
    return _TOKEN.split(text)


class Sorter:
    def __init__(self, letters: str, clitics: Collection[str]) -> None:
        self._is_word = re.compile(f"[{re.escape(letters)}]{{1,{LONGEST_WORD}}}").fullmatch
        self._clitics = clitics

    def form(self, token: str) -> str | None:
        """The token in lower case without its stress, if it is a word of this alphabet."""
        if self._is_word(form := compose(token).lower()):
            return form
        try:
            form = entry(token).form
        except InputError:
            return None
        return form if self._is_word(form) else None

    def sort(
        self, tokens: Iterable[str], fixes: Mapping[str, str]
    ) -> tuple[dict[str, Piece], dict[str, str]]:
        """The tokens that are settled already, and the form of each of the others.

        These are in alphabetical order, since neighbours find each other's weights in the cache.
        """
        settled, forms = {}, {}
        for token in sorted(tokens):
            word = compose(token)
            form = word.lower()
            if not self._is_word(form):
                is_typed = self.form(token)
                settled[token] = (
                    Piece(token, word, Source.TYPED) if is_typed else Piece(token, token)
                )
            elif form in fixes:
                fixed = written(word, stresses_of(entry(fixes[form], form=form).stressed))
                settled[token] = Piece(token, fixed, Source.REMEMBERED)
            elif form in self._clitics:
                settled[token] = Piece(token, word)
            else:
                forms[token] = form
        return settled, forms
