"""The judges of a stress model, and what they make of words."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from engine._native import call, create, lib, struct
from engine.models.ppm import PPM
from engine.parallel import thread_map
from engine.stress.alphabet import Alphabet, Codes

CHOICES: int = lib.STRESS_CHOICES
STAGES: int = lib.STRESS_STAGES
_BATCH = 2048  # words

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class CoderSettings:
    backward: bool
    switching: bool = True
    typed: bool = True
    discount: float = 0.0


@dataclass(frozen=True)
class Coder:
    settings: CoderSettings
    stages: Sequence[PPM]  # for the letters before the first stress, the second, and the rest


@dataclass(frozen=True)
class Network:
    templates: NDArray[np.uint64]
    units: int
    weights: NDArray[np.float32]


def quantise(weights: NDArray[np.float32]) -> tuple[NDArray[np.int8], float]:
    """The weights as multiples of a step, as they are stored."""
    step = float(np.abs(weights).max()) / 127 or 1.0
    return np.rint(weights / step).astype(np.int8), step


@dataclass(frozen=True)
class Verdicts:
    """A row of `CHOICES` for each word, padded with the code 0."""

    codes: Codes
    bits: NDArray[np.float32]  # what each judge charges for each choice

    def probabilities(self, trust: Floats) -> Floats:
        """Proportional to 2 to the power of minus the weighted bits."""
        totals = np.where(self.codes > 0, np.einsum("wcj,j->wc", self.bits, trust), 1e30)
        odds = np.exp2(totals.min(axis=1, keepdims=True) - totals)
        probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
        return probabilities

    def best(self, trust: Floats) -> tuple[Codes, Floats]:
        """Each word's likeliest choice, and its probability."""
        probabilities = self.probabilities(trust)
        first = probabilities.argmax(axis=1)
        return self.codes[np.arange(len(first)), first], probabilities.max(axis=1)


class Panel:
    def __init__(
        self, alphabet: Alphabet, networks: Sequence[Network], coders: Sequence[Coder]
    ) -> None:
        self.alphabet, self.networks, self.coders = alphabet, networks, coders
        self._tables = alphabet.tables
        self.handle = create(
            "stress_create", *self._tables, len(alphabet.marks), free="stress_free"
        )
        for network in networks:
            templates, weights = network.templates, network.weights
            sizes = len(templates), network.units
            call("stress_add_network", self.handle, templates, *sizes, weights, len(weights))
        for coder in coders:
            settings = struct("StressCoderSettings", **asdict(coder.settings))
            call("stress_add_coder", self.handle, settings, *(ppm.handle for ppm in coder.stages))

    def __len__(self) -> int:
        return len(self.networks) + len(self.coders)

    def judge(self, forms: Sequence[str], given: Codes | None = None) -> Verdicts:
        """Judge the `given` choices of each word or, where it has none, the best to be found."""
        codes = np.zeros((len(forms), CHOICES), np.uint64) if given is None else given.copy()
        bits = np.empty((len(forms), CHOICES, len(self)), np.float32)

        def judge_batch(start: int) -> None:
            words = self.alphabet.encode(forms[start : start + _BATCH])
            batch = words.letters, words.ends, len(words)
            call("stress_judge", self.handle, *batch, codes[start:], bits[start:])

        if len(forms) > _BATCH:
            thread_map(judge_batch, range(0, len(forms), _BATCH))
        elif forms:
            judge_batch(0)
        return Verdicts(codes, bits)

    def letter_bits(self, form: str, code: int) -> Floats:
        """What each judge (a row) charges for each letter."""
        bits = np.empty((len(self), len(form)))
        letters, stressing = self.alphabet.encode([form]).letters, np.array([code], np.uint64)
        call("stress_explain", self.handle, letters, len(form), stressing, bits)
        return bits

    def syllables(self, forms: Sequence[str]) -> NDArray[np.bool_]:
        """Whether each letter of the words, end to end, is the nucleus of a syllable."""
        words = self.alphabet.encode(forms)
        flags = np.empty(len(words.letters), np.bool_)
        call("stress_syllables", self.handle, words.letters, words.ends, len(words), flags)
        return flags
