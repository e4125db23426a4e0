"""The compression side of the default preset: PPM models of how each category's texts begin."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from engine.categories.arrays import Flags, Floats
from engine.categories.batches import map_batches, reach_within
from engine.categories.symbols import bits_of, character_sums, lengths_of, text_sums
from engine.models.batch import Batch
from engine.models.ppm import PPM
from engine.parallel import thread_map
from engine.progress import Progress

ORDERS = (1, 4)
_MOST_BITS = 4  # that one byte can count for or against a category
_CODES_TO_SPEND = 60_000_000  # characters times categories
_CODES_IN_BATCH = 1 << 20


@dataclass(frozen=True)
class Openings:
    """A byte's evidence is log2(its probability in the category / the mean over all models), and a
    text's is the mean of its bytes', in which the first counts three times the last."""

    models: Sequence[Sequence[PPM]]  # for each order: each category's, then any of all texts
    categories: int
    reach: int  # characters read of each text

    @staticmethod
    def affordable_reach(texts: Sequence[str], categories: int) -> int:
        return reach_within(texts, _CODES_TO_SPEND // max(categories, 20), least=100, most=10_000)

    @classmethod
    def learn(
        cls, texts: Sequence[str], truth: Flags, reach: int, multi_label: bool, progress: Progress
    ) -> Self:
        groups = [*truth.T, *[np.ones(len(texts), np.bool_)] * multi_label]

        def learn_group(members: Flags) -> list[PPM]:
            batch = Batch(text[:reach] for text in compress(texts, members))
            models = [PPM(order=order, exclusion=False) for order in ORDERS]
            for model in models:
                model.learn_many(batch, progress=progress)
            return models

        return cls(list(zip(*thread_map(learn_group, groups), strict=True)), truth.shape[1], reach)

    def evidence(self, texts: Sequence[str], progress: Progress) -> Floats:
        """Indexed by text, category and order."""

        def score(some: Sequence[str]) -> Floats:
            batch = Batch(text[: self.reach] for text in some)
            return np.array([text_sums(shares, batch) for shares in self._shares(batch)]).T

        return map_batches(score, texts, self.reach, progress, _CODES_IN_BATCH // self.categories)

    def character_evidence(self, text: str, category: int, weights: Floats) -> Floats:
        """Each character's part in the weighted sum of the orders' evidence."""
        opening = text[: self.reach]
        shares = np.array([shares[category] for shares in self._shares(Batch([opening]))])
        return character_sums(weights @ shares, opening)

    def _shares(self, batch: Batch) -> list[Floats]:
        """For each order, what each byte adds to its text's evidence for each category."""
        lengths = lengths_of(batch)
        places = np.arange(len(batch.symbols)) - np.repeat(lengths.cumsum() - lengths, lengths)
        weights: Floats = 1 / (1 + 2 * places / np.repeat(lengths, lengths))
        weights = (weights / np.repeat(text_sums(weights, batch), lengths)).astype(np.float32)
        shares = []
        for models in self.models:
            logs = np.negative(bits_of(models, batch), dtype=np.float32)
            logs -= np.log2(np.exp2(logs).mean(axis=0) + np.finfo(np.float32).tiny)
            shares.append(logs[: self.categories].clip(-_MOST_BITS, _MOST_BITS) * weights)
        return shares
