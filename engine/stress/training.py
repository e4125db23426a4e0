"""Trains the judges on a lexicon, and finds how far to trust each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from engine._native import call, struct
from engine.models.ppm import PPM
from engine.parallel import thread_map
from engine.progress import Progress
from engine.stress import features
from engine.stress.alphabet import Alphabet, Codes, Words
from engine.stress.method import DIRECTIONS, StressMethod
from engine.stress.panel import (
    STAGES,
    Coder,
    CoderSettings,
    Floats,
    Network,
    Panel,
    Verdicts,
    quantise,
)
from engine.stress.spelling import Entry

_DISCOUNT = 0.9
_STEM_LETTERS = 4
_STEPS_AT_ONCE = 10_000
_MOST_HELD_OUT = 30_000  # words; plenty to fit a handful of weights


@dataclass(frozen=True)
class Recipe:
    """How one network is made."""

    templates: Callable[[], list[features.Template]]
    units: int
    weights_per_word: int
    most_weights: int
    passes: int
    most_steps: int
    rate: float
    dropout: float
    evenness: float  # from 0, where all words are met equally often, to 1, where all lemmas are


RECIPES = [  # the slowest last
    Recipe(features.coarse, 0, 1, 2**17, 5, 300_000, 0.01, 0.0, 0.5),
    Recipe(features.wide, 0, 32, 2**24, 10, 2_000_000, 0.007, 0.4, 0.5),
    Recipe(features.narrow, 64, 16, 2**20, 30, 2_500_000, 0.007, 0.5, 0.5),
]


@dataclass(frozen=True)
class _Examples:
    words: Words
    answers: Codes
    lemmas: NDArray[np.uint32]  # in order


def family(entry: Entry) -> str:
    """The lemma or, for want of one, the first letters, which most forms of a word share."""
    return entry.lemma or entry.form[:_STEM_LETTERS]


def train(
    alphabet: Alphabet, entries: Sequence[Entry], method: StressMethod, progress: Progress
) -> tuple[Panel, Floats]:
    """The judges, and the weight of each, which is fitted on lemmas kept from a trial panel."""
    # Fifths of the hash are independent of the thirds that make the folds of an evaluation.
    is_held = [crc32(family(entry).encode()) % 5 == 0 for entry in entries]
    held = [entry for entry, flag in zip(entries, is_held, strict=True) if flag]
    rest = [entry for entry, flag in zip(entries, is_held, strict=True) if not flag]
    trial = train_panel(alphabet, rest, method, progress.part(0, 0.45))
    held = held[:: 1 + len(held) // _MOST_HELD_OUT]
    verdicts = trial.judge([entry.form for entry in held])
    trust = fit_trust(verdicts, alphabet.codes([entry.stressed for entry in held]), method)
    return train_panel(alphabet, entries, method, progress.part(0.45, 1)), trust


def train_panel(
    alphabet: Alphabet, entries: Sequence[Entry], method: StressMethod, progress: Progress
) -> Panel:
    recipes = [] if method.is_published else RECIPES
    generators = np.random.default_rng(method.seed).spawn(len(recipes))
    networks = list(
        map(partial(_network, alphabet, len(entries)), recipes, generators, strict=True)
    )
    panel = Panel(alphabet, networks, _coders(alphabet, method))
    if not entries:
        return panel
    examples = _examples(alphabet, entries)
    tasks = [
        partial(_teach_network, panel, index, examples, recipe, generators[index])
        for index, recipe in reversed(list(enumerate(recipes)))
    ]
    tasks += [partial(_teach_coder, panel, index, examples) for index in range(len(panel.coders))]
    silent = Progress()  # the first task is the longest, so it speaks for all
    silent.stop_flag = progress.stop_flag
    thread_map(lambda task: task(progress if task is tasks[0] else silent), tasks)
    return panel


def fit_trust(verdicts: Verdicts, answers: Codes, method: StressMethod) -> Floats:
    """The weights under which the answers are likeliest, which calibrates the probabilities.

    The thesis weighs its models equally, so there only their common weight is fitted.
    """
    judges = verdicts.bits.shape[2]
    basis = np.ones((judges, 1)) if method.is_published else np.eye(judges)
    is_answer = verdicts.codes == answers[:, None]
    found = is_answer.any(axis=1)
    verdicts, is_answer = Verdicts(verdicts.codes[found], verdicts.bits[found]), is_answer[found]
    bits = verdicts.bits @ basis * np.log(2)
    prior, stiffness = np.full(basis.shape[1], 1 / judges), 20.0  # for lexicons with few lemmas
    weights = prior / 4
    for _ in range(20):  # Newton's method, which from small weights does not overshoot
        probabilities = verdicts.probabilities(basis @ weights)
        excess = bits - np.einsum("wc,wcj->wj", probabilities, bits)[:, None]
        gradient = excess[is_answer].sum(axis=0) + stiffness * (weights - prior)
        curvature = np.einsum("wc,wcj,wck", probabilities, excess, excess)
        step = np.linalg.solve(curvature + stiffness * np.eye(len(prior)), gradient)
        weights = weights - step.clip(-0.1, 0.1)
    trust: Floats = basis @ (weights.clip(0.001) if method.is_published else weights)
    return trust


def _examples(alphabet: Alphabet, entries: Sequence[Entry]) -> _Examples:
    entries = sorted(entries, key=lambda entry: (family(entry), entry.stressed))
    numbers: dict[str, int] = {}
    lemmas = [numbers.setdefault(family(entry), len(numbers)) for entry in entries]
    return _Examples(
        alphabet.encode([entry.form for entry in entries]),
        alphabet.codes([entry.stressed for entry in entries]),
        np.array(lemmas, np.uint32),
    )


def _coders(alphabet: Alphabet, method: StressMethod) -> list[Coder]:
    def coder(order: int, settings: CoderSettings) -> Coder:
        return Coder(
            settings, [PPM(order=order, alphabet_size=alphabet.size) for _ in range(STAGES)]
        )

    order, directions = method.longest_context, DIRECTIONS[method.direction]
    if method.is_published:
        steps = [False, True][: len(alphabet.marks)]  # a single mark leaves no type to choose
        return [
            coder(order, CoderSettings(backward, method.switching, typed))
            for typed in steps
            for backward in directions
        ]
    coders = []
    if False in directions:  # one model, so that a root counts the same after a stressed prefix
        coders += [coder(order, CoderSettings(False, False, True, _DISCOUNT))]
    if True in directions:  # endings say most, and a second, shorter view of them helps
        settings = CoderSettings(True, method.switching, True, _DISCOUNT)
        coders += [coder(order, settings), coder(max(order - 2, 0), settings)]
    return coders


def _network(
    alphabet: Alphabet, words: int, recipe: Recipe, random: np.random.Generator
) -> Network:
    outputs = 2 * (len(alphabet.marks) + 1) * recipe.units
    table = min(max(recipe.weights_per_word * words, 2**17), recipe.most_weights)
    weights = np.zeros(table + outputs, np.float32)
    if recipe.units:
        weights[:table] = random.normal(0, 0.02, table)
        weights[table:] = random.normal(0, 0.1, outputs)
    return Network(features.as_array(recipe.templates()), recipe.units, weights)


def _teach_coder(panel: Panel, index: int, examples: _Examples, progress: Progress) -> None:
    progress.report("Counting letters", 0)
    words = examples.words
    batch = words.letters, words.ends, examples.answers, examples.lemmas, len(words)
    call("stress_train_coder", panel.handle, index, *batch, progress.stop_flag)


def _teach_network(
    panel: Panel,
    index: int,
    examples: _Examples,
    recipe: Recipe,
    random: np.random.Generator,
    progress: Progress,
) -> None:
    words = examples.words
    steps = min(recipe.passes * max(len(words), 500), recipe.most_steps)
    shares = (np.bincount(examples.lemmas)[examples.lemmas] ** -recipe.evenness).cumsum()
    order = shares.searchsorted(np.linspace(0, shares[-1], steps, endpoint=False)).astype(np.uint32)
    random.shuffle(order)
    for start in range(0, steps, _STEPS_AT_ONCE):
        progress.report("Learning from the words", start / steps)
        rate, seed = recipe.rate * (1 - start / steps), int(random.integers(2**63))
        lesson = struct("StressLesson", rate=rate, dropout=recipe.dropout, seed=seed)
        part = order[start : start + _STEPS_AT_ONCE]
        batch = words.letters, words.ends, examples.answers, part, len(part)
        call("stress_train_network", panel.handle, index, *batch, lesson)
    weights = panel.networks[index].weights
    levels, step = quantise(weights)
    weights[:] = levels * np.float32(step)  # so that saving the model does not change it
