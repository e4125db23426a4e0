"""Testing a recipe on labelled mail, and explaining what it got wrong."""

import random
import string
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np

from engine import roc
from engine.errors import InputError, require
from engine.progress import Progress
from engine.spam import protocols
from engine.spam.classifier import Explanation
from engine.spam.message import Example, Label, Message
from engine.spam.recipe import Recipe
from engine.spam.verdicts import LEAST_HAM, Judgement, Verdict, judge

_NOISE = np.array([*map(ord, string.ascii_letters + string.digits + string.punctuation)])


@dataclass(frozen=True)
class Trial:
    """One evaluation's settings. Trials are independent, so a sweep is a list of them."""

    recipe: Recipe
    folds: Sequence[int] | None = None  # each message's fold; None for the online protocol
    noise: float = 0.0  # the chance that a character of the subject or body is replaced
    seed: int = 0


@dataclass(frozen=True)
class Evaluation:
    recipe: Recipe
    scores: Sequence[float]
    is_spam: Sequence[bool]
    novice: int = 0  # how many came before the filter had learned enough ham to call any spam

    def judgement(self, position: int, threshold: float | None = None) -> Judgement:
        return judge(self.recipe, self.scores[position], threshold, novice=position < self.novice)

    def area_above(self, seed: int = 0) -> roc.Estimate:
        """1 − AUC, as a fraction."""
        return roc.estimate(self.scores, self.is_spam, seed=seed)

    def verdicts(self, label: Label, threshold: float | None = None) -> dict[Verdict, int]:
        """How the messages of one class were judged."""
        own = (i for i, spam in enumerate(self.is_spam) if spam == (label is Label.SPAM))
        given = [self.judgement(i, threshold).verdict for i in own]
        return {verdict: given.count(verdict) for verdict in Verdict}

    def worst(self, label: Label, count: int = 10, threshold: float | None = None) -> list[int]:
        """The positions of the messages of one class that leaned furthest the wrong way."""
        sign, right = (1, Verdict.SPAM) if label is Label.SPAM else (-1, Verdict.HAM)
        wrong = [
            i
            for i, spam in enumerate(self.is_spam)
            if spam == (sign > 0) and self.judgement(i, threshold).verdict is not right
        ]
        return sorted(wrong, key=lambda i: sign * self.scores[i])[:count]

    def learning_curve(self, points: int = 40) -> list[tuple[int, float]]:
        """1 − AUC over the first n messages, for growing n."""
        ends = np.unique(np.linspace(0, len(self.scores), points + 1).round().astype(int))
        return [
            (int(end), roc.area_above(self.scores[:end], self.is_spam[:end]))
            for end in ends
            if 0 < sum(self.is_spam[:end]) < end
        ]


def evaluate(
    examples: Sequence[Example], trial: Trial, progress: Progress | None = None
) -> Evaluation:
    examples, progress = _prepared(examples, trial), progress or Progress()
    is_spam = [label is Label.SPAM for _, label in examples]
    if trial.folds is not None:
        scores = protocols.cross_validated(examples, trial.folds, trial.recipe, progress)
        return Evaluation(trial.recipe, scores, is_spam)
    scores = protocols.online(examples, trial.recipe, progress)
    novice = bisect_left(list(accumulate(not spam for spam in is_spam)), LEAST_HAM) + 1
    return Evaluation(trial.recipe, scores, is_spam, novice)


def score_fold(
    examples: Sequence[Example], trial: Trial, fold: int, progress: Progress
) -> list[float]:
    """The part of a cross-validation that scores one fold's messages."""
    assert trial.folds is not None
    return protocols.in_fold(_prepared(examples, trial), trial.folds, fold, trial.recipe, progress)


def explain_as_scored(
    examples: Sequence[Example], trial: Trial, position: int, progress: Progress | None = None
) -> Explanation:
    """One message's explanation from the filter that scored it, which is trained again."""
    examples = _prepared(examples, trial)
    known = examples[:position]
    if trial.folds is not None:
        known = protocols.outside_fold(examples, trial.folds, trial.folds[position])
    classifier = protocols.trained(known, trial.recipe, progress or Progress())
    return classifier.explain(examples[position][0])


def make_folds(examples: Sequence[Example], count: int = 10, seed: int = 0) -> list[int]:
    """Random folds with like shares of spam. Copies of a message stay in one fold."""
    require(count >= 2, "folds", "2 or more", count)
    distinct = list(dict(examples).items())
    random.Random(seed).shuffle(distinct)
    distinct.sort(key=lambda example: example[1])
    fold = {message: number % count for number, (message, _) in enumerate(distinct)}
    return [fold[message] for message, _ in examples]


def sweep(trial: Trial, setting: str, values: Iterable[Any]) -> list[Trial]:
    """A trial for each value of "noise" or of a recipe's field, such as "order" or "length"."""
    require(setting in ("noise", *Recipe._fields), "setting", "noise or part of a recipe", setting)
    if setting == "noise":
        return [replace(trial, noise=value) for value in values]
    recipes = (trial.recipe._replace(**{setting: value}) for value in values)
    return [replace(trial, recipe=recipe) for recipe in recipes]


def require_both_classes(examples: Sequence[Example]) -> None:
    if missing := set(Label) - {label for _, label in examples}:
        raise InputError(f"Testing needs both spam and ham, and there is no {min(missing)}.")


def _prepared(examples: Sequence[Example], trial: Trial) -> Sequence[Example]:
    trial.recipe.check()
    require(0 <= trial.noise <= 1, "noise", "from 0 to 1", trial.noise)
    require_both_classes(examples)
    if trial.folds is not None and (len(trial.folds) != len(examples) or len({*trial.folds}) < 2):
        raise InputError("Cross-validation needs two or more folds, and a fold for each message.")
    if not trial.noise:
        return examples
    generator = np.random.default_rng(trial.seed)
    return [(_distorted(message, trial.noise, generator), label) for message, label in examples]


def _distorted(message: Message, rate: float, generator: np.random.Generator) -> Message:
    """Thesis section 5.5.4. Line ends are spared, so that the header keeps its fields."""

    def distort(text: bytes) -> bytes:
        codes = np.frombuffer(text.decode().encode("utf-32-le"), "<u4").copy()
        hit = (generator.random(len(codes)) < rate) & (codes != ord("\n"))
        codes[hit] = generator.choice(_NOISE, hit.sum())
        return codes.tobytes().decode("utf-32-le").encode()

    header, subject = bytearray(message.header), message.place("subject")
    header[subject] = distort(message.header[subject])
    return Message(bytes(header), distort(message.body))
