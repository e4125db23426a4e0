"""The published preset for several labels: code-length differences with two cutoffs."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import ClassVar, Self

import numpy as np

from engine.categories.arrays import Flags, Floats, listed
from engine.categories.batches import batches_of
from engine.categories.calibration import Calibration, regress
from engine.categories.folds import deal_folds
from engine.categories.pairs import Pairs
from engine.categories.symbols import bits_of, character_sums, lengths_of, text_lengths, text_sums
from engine.modelfile import Bytes, ModelFile
from engine.models.batch import Batch
from engine.models.ppm import PPM
from engine.parallel import thread_map
from engine.presets import Preset
from engine.progress import Progress

NO_CUTOFF = -1e9
FEATURE_CUTOFFS = (NO_CUTOFF, -8.0, -7.0, -6.0, -5.0, -4.0)  # the range that the paper found
_EXPECTED_SLOPE = np.array([8.0])


@dataclass(frozen=True)
class Cutoffs:
    """A score is the bits per byte that the category's model saves over its complement's (Eq. 7),
    counting only bytes whose saving is above the feature cutoff. The category cutoff is the score
    that the calibration gives even odds."""

    preset: ClassVar[Preset] = Preset.PUBLISHED
    unit: ClassVar[str] = "bits per byte"

    pairs: Pairs
    feature_cutoffs: Floats
    adaptive: bool
    calibration: Calibration

    @classmethod
    def train(
        cls,
        texts: Sequence[str],
        truth: Flags,
        like: PPM,
        *,
        adaptive: bool,
        feature_cutoff: bool,
        seed: int,
        progress: Progress,
    ) -> Self:
        held = deal_folds(texts, truth, 3, seed) == 0
        pairs = Pairs.learn(list(compress(texts, ~held)), truth[~held], like, progress.part(0, 0.1))
        size, answers = truth.shape[1], truth[held]
        tried = np.tile(FEATURE_CUTOFFS if feature_cutoff else [NO_CUTOFF], (size, 1))
        found = _scores(
            pairs, list(compress(texts, held)), tried, adaptive, progress.part(0.1, 0.9)
        )
        features, cutoffs, margins = np.empty(size), np.empty(size), np.empty(answers.shape)
        for category, trials in enumerate(found):
            results = [best_cutoff(scores, answers[:, category]) for scores in trials]
            best = max(range(len(results)), key=lambda trial: results[trial][1])
            features[category], cutoffs[category] = tried[category, best], results[best][0]
            margins[:, category] = trials[best] - cutoffs[category]
        fit = regress(margins[..., None], answers, _EXPECTED_SLOPE, multi_label=True, offsets=False)
        slope = float(fit.weights[0])
        calibration = Calibration(True, slope, -slope * cutoffs, 0.5, False)
        pairs = Pairs.learn(texts, truth, like, progress.part(0.9, 1))
        return cls(pairs, features, adaptive, calibration)

    def scores(self, texts: Sequence[str], progress: Progress) -> Floats:
        cutoffs = self.feature_cutoffs[:, None]
        return _scores(self.pairs, texts, cutoffs, self.adaptive, progress)[:, 0].T

    def character_scores(self, texts: Sequence[str], category: int) -> list[Floats]:
        savings = _savings(self.pairs[category], batch := Batch(texts), self.adaptive)
        kept = savings * (savings > self.feature_cutoffs[category])
        return character_sums(kept / text_lengths(batch), batch)

    def contents(self) -> tuple[dict[str, object], dict[str, Bytes]]:
        settings = {"adaptive": self.adaptive, "feature_cutoffs": self.feature_cutoffs.tolist()}
        return settings, {f"ppm {n}": model.image() for n, model in enumerate(self.pairs.models)}

    @classmethod
    def from_file(cls, file: ModelFile, calibration: Calibration) -> Self:
        size = len(calibration.offsets)
        pairs = Pairs([PPM.from_image(file.section(f"ppm {n}")) for n in range(size + 1)])
        cutoffs = listed(file.settings["feature_cutoffs"], size)
        return cls(pairs, cutoffs, bool(file.settings["adaptive"]), calibration)


def best_cutoff(scores: Floats, relevant: Flags) -> tuple[float, float]:
    """The cutoff with the best mean of precision and recall, and that mean.

    With no relevant text to go by, the cutoff is where the two models do equally well.
    """
    if not relevant.any():
        return 0, 0
    order = np.argsort(-scores)
    ranked, hits = scores[order], relevant[order].cumsum()
    means = (hits / np.arange(1, len(hits) + 1) + hits / hits[-1]) / 2
    below = np.append(ranked[1:], ranked[-1] - 1e-6)
    best = np.argmax(np.where(ranked > below, means, -1))  # no cutoff parts equal scores
    return float(ranked[best] + below[best]) / 2, float(means[best])


def _savings(pair: tuple[PPM, PPM], batch: Batch, adaptive: bool) -> Floats:
    own, complement = bits_of(pair, batch, adaptive=adaptive)
    return np.asarray(complement - own)


def _scores(
    pairs: Pairs, texts: Sequence[str], cutoffs: Floats, adaptive: bool, progress: Progress
) -> Floats:
    """Indexed by category, feature cutoff and text."""
    batches = [(span, Batch(texts[span])) for span in batches_of(texts, sys.maxsize)]
    scores = np.empty((*cutoffs.shape, len(texts)))

    def score(category: int) -> None:
        pair = pairs[category]
        for span, batch in batches:
            progress.report("Scoring documents", category / len(cutoffs))
            savings = _savings(pair, batch, adaptive)
            kept = savings * (savings > cutoffs[category][:, None])
            scores[category, :, span] = text_sums(kept, batch) / lengths_of(batch).clip(min=1)

    thread_map(score, range(len(cutoffs)))
    return scores
