"""Algorithm 1: pick, one after another, the documents that most help to compress the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from engine.errors import InputError, require
from engine.presets import Preset
from engine.progress import Progress
from engine.sampling.model import Model, Role
from engine.sampling.readings import PublishedReading, Reading, TermReading
from engine.sampling.search import Round, Search
from engine.text.keywords import Keyword
from engine.text.near_copies import NearCopies
from engine.text.rows import Floats

_PREPARING = 0.4  # of the whole time


@dataclass(frozen=True, eq=False)
class Pick:
    index: int  # into the texts
    gain: float  # bits saved on each symbol of the documents not picked yet
    importance: float | None  # gain over the round's median gain; None if it gains nothing
    explained: float  # the part of the corpus's bits that the picks so far save, from 0 to 1
    scores: Floats  # each code point's part of the gain; NaN where the text was not read
    keywords: tuple[Keyword, ...]


class Sampler:
    """Cross-entropy reduction sampling of `texts`, given that `background` is already known.

    `empty` and `copies` count the texts that are skipped.
    """

    def __init__(
        self,
        texts: Sequence[str],
        *,
        preset: Preset | str = Preset.DEFAULT,
        exact: bool = False,
        seed: int = 0,
        background: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> None:
        self._preset = Preset(preset)
        require(isinstance(seed, Integral) and seed >= 0, "seed", "a whole number from 0", seed)
        texts, background = _strings(texts, "texts"), _strings(background, "background")
        self._progress = progress = progress or Progress()
        first_index: dict[str, int] = {}
        for index, text in enumerate(texts):
            first_index.setdefault(text, index)
        self._texts, self._indices = list(first_index), list(first_index.values())
        if not any(map(str.strip, texts)):
            raise InputError("There is nothing to sample: no document has any text.")
        self._reading = reading = self._read(background, seed, progress.part(0, _PREPARING * 0.8))
        self._waiting = ~(reading.empty | reading.copies)
        self._postponed = np.zeros_like(self._waiting)
        empty_texts = {self._texts[document] for document in np.flatnonzero(reading.empty)}
        self.empty = sum(text in empty_texts for text in texts)
        self.copies = len(texts) - self.empty - int(self._waiting.sum())
        if not self._waiting.any():
            raise InputError(f"There is nothing to sample: {_NOTHING_READ[self._preset]}")
        building = progress.part(_PREPARING * 0.8, _PREPARING)
        self._model = model = Model(reading.pieces, reading.settings, building)
        model.assign(np.flatnonzero(self._waiting), Role.DATA)
        model.assign(np.arange(len(self._texts), len(model.lengths)), Role.SAMPLE)
        self._bits_at_first = model.data_bits
        self._search = Search(model, reading.costs, exact=exact, seed=seed)
        self._near_copies = NearCopies()
        self._picks: list[Pick] = []

    @property
    def cross_entropy(self) -> float:
        """Bits per symbol of the documents not picked yet, which is what the picks minimise."""
        return self._model.cross_entropy if self._left() else 0.0

    def picks(self, count: int) -> Iterator[Pick]:
        """The first `count` picks as they are found, or fewer if the documents run out.

        A later call with a larger count repeats these and carries on.
        """
        require(isinstance(count, Integral) and count >= 1, "count", "a whole number from 1", count)
        return self._first(min(count, len(self._picks) + self._left()))

    def _first(self, count: int) -> Iterator[Pick]:
        progress = self._progress.part(_PREPARING, 1)
        for number in range(count):
            # Early rounds rescore the most.
            progress.report("Picking documents", (number / count) ** 0.5)
            if number == len(self._picks):
                self._picks.append(self._take(self._next_round()))
            yield self._picks[number]
        progress.report("Picking documents", 1)

    def _left(self) -> int:
        return int(self._waiting.sum() + self._postponed.sum())

    def _read(self, background: Sequence[str], seed: int, progress: Progress) -> Reading:
        if self._preset is Preset.PUBLISHED:
            return PublishedReading(self._texts, background, progress)
        return TermReading(self._texts, background, seed, progress)

    def _next_round(self) -> Round:
        """Under the default preset, near-copies of a pick wait until nothing else is left."""
        if self._waiting.any():
            found = self._search.round(np.flatnonzero(self._waiting), self._admit)
            if found:
                return found
        found = self._search.round(np.flatnonzero(self._postponed))
        assert found
        return found

    def _admit(self, document: int) -> bool:
        if self._preset is Preset.PUBLISHED or self._near_copies.add_if_new(self._texts[document]):
            return True
        self._waiting[document], self._postponed[document] = False, True
        return False

    def _take(self, found: Round) -> Pick:
        self._waiting[found.best] = self._postponed[found.best] = False
        symbol_scores = self._model.take(found.best)
        explanation = self._reading.explain(found.best, symbol_scores)
        gain = float(symbol_scores.sum())
        unexplained = self._model.data_bits / self._bits_at_first if self._left() else 0.0
        return Pick(
            index=self._indices[found.best],
            gain=gain,
            importance=self._importance(gain, found.typical_gains),
            explained=min(1.0, max(0.0, 1 - unexplained)),
            scores=explanation.scores,
            keywords=explanation.keywords,
        )

    def _importance(self, gain: float, others: Floats) -> float | None:
        """Section 4.7.3. A median near zero would make the ratio huge, so the default preset
        takes it over the candidates that gain something."""
        if self._preset is Preset.DEFAULT:
            others = others[others > 0]
        median = float(np.median(others)) if len(others) else 0.0
        return gain / median if gain > 0 and median > 0 else None


_NOTHING_READ = {
    Preset.DEFAULT: "no document has a letter or a digit.",
    Preset.PUBLISHED: "the published preset reads only the letters a to z and digits. "
    "Use the default preset for other scripts.",
}


def sample(
    texts: Sequence[str],
    count: int,
    *,
    preset: Preset | str = Preset.DEFAULT,
    exact: bool = False,
    seed: int = 0,
    background: Sequence[str] = (),
    progress: Progress | None = None,
) -> list[Pick]:
    """The `count` documents that best stand for `texts`, best first."""
    sampler = Sampler(
        texts, preset=preset, exact=exact, seed=seed, background=background, progress=progress
    )
    return list(sampler.picks(count))


def _strings(texts: Sequence[str], parameter: str) -> list[str]:
    if isinstance(texts, str | bytes):
        raise InputError(f"{parameter} must be a list of strings, not one string.")
    items = list(texts)
    for number, item in enumerate(items):
        require(isinstance(item, str), f"{parameter}[{number}]", "a string", item)
    return items
