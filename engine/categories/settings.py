from dataclasses import dataclass

from engine.errors import InputError, require
from engine.models.ppm import MAX_ORDER, PPM
from engine.presets import Preset


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to train. All but `preset` and `seed` belong to the published preset."""

    preset: Preset = Preset.DEFAULT
    seed: int = 0
    order: int | None = None  # unless given, 3 for several labels and 5 for one
    escape: str = "D"
    adaptive: bool | None = None  # unless given, only for one label
    feature_cutoff: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "preset", Preset(self.preset))
        require(0 <= self.seed < 2**32, "seed", f"from 0 to {2**32 - 1}", self.seed)
        orders = (None, *range(MAX_ORDER + 1))
        require(self.order in orders, "order", f"from 0 to {MAX_ORDER}", self.order)
        require(self.escape in ("C", "D"), "escape", "'C' or 'D'", self.escape)
        chosen = (self.order, self.escape, self.adaptive, self.feature_cutoff)
        if self.preset is Preset.DEFAULT and chosen != (None, "D", None, True):
            raise InputError(
                "Order, escape method, adaptive models and the feature cutoff can be set only "
                "with the published preset."
            )

    def empty_model(self, multi_label: bool) -> PPM:
        usual = 3 if multi_label else 5
        return PPM(order=usual if self.order is None else self.order, escape=self.escape)
