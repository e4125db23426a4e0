"""CERS for active learning: the sample is whatever has been asked about."""

from collections.abc import Sequence

import numpy as np

from engine.progress import Progress
from engine.sampling.model import Model, Role
from engine.sampling.readings import PublishedReading, Reading, TermReading
from engine.sampling.search import Search
from engine.text.rows import Flags, Integers


class Coverage:
    def __init__(
        self, texts: Sequence[str], *, published: bool, seed: int, progress: Progress
    ) -> None:
        opening = "".join(text[:200] for text in texts[:500])
        # The 28 symbols of the thesis leave nothing of another script.
        latin = 2 * len(opening.encode("ascii", "ignore")) > len(opening)
        reading: Reading
        if published and latin:
            reading = PublishedReading(texts, (), progress.part(0, 0.7))
        else:
            reading = TermReading(texts, (), seed, progress.part(0, 0.7))
        self._readable = ~(reading.empty | reading.copies)
        self._costs, self._seed = reading.costs, seed
        self._sample = np.zeros(len(texts), np.bool_)
        # The model outlives the job that builds it, so it must not share that job's stop flag.
        progress.report("Building the model", 0.7)
        self._model = model = Model(reading.pieces, reading.settings, Progress())
        model.assign(np.flatnonzero(self._readable), Role.DATA)
        model.assign(np.arange(len(texts), len(model.lengths)), Role.SAMPLE)
        self._search = Search(model, self._costs, exact=False, seed=seed)

    def best(self, candidates: Integers, sample: Flags) -> int:
        """The candidate that most helps to compress the pool, once `sample` has been learned."""
        self._learn(sample & self._readable)
        readable = np.sort(candidates[self._readable[candidates]])
        found = self._search.round(readable) if len(readable) else None
        return found.best if found else int(candidates[0])

    def _learn(self, sample: Flags) -> None:
        if (self._sample & ~sample).any():  # gains rise, which lazy search would not notice
            self._model.assign(np.flatnonzero(self._sample & ~sample), Role.DATA)
            self._search = Search(self._model, self._costs, exact=False, seed=self._seed)
        self._model.assign(np.flatnonzero(sample & ~self._sample), Role.SAMPLE)
        self._sample = sample
