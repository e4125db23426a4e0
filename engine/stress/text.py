"""Finds the words in running text, and sorts out those that need no stress from a model."""

import re
from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from engine.errors import InputError
from engine.stress.alphabet import Alphabet
from engine.stress.spelling import LETTER, LONGEST_WORD, compose, entry, stresses_of, written

DOUBTFUL_BELOW = 0.7

_IN_WORD = r"\w\u0300-\u036f\xad"  # with digits and soft hyphens
_CAPITAL = "[A-ZÀ-ÞĆČĐŔŠŽЁ-Я]"
# Two or three capitals are initials, unless they stand among other capitals, as in a heading.
_INITIALS = rf"{_CAPITAL}(?<!{_CAPITAL}[ ].){_CAPITAL}{{1,2}}(?![{_IN_WORD}]|[ ]{_CAPITAL}{{2}})"

# Whatever an accent would break is one token, which is no word and so stays as it is.
# Initials look like a word, so they are left out of every token.
_TOKEN = re.compile(
    rf"""(
        (?:https?://|www\.)\S++
      | \bWEBVTT\b.* | -->\ \d\d:.*                   # in subtitles
      | </?[a-z]++(?:\ [\w-]++=[^<>\n]{{0,200}}+)?> | &[a-z]++;  # markup
      | (?:itd|itn|ipd|idr|inž|oz|angl|dipl|univ|[Pp]rof|[Uu]l)\.(?!\w)  # Slovenian abbreviations
      | -(?<={_CAPITAL}{{2}}-)[a-z]{{1,3}}\b          # the ending in EU-ja
      | (?<!\w)(?!{_INITIALS}(?![.@][a-z])) [{_IN_WORD}]++
        (?: [\w.+-]{{0,64}}+@[\w.-]++                 # an e-mail address
          | (?:[/.-]\w++){{0,8}}\.[a-z]{{2,4}}\b(?:/[\w/.-]*+)?  # a file or a site
        )?
    )""",
    re.VERBOSE,
)
_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN_NUMERALS = {"X" * tens + units for tens in range(4) for units in _UNITS}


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
    def __init__(self, alphabet: Alphabet, clitics: Collection[str]) -> None:
        self._is_word = re.compile(f"[{re.escape(alphabet.letters)}]{{1,{LONGEST_WORD}}}").fullmatch
        self._plain = {compose(letter): letter[0] for letter in alphabet.stressed}
        self._clitics = clitics

    def form(self, token: str) -> str | None:
        """The token in lower case without its stress, if it is a word of this alphabet."""
        if self._is_word(word := compose(token).lower()):
            return word
        # The lexicon may have marks of its own, such as a tilde, beside the usual accents.
        form = "".join(self._plain.get(letter, letter) for letter in LETTER.findall(word))
        try:
            form = entry(token, form=form if self._is_word(form) else "").form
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
            elif form in self._clitics or word in _ROMAN_NUMERALS:
                settled[token] = Piece(token, word)
            else:
                forms[token] = form
        return settled, forms
