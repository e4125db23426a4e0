"""Cross-validation in which no lemma is on both sides (thesis sections 6.4.2 and 6.5)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError
from engine.progress import Progress
from engine.stress.alphabet import Alphabet, Codes
from engine.stress.method import StressMethod
from engine.stress.panel import Floats, Panel
from engine.stress.spelling import MOST_STRESSES, Entry, compose, distinct_entries, written
from engine.stress.training import family, train

FOLDS = 3
_BAND_EDGES = [0.5, 0.7, 0.9]


class Vowel(NamedTuple):
    letter: str
    syllables: int
    position_accuracy: float  # of its syllables, those rightly stressed or left unstressed
    type_accuracy: float | None  # of those rightly stressed; None if it has one mark only


class Length(NamedTuple):
    letters: int
    words: int
    word_accuracy: float
    position_accuracy: float
    predicted_stresses: float
    actual_stresses: float


class Band(NamedTuple):
    """Guesses of about the same probability."""

    words: int
    probability: float
    word_accuracy: float


class Mistake(NamedTuple):
    right: str
    predicted: str
    probability: float
    lemma: str


@dataclass(frozen=True)
class Report:
    words: int
    has_lemmas: bool
    folds: list[float]  # the word accuracy of each, for position and type together
    word_accuracy: float  # their mean
    position_accuracy: float  # of words
    syllable_accuracy: float
    ceiling: float  # below 1 where forms have several stressings, of which only one is predicted
    vowels: list[Vowel]
    lengths: list[Length]
    bands: list[Band]

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        rows = {"vowels": Vowel, "lengths": Length, "bands": Band}
        tables: dict[str, Any] = {name: [rows[name](*v) for v in values[name]] for name in rows}
        return cls(**values | tables)


def fold_of(entry: Entry) -> int:
    return crc32(family(entry).encode()) % FOLDS


def evaluate_stress(
    lexicon: Iterable[Entry | str],
    method: StressMethod | None = None,
    *,
    progress: Progress | None = None,
) -> tuple[Report, list[Mistake]]:
    """Predict each third of the lemmas from the others. The surest mistakes come first."""
    entries, progress = distinct_entries(lexicon), progress or Progress()
    folds = np.array([fold_of(entry) for entry in entries])
    if len(set(folds.tolist())) < FOLDS:
        raise InputError(f"The lexicon has too few lemmas to be tested in {FOLDS} parts.")
    alphabet = Alphabet.learn([entry.stressed for entry in entries])
    codes, probabilities = np.zeros(len(entries), np.uint64), np.zeros(len(entries))
    for fold in range(FOLDS):
        rest = [entries[index] for index in np.flatnonzero(folds != fold).tolist()]
        part = progress.part(fold / FOLDS, (fold + 1) / FOLDS)
        panel, trust = train(alphabet, rest, method or StressMethod(), part)
        held = np.flatnonzero(folds == fold)
        verdicts = panel.judge([entries[index].form for index in held.tolist()])
        codes[held], probabilities[held] = verdicts.best(trust)
    probabilities[codes == 0] = 0
    answers = alphabet.codes([entry.stressed for entry in entries])
    outcome = _Outcome(panel, entries, answers, codes, probabilities)
    return outcome.report(folds), outcome.mistakes()


class _Outcome:
    def __init__(
        self, panel: Panel, entries: Sequence[Entry], answers: Codes, codes: Codes, sureness: Floats
    ) -> None:
        self.alphabet, self.entries = panel.alphabet, entries
        self.codes, self.sureness, self.is_right = codes, sureness, codes == answers
        self.forms = [entry.form for entry in entries]
        words = self.alphabet.encode(self.forms)
        self.letters, self.lengths = words.letters, np.diff(words.ends.astype(np.intp), prepend=0)
        self.starts = np.asarray(self.lengths.cumsum() - self.lengths, np.intp)
        self.actual, self.predicted = self._marks(answers), self._marks(codes)
        self.is_syllable = panel.syllables(self.forms) | (self.actual > 0)
        self.agrees = (self.actual > 0) == (self.predicted > 0)
        self.is_placed = np.logical_and.reduceat(self.agrees, self.starts)

    def report(self, folds: NDArray[np.integer]) -> Report:
        accuracies = [_mean(self.is_right[folds == fold]) for fold in range(FOLDS)]
        bands = np.digitize(self.sureness, _BAND_EDGES)
        return Report(
            words=len(self.entries),
            has_lemmas=any(entry.lemma for entry in self.entries),
            folds=accuracies,
            word_accuracy=sum(accuracies) / FOLDS,
            position_accuracy=_mean(self.is_placed),
            syllable_accuracy=_mean(self.agrees[self.is_syllable]),
            ceiling=len(set(self.forms)) / len(self.forms),
            vowels=[self._vowel(v) for v in sorted({s[0] for s in self.alphabet.stressed})],
            lengths=[self._length(letters) for letters in np.unique(self.lengths).tolist()],
            bands=[self._band(bands == band) for band in np.unique(bands)],
        )

    def mistakes(self) -> list[Mistake]:
        wrong = np.flatnonzero(~self.is_right)
        mistakes = []
        for index in wrong[np.argsort(-self.sureness[wrong], kind="stable")].tolist():
            form, stressed, lemma = self.entries[index]
            predicted = written(form, self.alphabet.stresses(int(self.codes[index])))
            mistakes.append(
                Mistake(compose(stressed), predicted, float(self.sureness[index]), lemma)
            )
        return mistakes

    def _marks(self, codes: Codes) -> NDArray[np.uint8]:
        """The mark on each letter of all the words, or 0."""
        fields, marks = codes.view(np.uint8).reshape(-1, 8), np.zeros_like(self.letters)
        for stress in range(1, MOST_STRESSES + 1):
            has = fields[:, 0] >= stress
            marks[self.starts[has] + fields[has, stress]] = fields[has, MOST_STRESSES + stress]
        return marks

    def _vowel(self, letter: str) -> Vowel:
        own = self.is_syllable & (self.letters == self.alphabet.letters.index(letter) + 1)
        placed = own & self.agrees & (self.actual > 0)
        has_types = sum(s[0] == letter for s in self.alphabet.stressed) > 1 and placed.any()
        typed = _mean(self.actual[placed] == self.predicted[placed]) if has_types else None
        return Vowel(letter, int(own.sum()), _mean(self.agrees[own]), typed)

    def _length(self, letters: int) -> Length:
        own = self.lengths == letters
        words, own_letters = int(own.sum()), own.repeat(self.lengths)
        stresses = (
            int(np.count_nonzero(marks[own_letters])) / words
            for marks in (self.predicted, self.actual)
        )
        return Length(
            letters, words, _mean(self.is_right[own]), _mean(self.is_placed[own]), *stresses
        )

    def _band(self, own: NDArray[np.bool_]) -> Band:
        return Band(int(own.sum()), _mean(self.sureness[own]), _mean(self.is_right[own]))


def _mean(values: NDArray[Any]) -> float:
    return float(values.mean())
