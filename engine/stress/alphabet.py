"""The letters and stress marks of a lexicon, and words in the form that C takes."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine._native import lib
from engine.errors import InputError
from engine.stress.spelling import MARK, MOST_STRESSES, Stresses, stresses_of

MOST_MARKS: int = lib.STRESS_MOST_MARKS
_STRESSED_LETTER = re.compile("." + MARK.pattern)

Codes = NDArray[np.uint64]  # each is the eight bytes of a C `Stressing`; 0 is none


@dataclass(frozen=True)
class Words:
    letters: NDArray[np.uint8]
    ends: NDArray[np.uint64]

    def __len__(self) -> int:
        return len(self.ends)


@dataclass(frozen=True)
class Alphabet:
    letters: str  # their symbols count from 1, and those of the stressed letters follow
    stressed: tuple[str, ...]  # each is a letter and a mark
    syllabic: str  # consonants that take the stress where no vowel is beside them

    @classmethod
    def learn(cls, words: Sequence[str]) -> Self:
        text = "\n".join(words)
        letters = "".join(sorted(letter for letter in set(text) if letter.isalpha()))
        stresses = Counter(_STRESSED_LETTER.findall(text))
        marks = {letter[1:] for letter in stresses}
        if len(letters) + len(stresses) > 255 or len(marks) > MOST_MARKS:
            raise InputError(
                f"The lexicon has {len(letters) + len(stresses):,} plain and stressed letters and "
                f"{len(marks)} kinds of stress mark. The limits are 255 and {MOST_MARKS}."
            )
        bearers = "".join(sorted({letter[0] for letter in stresses}))
        sample = "\n".join(words[:: 1 + len(words) // 50_000])
        syllabic = "".join(letter for letter in bearers if _is_syllabic(letter, bearers, sample))
        return cls(letters, tuple(sorted(stresses)), syllabic)

    @property
    def size(self) -> int:
        """Symbols in all, with the word boundary."""
        return 1 + len(self.letters) + len(self.stressed)

    @cached_property
    def marks(self) -> list[str]:
        return sorted({letter[1:] for letter in self.stressed})

    @cached_property
    def tables(self) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """The `kinds` and `stressed` of `stress_create`."""
        kinds = np.full(256, lib.STRESS_CONSONANT, np.uint8)
        symbols = np.zeros((256, MOST_MARKS + 1), np.uint8)
        for symbol, stressed in enumerate(self.stressed, len(self.letters) + 1):
            plain = self.letters.index(stressed[0]) + 1
            kinds[plain] = lib.STRESS_SYLLABIC if stressed[0] in self.syllabic else lib.STRESS_VOWEL
            symbols[plain, [0, self.marks.index(stressed[1:]) + 1]] = symbol
        return kinds, symbols

    def encode(self, forms: Sequence[str]) -> Words:
        """Every letter must be in the alphabet."""
        points = np.frombuffer("".join(forms).encode("utf-32-le"), np.uint32)
        lengths = np.fromiter(map(len, forms), np.uint64, len(forms))
        return Words(self._symbols[points], lengths.cumsum(dtype=np.uint64))

    def codes(self, words: Sequence[str]) -> Codes:
        """The stressing of each stressed word."""
        blank = dict.fromkeys(map(ord, self.letters), "_")  # few patterns remain to be parsed
        patterns = "\n".join(words).translate(blank).split("\n") if words else []
        codes = {pattern: self._code(pattern) for pattern in set(patterns)}
        return np.array([codes[pattern] for pattern in patterns], np.uint64)

    @cached_property
    def stresses(self) -> Callable[[int], Stresses]:
        """Gives what a code stands for. A whole text has few distinct ones."""
        return lru_cache(maxsize=4096)(self._decode)

    def _decode(self, code: int) -> Stresses:
        count, *fields = code.to_bytes(8, "little")
        return tuple((fields[i], self.marks[fields[MOST_STRESSES + i] - 1]) for i in range(count))

    def _code(self, pattern: str) -> int:
        stresses = stresses_of(pattern)
        places = bytes(at for at, _ in stresses).ljust(MOST_STRESSES, b"\0")
        marks = bytes(self.marks.index(mark) + 1 for _, mark in stresses)
        return int.from_bytes(bytes([len(stresses)]) + places + marks, "little")

    @cached_property
    def _symbols(self) -> NDArray[np.uint8]:
        symbols = np.zeros(ord(max(self.letters)) + 1, np.uint8)
        symbols[list(map(ord, self.letters))] = range(1, len(self.letters) + 1)
        return symbols


def _is_syllabic(letter: str, bearers: str, text: str) -> bool:
    """Whether a letter mostly stands beside a vowel, yet is next to never stressed there."""
    if not (others := bearers.replace(letter, "")):
        return False
    beside = f"(?<=[{others}]){letter}|{letter}(?=[{others}])"
    if 2 * len(re.findall(beside, MARK.sub("", text))) < text.count(letter):
        return False
    stressed = letter + MARK.pattern
    stressed_beside = re.findall(f"[{others}]{stressed}|{stressed}[{others}]", text)
    return 50 * len(stressed_beside) < len(re.findall(stressed, text))
