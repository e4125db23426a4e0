"""The compression side of the default preset: PPM models of how each category's texts begin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from engine.categories.arrays import Flags, Floats
from engine.categories.batches import map_batches, reach_within
from engine.categories.suffixes import Suffixes
from engine.categories.symbols import character_sums, lengths_of, places_in, text_lengths, text_sums
from engine.models.batch import Batch
from engine.models.ppm import PPM
from engine.parallel import thread_map
from engine.progress import Progress

ORDERS = (1, 4)
_MOST_BITS = 4  # that one byte can count for or against a category
_CODES_TO_SPEND = 60_000_000  # characters times categories
_CODES_IN_BATCH = 1 << 21


@dataclass(frozen=True)
class Openings:
    """A byte's evidence is log2(its probability in the category / the mean over all models), and a
    text's is the mean of its bytes', in which the first counts three times the last."""

    models: Sequence[PPM]  # each category's, then any of all texts
    categories: int
    reach: int  # characters read of each text

    @staticmethod
    def affordable_reach(texts: Sequence[str], categories: int) -> int:
        return reach_within(texts, _CODES_TO_SPEND // max(categories, 20), least=100, most=10_000)

    @classmethod
    def empty(cls, categories: int, reach: int, multi_label: bool) -> Self:
        models = [PPM(order=max(ORDERS), exclusion=False) for _ in range(categories + multi_label)]
        return cls(models, categories, reach)

    def learn(self, texts: Sequence[str], truth: Flags, progress: Progress) -> None:
        """The counts are the same in whatever order the texts come."""
        groups = [*truth.T, np.ones(len(texts), np.bool_)]

        def learn_group(number: int) -> None:
            openings = (text[: self.reach] for text in compress(texts, groups[number]))
            self.models[number].learn_many(openings, progress=progress)

        thread_map(learn_group, range(len(self.models)))

    def evidence(self, texts: Sequence[str], progress: Progress) -> Floats:
        """Indexed by text, category and order."""

        def score(some: Sequence[str]) -> Floats:
            batch = Batch(text[: self.reach] for text in some)
            return np.dstack([text_sums(shares, batch).T for shares in self._shares(batch)])

        size = _CODES_IN_BATCH // max(self.categories, 32)
        return map_batches(score, texts, self.reach, progress, size)

    def character_evidence(
        self, texts: Sequence[str], category: int, weights: Floats
    ) -> list[Floats]:
        """Each character's part in the weighted sum of the orders' evidence."""
        batch = Batch(text[: self.reach] for text in texts)
        shares = np.concatenate([*self._shares(batch, slice(category, category + 1))])
        return character_sums(weights @ shares, batch)

    def _shares(self, batch: Batch, categories: slice = slice(None)) -> Iterator[Floats]:
        """For each order, what each byte adds to its text's evidence for each category."""
        suffixes = Suffixes(batch, max(ORDERS))
        weights: Floats = 1 / (1 + 2 * places_in(batch) / text_lengths(batch))
        weights /= np.repeat(text_sums(weights, batch), lengths_of(batch))
        probabilities = suffixes.probabilities(self.models)
        ratios = probabilities[: self.categories][categories]
        ratios /= probabilities.mean(axis=0) + np.finfo(np.float32).tiny
        logs = np.log2(ratios.clip(2.0**-_MOST_BITS, 2.0**_MOST_BITS, out=ratios), out=ratios)
        for order in ORDERS:
            shares = logs.take(suffixes.at[order], axis=1)
            yield np.multiply(shares, weights.astype(np.float32), out=shares)
