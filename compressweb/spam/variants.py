"""The filters that one evaluation compares: each method, at each value of one setting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.presets import Preset
from engine.spam.evaluation import Trial, sweep
from engine.spam.recipe import MODELS, Recipe

Value = str | bool | int | float


@dataclass(frozen=True)
class Setting:
    title: str
    usual: Sequence[Value]  # the values of a sweep, unless others are given
    pattern: str = ""  # how a number is named
    most: int = 0  # the largest that may be typed; a setting that is no number has 0

    @property
    def noun(self) -> str:
        return self.title.partition(" (")[0].lower()

    def name(self, value: Value) -> str:
        if isinstance(value, bool):
            return "adaptive" if value else "static"
        return value.upper() if isinstance(value, str) else self.pattern.format(value)


SETTINGS = {
    "model": Setting("Compression model", MODELS),
    "order": Setting("Model order", range(1, 9), "order {}", 8),
    "length": Setting(
        "Truncation (bytes)", (500, 1000, 1500, 2500, 5000, 10000), "{:,} bytes", 10**5
    ),
    "adaptive": Setting("Adaptation", (True, False)),
    "noise": Setting("Noise (% of characters)", (0, 5, 10, 15, 20), "{:g}% noise", 100),
}


@dataclass(frozen=True)
class Variant:
    name: str
    method: str
    value: Value | None  # of the setting that is varied
    recipe: Recipe
    noise: float = 0.0

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"recipe": self.recipe._asdict()}

    @staticmethod
    def from_json(fields: dict[str, Any]) -> Variant:
        stored = Variant(**fields)
        return replace(stored, recipe=Recipe(**fields["recipe"]))


def variants(preset: Preset, recipe: Recipe, varied: str, values: Sequence[Value]) -> list[Variant]:
    """Noise is given in per cent."""
    method = preset.value.capitalize()
    if not varied:
        return [Variant(method, method, None, recipe)]
    setting = SETTINGS[varied]
    values = values or setting.usual
    exact = [float(value) / 100 for value in values] if varied == "noise" else values
    return [
        Variant(f"{method}, {setting.name(value)}", method, value, trial.recipe, trial.noise)
        for value, trial in zip(values, sweep(Trial(recipe), varied, exact), strict=True)
    ]
