"""The Slovenian model that comes with the program. CREDIT.md says where it is from."""

from functools import cache
from pathlib import Path

from engine.stress.model import StressModel

PATH = Path(__file__).with_name("slovenian.model")


@cache
def starter_model() -> StressModel:
    return StressModel.load(PATH)


def mark_stress(text: str) -> str:
    """Slovenian text with its stresses marked."""
    return starter_model().mark(text)
