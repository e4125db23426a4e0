"""Everything that a filter's file holds."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine import modelfile
from engine.modelfile import Bytes, FilePath, ModelFile, Section
from engine.models.ppm import PPM
from engine.spam.classifier import Classifier
from engine.spam.message import Label, Message
from engine.spam.recipe import Recipe
from engine.spam.regression import Regression
from engine.spam.verdicts import LEAST_HAM, Judgement, judge
lazy from engine.spam import packing  # needs numpy

KIND, VERSION = "spam filter", 1


class Learned(NamedTuple):
    ham: int = 0
    spam: int = 0


class State(NamedTuple):
    recipe: Recipe
    ham: PPM
    spam: PPM
    regression: Regression | None
    learned: Learned
    threshold: float | None = None  # None for the recipe's own
    log: str = ""  # names the log of taught messages that this was made from, if any
    revision: str = ""  # names what that log held

    @staticmethod
    def empty(recipe: Recipe) -> State:
        recipe.check()
        model = recipe.new_model()
        if not isinstance(model, PPM):
            raise ValueError("a filter must be able to forget exactly, which takes PPM")
        return State(
            recipe, model, model.empty(), Regression() if recipe.fused else None, Learned()
        )

    @staticmethod
    def load(path: FilePath) -> State:
        return modelfile.load(path, KIND, VERSION, _build)

    @property
    def classifier(self) -> Classifier:
        return Classifier(self.recipe, self.ham, self.spam, self.regression)

    def judge(self, score: float) -> Judgement:
        return judge(self.recipe, score, self.threshold, novice=self.learned.ham < LEAST_HAM)

    def judgements(self, messages: Sequence[Message]) -> list[Judgement]:
        return [self.judge(score) for score in self.classifier.scores(messages)]

    def save(self, path: FilePath) -> None:
        ham, spam = self.ham.image_parts(), self.spam.image_parts()
        weights = self.regression.weights if self.regression else b""
        self.write(path, {"ham": ham, "spam": spam, "weights": weights}, packed=False)

    def write(self, path: FilePath, sections: Mapping[str, Section], *, packed: bool) -> None:
        settings = {
            "recipe": self.recipe._asdict(),
            "learned": self.learned,
            "threshold": self.threshold,
            "log": self.log,
            "revision": self.revision,
            "packed": packed,
        }
        modelfile.save(path, KIND, VERSION, settings, sections)


def _build(file: ModelFile) -> State:
    settings = file.settings
    recipe, learned = Recipe(**settings["recipe"]), Learned(*map(int, settings["learned"]))
    threshold = None if settings["threshold"] is None else float(settings["threshold"])
    if min(learned) < 0 or max(learned) > 2**53 or math.isnan(threshold or 0):
        raise ValueError
    empty = State.empty(recipe._replace(fused=False))
    read_counts: Callable[[Bytes], PPM] = PPM.from_image
    weights = file.section("weights")
    if settings["packed"]:
        read_counts, weights = packing.counts_reader(empty.ham), packing.unpack_weights(weights)
    ham, spam = (read_counts(file.section(label)) for label in Label)
    if not ham.alphabet_size == spam.alphabet_size == 256:
        raise ValueError
    regression = Regression(weights) if recipe.fused else None
    names = str(settings["log"]), str(settings["revision"])
    return State(recipe, ham, spam, regression, learned, threshold, *names)
