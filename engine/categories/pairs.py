"""A PPM model of each category and of its complement (Teahan and Harper, section 3)."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import Self

from engine.categories.arrays import Flags
from engine.models.ppm import PPM
from engine.parallel import thread_map
from engine.progress import Progress

_KEPT_BYTES = 1 << 29  # complements that would take more are made anew whenever they are needed


def learn_groups(
    texts: Sequence[str], groups: Sequence[Flags], like: PPM, progress: Progress
) -> list[PPM]:
    """A model with the settings of `like` for each group of texts."""

    def learn(number: int) -> PPM:
        progress.report("Training compression models", number / len(groups))
        model = like.empty()
        model.learn_many(compress(texts, groups[number]), progress=progress)
        return model

    return thread_map(learn, range(len(groups)))


class Pairs:
    """A complement is the model of all texts minus the category's, so it is never stored."""

    def __init__(self, models: Sequence[PPM]) -> None:
        self.models = models  # each category's, then that of all texts
        self._kept: dict[int, PPM] = {}

    @classmethod
    def learn(cls, texts: Sequence[str], truth: Flags, like: PPM, progress: Progress) -> Self:
        return cls(learn_groups(texts, [*truth.T, truth[:, 0] | True], like, progress))

    def __getitem__(self, category: int) -> tuple[PPM, PPM]:
        """The category's model and its complement's."""
        own, complement = self.models[category], self._kept.get(category)
        if complement is None:
            complement = self.models[-1].copy()
            complement.subtract(own)
            if category < self._room:
                self._kept[category] = complement
        return own, complement

    @cached_property
    def _room(self) -> int:
        return _KEPT_BYTES // len(self.models[-1].image())
