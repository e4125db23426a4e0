"""What each accent mark says about a vowel."""

import unicodedata

from engine.stress.alphabet import Alphabet
from engine.stress.spelling import compose

_SLOVENIAN = {
    "á": "a long stressed a",
    "é": "a long, narrow stressed e, as in French été",
    "í": "a long stressed i",
    "ó": "a long, narrow stressed o, as in French beau",
    "ú": "a long stressed u",
    "ê": "a long, wide stressed e, as in French fête",
    "ô": "a long, wide stressed o, as in English saw",
    "à": "a short stressed a",
    "è": "a short, wide stressed e as in bet, or a stressed reduced vowel (ə)",
    "ì": "a short stressed i",
    "ò": "a short, wide stressed o, as in British hot",
    "ù": "a short stressed u",
    "ŕ": "a stressed reduced vowel (ə) before the r",
}


def meaning(letter: str, mark: str, alphabet: Alphabet) -> str:
    stressed = set(map(compose, alphabet.stressed))
    if stressed <= set(_SLOVENIAN) and set("čšž") & set(alphabet.letters):
        return _SLOVENIAN[compose(letter + mark)]
    if len(alphabet.marks) == 1:
        return "the stress falls on this letter"
    names = " and ".join(unicodedata.name(part).removeprefix("COMBINING ").lower() for part in mark)
    return f"stressed in the way that the lexicon writes with its {names}"
