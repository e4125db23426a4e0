"""The settings of a stress model."""

from dataclasses import dataclass

from engine.errors import require
from engine.models.ppm import MAX_ORDER
from engine.presets import Preset

DIRECTIONS = {"both": (False, True), "forward": (False,), "backward": (True,)}


@dataclass(frozen=True, kw_only=True)
class StressMethod:
    preset: str = Preset.DEFAULT
    order: int | None = None  # the longest context; the preset's own unless given
    switching: bool = True  # to another PPM model after each stress
    direction: str = "both"
    seed: int = 0

    def __post_init__(self) -> None:
        Preset(self.preset)
        is_order = self.order is None or self.order in range(MAX_ORDER + 1)
        require(is_order, "order", f"from 0 to {MAX_ORDER}", self.order)
        directions = "'both', 'forward' or 'backward'"
        require(self.direction in DIRECTIONS, "direction", directions, self.direction)
        require(isinstance(self.seed, int) and self.seed >= 0, "seed", "0 or more", self.seed)

    @property
    def is_published(self) -> bool:
        return self.preset == Preset.PUBLISHED

    @property
    def longest_context(self) -> int:
        if self.order is None:
            return 4 if self.is_published else 5
        return self.order
