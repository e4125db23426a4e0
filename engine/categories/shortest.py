"""The published preset for one label: the category whose model gives the shortest code wins."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import ClassVar, Self

import numpy as np

from engine.categories.arrays import Flags, Floats
from engine.categories.batches import map_batches
from engine.categories.calibration import Calibration, regress
from engine.categories.folds import deal_folds
from engine.categories.pairs import learn_groups
from engine.categories.symbols import bits_of, character_sums, lengths_of, text_lengths
from engine.modelfile import Bytes, ModelFile
from engine.models.batch import Batch
from engine.models.ppm import PPM, Panel
from engine.presets import Preset
from engine.progress import Progress

_TEXTS_TO_CALIBRATE = 500
_EXPECTED_SLOPE = np.array([8.0])


@dataclass(frozen=True)
class ShortestCode:
    """A score is the bits per byte that the category's model saves over the mean of all."""

    preset: ClassVar[Preset] = Preset.PUBLISHED
    unit: ClassVar[str] = "bits per byte"

    models: Sequence[PPM]
    adaptive: bool
    calibration: Calibration  # one slope for all categories, so it never changes the winner

    @classmethod
    def train(
        cls,
        texts: Sequence[str],
        truth: Flags,
        like: PPM,
        *,
        adaptive: bool,
        seed: int,
        progress: Progress,
    ) -> Self:
        held = deal_folds(texts, truth, max(3, len(texts) // _TEXTS_TO_CALIBRATE), seed) == 0
        models = learn_groups(texts, list(truth.T & ~held), like, progress.part(0, 0.7))
        scores = _scores(models, list(compress(texts, held)), adaptive, progress.part(0.7, 1))
        parts = scores[..., None]
        fit = regress(parts, truth[held], _EXPECTED_SLOPE, multi_label=False, offsets=False)
        for model, members in zip(models, truth.T & held, strict=True):
            model.learn_many(compress(texts, members), progress=progress)
        return cls(
            models, adaptive, Calibration(False, float(fit.weights[0]), fit.offsets, 0, True)
        )

    def scores(self, texts: Sequence[str], progress: Progress) -> Floats:
        return _scores(self.models, texts, self.adaptive, progress)

    def character_scores(self, texts: Sequence[str], category: int) -> list[Floats]:
        bits = bits_of(self.models, batch := Batch(texts), adaptive=self.adaptive)
        return character_sums((bits.mean(axis=0) - bits[category]) / text_lengths(batch), batch)

    def contents(self) -> tuple[dict[str, object], dict[str, Bytes]]:
        sections: dict[str, Bytes] = {f"ppm {n}": m.image() for n, m in enumerate(self.models)}
        return {"adaptive": self.adaptive}, sections

    @classmethod
    def from_file(cls, file: ModelFile, calibration: Calibration) -> Self:
        models = [PPM.from_image(file.section(f"ppm {n}")) for n in range(len(calibration.offsets))]
        return cls(models, bool(file.settings["adaptive"]), calibration)


def _scores(
    models: Sequence[PPM], texts: Sequence[str], adaptive: bool, progress: Progress
) -> Floats:
    panel = Panel(models)

    def score(some: Sequence[str]) -> Floats:
        batch = Batch(some)
        totals = panel.code_lengths(batch, adaptive=adaptive, progress=progress)
        rates = np.reshape(totals, (len(some), len(models))) / lengths_of(batch).clip(1)[:, None]
        return np.asarray(rates.mean(axis=1, keepdims=True) - rates)

    return map_batches(score, texts, sys.maxsize, progress)
