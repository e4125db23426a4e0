"""The default preset: the linear model and PPM, weighed by how they do on held-out texts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import ClassVar, Self

import numpy as np

from engine.categories.arrays import Flags, Floats, listed, stored
from engine.categories.batches import map_batches
from engine.categories.calibration import Calibration, Regression, regress
from engine.categories.features import MOST_FEATURES, Rows, Vocabulary, featurise
from engine.categories.folds import deal_folds
from engine.categories.linear import LinearModel, fit_linear
from engine.categories.openings import ORDERS, Openings
from engine.modelfile import Bytes, ModelFile
from engine.models.ppm import PPM
from engine.presets import Preset
from engine.progress import Progress

_FOLDS = 5
_TEXTS_TO_VALIDATE = 3000  # no more folds are held out than it takes to get these,
_VALIDATION_WORK = 2_000_000_000  # or than fit in this many values times categories
_MOST_WEIGHTS = 1 << 26  # features times categories
_EXPECTED_WEIGHTS = np.array([4.0, 0.5, 2.0])  # the linear model's, then each order's
_LEAST_GAIN = 0.01  # the share of the validation loss that PPM must save to be kept
_ENOUGH_TO_JUDGE = 200  # held-out texts
# Precision and recall together peak below even odds: anywhere from 0.2 to 0.4 on random folds, and
# at the low end of that on texts from another period, whose margins are smaller.
_THRESHOLD = 0.25


@dataclass(frozen=True)
class Stacked:
    """A score is the evidence of the text in bits: log-odds, less those of an empty text."""

    preset: ClassVar[Preset] = Preset.DEFAULT
    unit: ClassVar[str] = "bits"

    vocabulary: Vocabulary
    linear: LinearModel
    openings: Openings | None  # None where validation found it not worth its time
    weights: Floats  # bits for each unit of the linear margin, then of each order's evidence
    calibration: Calibration
    alone: Stacked | None = None  # the same without PPM, for comparison; it is not stored

    @classmethod
    def train(
        cls, texts: Sequence[str], truth: Flags, multi_label: bool, seed: int, progress: Progress
    ) -> Self:
        size = truth.shape[1]
        most = min(MOST_FEATURES, _MOST_WEIGHTS // size)
        vocabulary, rows = featurise(texts, most_features=most, progress=progress.part(0, 0.25))
        held_out = _held_out(texts, truth, len(rows.values) * max(size, 8), seed)
        linear, margins = _cross_fit(rows, truth, held_out, seed, progress.part(0.25, 0.8))
        del rows
        reach = Openings.affordable_reach(texts, size)

        def part(kept: Flags) -> tuple[list[str], Flags]:
            return list(compress(texts, kept)), truth[kept]

        openings = Openings.empty(size, reach, multi_label)
        parts, held = [np.empty((0, size, 1 + len(ORDERS)))], np.ones(len(texts), np.bool_)
        for number, (held, margin) in enumerate(zip(held_out, margins, strict=True)):
            step = progress.part(*0.8 + 0.15 * np.array([number, number + 1]) / len(held_out))
            openings = Openings.empty(size, reach, multi_label)
            openings.learn(*part(~held), step)
            parts.append(np.dstack([margin, openings.evidence(part(held)[0], step)]))
        answers = np.concatenate([truth[:0], *(truth[held] for held in held_out)])
        validation = _Validation(np.concatenate(parts), answers, multi_label, truth.any(1).all())
        progress.report("Calibrating", 0.95)
        single, both = validation.regress(1), validation.regress(1 + len(ORDERS))
        alone = cls(vocabulary, linear, None, *validation.calibrate(single, linear))
        if len(answers) >= _ENOUGH_TO_JUDGE and both.loss > (1 - _LEAST_GAIN) * single.loss:
            return alone
        openings.learn(*part(held), progress)  # all that the last fold's models lack
        return cls(vocabulary, linear, openings, *validation.calibrate(both, linear), alone)

    @classmethod
    def of_linear(
        cls, vocabulary: Vocabulary, linear: LinearModel, margins: Floats, truth: Flags
    ) -> Self:
        """A single-label method from a linear model fitted elsewhere.

        `margins` and `truth` are those of texts that it did not learn, of which there may be none.
        They fit one slope for all categories, which cannot change the winner.
        """
        validation = _Validation(margins[..., None], truth, False, True)
        fit = validation.regress(1, offsets=False)
        return cls(vocabulary, linear, None, *validation.calibrate(fit, linear))

    def scores(self, texts: Sequence[str], progress: Progress) -> Floats:
        def score(some: Sequence[str]) -> Floats:
            margins = self.linear.margins(self.vocabulary.rows(some)) - self.linear.bias
            return np.asarray(self.weights[0] * margins)

        quick = 0.1 if self.openings else 1  # the linear model's part of the time
        scores = map_batches(score, texts, self.vocabulary.reach, progress.part(0, quick))
        if self.openings:
            scores += self.openings.evidence(texts, progress.part(quick, 1)) @ self.weights[1:]
        return scores

    def character_scores(self, texts: Sequence[str], category: int) -> list[Floats]:
        def linear(text: str) -> Floats:
            row = self.vocabulary.rows([text])
            amounts = self.weights[0] * self.linear.contributions(row, category)
            return self.vocabulary.spread(text, row.columns, amounts)

        scores = list(map(linear, texts))
        if self.openings:
            evidence = self.openings.character_evidence(texts, category, self.weights[1:])
            return list(map(_overlaid, scores, evidence, strict=True))
        return scores

    def contents(self) -> tuple[dict[str, object], dict[str, Bytes]]:
        settings: dict[str, object] = {
            "reach": self.vocabulary.reach,
            "opening": self.openings and self.openings.reach,
            "weights": self.weights.tolist(),
        }
        arrays = {"keys": self.vocabulary.keys, "idf": self.vocabulary.idf} | vars(self.linear)
        sections: dict[str, Bytes] = {name: array.ravel().data for name, array in arrays.items()}
        for n, model in enumerate(self.openings.models if self.openings else ()):
            sections[f"ppm 1 {n}"] = model.image()
        return settings, sections

    @classmethod
    def from_file(cls, file: ModelFile, calibration: Calibration) -> Self:
        size, keys = len(calibration.offsets), stored(file, "keys", np.uint32, -1)
        idf = stored(file, "idf", np.float32, len(keys))
        linear = LinearModel(
            stored(file, "codes", np.int8, len(keys), 2, size),
            stored(file, "scale", np.float32, size),
            stored(file, "bias", np.float32, size),
        )
        opening, openings = file.settings["opening"], None
        weights = listed(file.settings["weights"], 1 + len(ORDERS) if opening else 1)
        if opening:  # version 1 also has "ppm 0" sections, whose counts are all in these
            numbers = range(size + calibration.multi_label)
            models = [PPM.from_image(file.section(f"ppm 1 {n}")) for n in numbers]
            openings = Openings(models, size, max(1, int(opening)))
        vocabulary = Vocabulary(keys, idf, max(1, int(file.settings["reach"])))
        return cls(vocabulary, linear, openings, weights, calibration)


def _overlaid(*parts: Floats) -> Floats:
    """The sum of two arrays that start together."""
    shorter, longer = sorted(parts, key=len)
    longer[: len(shorter)] += shorter
    return longer


def _held_out(texts: Sequence[str], truth: Flags, work: int, seed: int) -> list[Flags]:
    fold = deal_folds(texts, truth, _FOLDS, seed)
    needed = math.ceil(_FOLDS * _TEXTS_TO_VALIDATE / len(texts))
    count = min(_FOLDS, needed, max(1, _VALIDATION_WORK // (1 + work)))
    return [fold == number for number in range(count) if number in fold]


def _cross_fit(
    rows: Rows, truth: Flags, held_out: list[Flags], seed: int, progress: Progress
) -> tuple[LinearModel, list[Floats]]:
    """The model of all rows, and each held-out part's margins under a model of the other rows."""
    learned = [np.ones(len(rows), np.bool_), *(~held for held in held_out)]
    problems = [(np.flatnonzero(kept), truth[kept]) for kept in learned]
    whole, *partial = fit_linear(rows, problems, seed, progress)
    pairs = zip(partial, held_out, strict=True)
    return whole, [model.margins(rows, np.flatnonzero(held)) for model, held in pairs]


@dataclass(frozen=True)
class _Validation:
    parts: Floats  # indexed by held-out text, category and part
    truth: Flags
    multi_label: bool
    all_labelled: bool | np.bool_

    def regress(self, count: int, *, offsets: bool = True) -> Regression:
        """On the first `count` parts."""
        parts, expected = self.parts[..., :count], _EXPECTED_WEIGHTS[:count]
        return regress(parts, self.truth, expected, multi_label=self.multi_label, offsets=offsets)

    def calibrate(self, fit: Regression, linear: LinearModel) -> tuple[Floats, Calibration]:
        """Weights in bits, and their calibration. The SVMs' biases move into its offsets."""
        offsets = fit.offsets + fit.weights[0] * linear.bias
        return fit.weights / math.log(2), Calibration(
            self.multi_label, math.log(2), offsets, _THRESHOLD, bool(self.all_labelled)
        )
