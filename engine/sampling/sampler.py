"""Algorithm 1: pick, one after another, the documents that most help to compress the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from engine.errors import InputError
from engine.presets import Preset
from engine.progress import Progress
from engine.sampling.model import Model, Role
from engine.sampling.picker import Pick, Picker
from engine.sampling.readings import PublishedReading, Reading, TermReading
from engine.sampling.search import Search
from engine.text.arguments import require_whole, strings
from engine.text.near_copies import NearCopies

_PREPARING = 0.4  # of the whole time


class Sampler:
    """Cross-entropy reduction sampling of `texts`, given that `background` is already known.

    `empty` and `copies` count the texts that are skipped. If the background is the very same
    texts, nothing is new and there are no picks.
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
        require_whole("seed", seed, 0)
        texts, background = strings(texts, "texts"), strings(background, "background")
        self._progress = progress = progress or Progress()
        first_index: dict[str, int] = {}
        for index, text in enumerate(texts):
            first_index.setdefault(text, index)
        self._texts, self._indices = list(first_index), list(first_index.values())
        if not any(map(str.strip, texts)):
            raise InputError("There is nothing to sample: no document has any text.")
        reading = self._read(background, seed, progress.part(0, _PREPARING * 0.8))
        candidates = ~(reading.empty | reading.copies)
        empty_texts = {self._texts[document] for document in np.flatnonzero(reading.empty)}
        self.empty = sum(text in empty_texts for text in texts)
        self.copies = len(texts) - self.empty - int(candidates.sum())
        if not candidates.any():
            raise InputError(f"There is nothing to sample: {_NOTHING_READ[self._preset]}")
        building = progress.part(_PREPARING * 0.8, _PREPARING)
        self._model = model = Model(reading.pieces, reading.settings, building)
        model.assign(np.flatnonzero(candidates), Role.DATA)
        model.assign(np.arange(len(self._texts), len(model.lengths)), Role.SAMPLE)
        candidates &= first_index.keys() != set(background)
        search = Search(model, reading.costs, exact=exact, seed=seed)
        self._picker = Picker(
            model, search, np.flatnonzero(candidates), reading.explain, self._preset
        )
        self._near_copies = NearCopies()
        self._picks: list[Pick] = []

    @property
    def cross_entropy(self) -> float:
        """Bits per symbol of the documents not picked yet, which is what the picks minimise."""
        return self._model.cross_entropy if self._picker.left else 0.0

    def picks(self, count: int) -> Iterator[Pick]:
        """The first `count` picks as they are found, or fewer if the documents run out.

        A later call with a larger count repeats these and carries on.
        """
        require_whole("count", count, 1)
        return self._first(min(count, len(self._picks) + self._picker.left))

    def _first(self, count: int) -> Iterator[Pick]:
        progress = self._progress.part(_PREPARING, 1)
        for number in range(count):
            # Early rounds rescore the most.
            progress.report("Picking documents", (number / count) ** 0.5)
            if number == len(self._picks):
                self._picks.append(self._next())
            yield self._picks[number]
        progress.report("Picking documents", 1)

    def _read(self, background: Sequence[str], seed: int, progress: Progress) -> Reading:
        if self._preset is Preset.PUBLISHED:
            return PublishedReading(self._texts, background, progress)
        return TermReading(self._texts, background, seed, progress)

    def _admit(self, document: int) -> bool:
        """Under the default preset, near-copies of a pick wait until nothing else is left."""
        if self._preset is Preset.PUBLISHED:
            return True
        return self._near_copies.add_if_new(self._texts[document])

    def _next(self) -> Pick:
        pick = self._picker.pick(self._admit)
        explained = pick.explained if self._picker.left else 1.0
        return replace(pick, index=self._indices[pick.index], explained=explained)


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
