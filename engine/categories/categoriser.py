"""A trained categoriser of either preset: it predicts, explains, and is saved and loaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self
from unicodedata import normalize

import numpy as np
import regex

from engine import VERSION, modelfile
from engine.categories.arrays import Flags, Floats
from engine.categories.calibration import Calibration
from engine.categories.cutoffs import Cutoffs
from engine.categories.settings import Settings
from engine.categories.shortest import ShortestCode
from engine.categories.stacked import Stacked
from engine.errors import InputError, require
from engine.modelfile import FilePath, ModelFile
from engine.presets import Preset
from engine.progress import Progress

MOST_CATEGORIES = 1000
_KIND, _VERSION = "categoriser", 2

Method = Stacked | Cutoffs | ShortestCode


@dataclass(frozen=True)
class Predictions:
    """Each has a line for each text and a column for each category."""

    log_odds: Floats  # these still rank texts whose probabilities have rounded to 1
    probabilities: Floats
    given: Flags


@dataclass(frozen=True)
class Ranked:
    category: str
    probability: float
    given: bool
    score: float  # what the text's characters add up to, in the explanation's unit


@dataclass(frozen=True)
class Explanation:
    ranking: tuple[Ranked, ...]  # every category, likeliest first
    shown: Ranked  # the category that `characters` is about
    characters: Floats  # one for each code point, NaN past what was read; the sum is shown.score
    unit: str


@dataclass(frozen=True)
class Categoriser:
    """It never changes, so threads may share it."""

    categories: tuple[str, ...]
    method: Method

    @classmethod
    def train(
        cls,
        texts: Sequence[str],
        truth: Flags,
        categories: Sequence[str],
        *,
        multi_label: bool,
        settings: Settings | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """`truth` says for each text and category whether the text is in it."""
        _check(truth, len(texts), len(categories), multi_label)
        given = ([canonical(text) for text in texts], truth, multi_label)
        return cls(
            tuple(categories), _train(*given, settings or Settings(), progress or Progress())
        )

    @property
    def multi_label(self) -> bool:
        return self.method.calibration.multi_label

    @property
    def preset(self) -> Preset:
        return self.method.preset

    def predict(self, texts: Sequence[str], progress: Progress | None = None) -> Predictions:
        require(not isinstance(texts, str), "texts", "a list of texts", "a single text")
        scores = self.method.scores([canonical(text) for text in texts], progress or Progress())
        return self._predictions(scores)

    def explain(self, text: str, category: str | None = None) -> Explanation:
        """Rank the categories, and score each character for one: the likeliest unless named."""
        require(category in (None, *self.categories), "category", "one of the model's", category)
        read = canonical(text)
        scores = self.method.scores([read], Progress())
        found = self._predictions(scores)
        columns = found.probabilities[0].tolist(), found.given[0].tolist(), scores[0].tolist()
        every = list(map(Ranked, self.categories, *columns, strict=True))
        order = np.argsort(-found.log_odds[0], kind="stable").tolist()
        shown = order[0] if category is None else self.categories.index(category)
        characters = np.full(len(read), np.nan)
        [scored] = self.method.character_scores([read], shown)
        characters[: len(scored)] = scored
        if read != text:
            characters = _onto_original(characters, text)
        ranking = tuple(every[number] for number in order)
        return Explanation(ranking, every[shown], characters, self.method.unit)

    def save(self, path: FilePath) -> None:
        settings, sections = self.method.contents()
        settings |= {
            "engine": VERSION,
            "preset": self.preset,
            "categories": self.categories,
            "calibration": self.method.calibration.settings(),
        }
        modelfile.save(path, _KIND, _VERSION, settings, sections)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return modelfile.load(path, _KIND, _VERSION, cls._from_file)

    @classmethod
    def _from_file(cls, file: ModelFile) -> Self:
        categories = tuple(map(str, file.settings["categories"]))
        require(0 < len(categories) <= MOST_CATEGORIES, "categories", "a short list", "another")
        calibration = Calibration.from_settings(file.settings["calibration"], len(categories))
        published: type[Method] = Cutoffs if calibration.multi_label else ShortestCode
        kind = Stacked if Preset(file.settings["preset"]) is Preset.DEFAULT else published
        return cls(categories, kind.from_file(file, calibration))

    def _predictions(self, scores: Floats) -> Predictions:
        by = self.method.calibration
        return Predictions(by.log_odds(scores), by.probabilities(scores), by.decide(scores))


def canonical(text: str) -> str:
    """The same however the text's accents are composed and its lines ended."""
    return normalize("NFC", text.replace("\r\n", "\n"))


def _onto_original(scores: Floats, text: str) -> Floats:
    """Scores of `canonical(text)` as scores of `text`, shared evenly within each grapheme."""
    graphemes = regex.findall(r"\X", text)
    lengths = {grapheme: len(canonical(grapheme)) for grapheme in set(graphemes)}
    before = np.fromiter(map(len, graphemes), np.int64)
    after = np.fromiter(map(lengths.get, graphemes), np.int64)
    starts = (after.cumsum() - after).clip(max=len(scores) - 1)
    sums = np.add.reduceat(np.nan_to_num(scores), starts)
    return np.repeat(np.where(np.isnan(scores[starts]), np.nan, sums / before), before)


def _check(truth: Flags, texts: int, categories: int, multi_label: bool) -> None:
    shape = (texts, categories)
    require(truth.shape == shape, "labels", f"of the shape {shape}", truth.shape)
    if categories > MOST_CATEGORIES:
        raise InputError(f"There are {categories:,} categories; the most is {MOST_CATEGORIES:,}.")
    if not multi_label and (truth.sum(axis=1) != 1).any():
        raise InputError("Each text must have exactly one label.")
    if not categories or not texts or (truth == truth[0]).all():
        raise InputError("There is nothing to tell apart: all training texts have the same labels.")


def _train(
    texts: list[str], truth: Flags, multi_label: bool, settings: Settings, progress: Progress
) -> Method:
    if settings.preset is Preset.DEFAULT:
        return Stacked.train(texts, truth, multi_label, settings.seed, progress)
    like, seed = settings.empty_model(multi_label), settings.seed
    adaptive = not multi_label if settings.adaptive is None else settings.adaptive
    if not multi_label:
        return ShortestCode.train(
            texts, truth, like, adaptive=adaptive, seed=seed, progress=progress
        )
    return Cutoffs.train(
        texts,
        truth,
        like,
        adaptive=adaptive,
        feature_cutoff=settings.feature_cutoff,
        seed=seed,
        progress=progress,
    )
