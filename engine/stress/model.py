"""A trained stress model: what pages, commands and Python programs all use."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import numpy as np

from engine import modelfile
from engine.errors import InputError
from engine.modelfile import FilePath, ModelFile
from engine.progress import Progress
from engine.stress.alphabet import Alphabet
from engine.stress.clitics import CLITICS
from engine.stress.known import KnownWords
from engine.stress.method import StressMethod
from engine.stress.panel import Floats, Panel
from engine.stress.spelling import Entry, Stresses, compose, distinct_entries, written
from engine.stress.storage import open_panel, store_panel
from engine.stress.text import Piece, Sorter, Source, split
lazy from engine.stress.training import train  # which marking need not wait for

_KIND = "stress model"
_VERSION = 1

Fixes = Mapping[str, str]  # a stressed word for each plain one, both in lower case


@dataclass(frozen=True)
class Alternative:
    stressed: str
    stresses: Stresses
    probability: float


@dataclass(frozen=True)
class Explanation:
    word: str  # in the case it was given, without a stress
    alternatives: list[Alternative]  # likeliest first; none for a word with no syllable
    is_known: bool
    # What each letter adds to log2 of the first alternative's odds against the second.
    evidence: Floats | None


@dataclass(eq=False, repr=False)
class StressModel:
    """Make one with `train` or `load`. Any number of threads may use it at once."""

    panel: Panel
    trust: Floats  # the weight of each judge
    method: StressMethod
    known: KnownWords
    clitics: frozenset[str]
    about: dict[str, Any] = field(default_factory=dict)  # notes that are saved with it, as JSON

    def __post_init__(self) -> None:
        self._sorter = Sorter(self.panel.alphabet, self.clitics)

    @classmethod
    def train(
        cls,
        lexicon: Iterable[Entry | str],
        method: StressMethod | None = None,
        *,
        keep_words: bool = True,
        clitics: Iterable[str] = CLITICS,
        progress: Progress | None = None,
    ) -> Self:
        """Learn from stressed words. With `keep_words` they are later looked up, not guessed."""
        entries, method = distinct_entries(lexicon), method or StressMethod()
        alphabet = Alphabet.learn([entry.stressed for entry in entries])
        panel, trust = train(alphabet, entries, method, progress or Progress())
        kept = entries if keep_words else []
        codes = alphabet.codes([entry.stressed for entry in kept])
        known = KnownWords.of([entry.form for entry in kept], codes)
        return cls(panel, trust, method, known, frozenset(compose(c.lower()) for c in clitics))

    def mark(self, text: str, fixes: Fixes | None = None) -> str:
        """The text with its stresses marked. All else is kept, with its words' letters composed."""
        parts = split(text)
        settled, forms = self._sorter.sort(dict.fromkeys(parts[1::2]), fixes or {})
        stressed = {token: piece.stressed for token, piece in settled.items()}
        stressed.update(zip(forms, self._stress(forms)[0], strict=True))
        parts[1::2] = map(stressed.__getitem__, parts[1::2])
        return "".join(parts)

    def analyse(self, text: str, fixes: Fixes | None = None) -> list[Piece]:
        """The pieces that `mark` joins, each with its source and probability."""
        parts = split(text)
        pieces = self._pieces(parts[1::2], fixes or {})
        return [pieces[p] if i % 2 else Piece(p, p) for i, p in enumerate(parts) if p]

    def alternatives(self, words: Iterable[str]) -> dict[str, list[Alternative]]:
        """The ways to stress each word, likeliest first. Any accent that it has is ignored."""
        forms = {word: self._form(word) for word in words}
        rankings = self._rankings(list(forms.values()))
        return {
            word: self._alternatives(_in_case_of(word, form), ranking)
            for (word, form), ranking in zip(forms.items(), rankings, strict=True)
        }

    def explain(self, word: str) -> Explanation:
        """One word's alternatives, and what decided between the first two."""
        form = self._form(word)
        word, (ranking,) = _in_case_of(word, form), self._rankings([form])
        evidence = self._evidence(form, *list(ranking)[:2]) if len(ranking) > 1 else None
        is_known = bool(self.known.variants(form))
        return Explanation(word, self._alternatives(word, ranking), is_known, evidence)

    def save(self, path: FilePath, *, packed: bool = False) -> None:
        """A packed file is far smaller, and slower to open."""
        settings, sections = store_panel(self.panel, packed=packed)
        settings |= {
            "method": asdict(self.method),
            "trust": self.trust.tolist(),
            "clitics": sorted(self.clitics),
            "about": self.about,
        }
        sections |= {"known hashes": self.known.hashes.data, "known codes": self.known.codes.data}
        modelfile.save(path, _KIND, _VERSION, settings, sections)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return modelfile.load(path, _KIND, _VERSION, cls._open)

    @classmethod
    def _open(cls, file: ModelFile) -> Self:
        panel, settings = open_panel(file), file.settings
        hashes = np.frombuffer(file.section("known hashes"), np.uint64)
        codes = np.frombuffer(file.section("known codes"), np.uint64).reshape(hashes.shape)
        trust = np.array(settings["trust"], np.float64).reshape(len(panel))
        method, clitics = StressMethod(**settings["method"]), frozenset(settings["clitics"])
        return cls(panel, trust, method, KnownWords(hashes, codes), clitics, settings["about"])

    def _pieces(self, tokens: Iterable[str], fixes: Fixes) -> dict[str, Piece]:
        pieces, forms = self._sorter.sort(dict.fromkeys(tokens), fixes)
        for token, stressed, probability, is_known in zip(forms, *self._stress(forms), strict=True):
            if stressed == compose(token):  # it has no syllable
                pieces[token] = Piece(token, stressed)
            else:
                source = Source.KNOWN if is_known else Source.GUESSED
                pieces[token] = Piece(token, stressed, source, probability)
        return pieces

    def _stress(self, forms: dict[str, str]) -> tuple[list[str], list[float], list[bool]]:
        """Each token stressed, the probability of that, and whether the lexicon has its form."""
        words = list(forms.values())
        given = self.known.choices(words)
        codes, probabilities = self.panel.judge(words, given).best(self.trust)
        stresses = map(self.panel.alphabet.stresses, codes.tolist())
        stressed = list(map(written, map(compose, forms), stresses, strict=True))
        return stressed, probabilities.tolist(), (given[:, 0] > 0).tolist()

    def _form(self, word: str) -> str:
        if form := self._sorter.form(word):
            return form
        raise InputError(f"{word[:80]!r} is not a word in this model's alphabet.")

    def _rankings(self, forms: list[str]) -> Iterator[dict[int, float]]:
        """The code and probability of each form's stressings, likeliest first."""
        verdicts = self.panel.judge(forms, self.known.choices(forms))
        rows = verdicts.codes.tolist(), verdicts.probabilities(self.trust).tolist()
        for form, codes, probabilities in zip(forms, *rows, strict=True):
            odds = dict.fromkeys(self.known.variants(form), 0.0)  # it may have more than are judged
            odds |= {code: p for code, p in zip(codes, probabilities, strict=True) if code}
            yield dict(sorted(odds.items(), key=lambda item: -item[1]))

    def _alternatives(self, word: str, ranking: dict[int, float]) -> list[Alternative]:
        stressings = map(self.panel.alphabet.stresses, ranking)
        return [
            Alternative(written(word, stresses), stresses, probability)
            for stresses, probability in zip(stressings, ranking.values(), strict=True)
        ]

    def _evidence(self, form: str, first: int, second: int) -> Floats:
        trust = self.trust
        if self.method.is_published:  # one of its two steps decided between these
            places = [[at for at, _ in self.panel.alphabet.stresses(c)] for c in (first, second)]
            by_mark = places[0] == places[1]
            trust = trust * [coder.settings.typed == by_mark for coder in self.panel.coders]
        saved = self.panel.letter_bits(form, second) - self.panel.letter_bits(form, first)
        return np.asarray(trust @ saved)


def _in_case_of(word: str, form: str) -> str:
    letters = (letter for letter in compose(word) if letter.isalpha())
    return "".join(b.upper() if a.isupper() else b for a, b in zip(letters, form, strict=True))
