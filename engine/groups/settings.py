"""The choices that a caller makes. Importing them loads nothing heavy."""

from enum import StrEnum
from typing import NoReturn

from engine.errors import InputError
from engine.text.arguments import require_whole

MOST_GROUPS = 500
USUAL_KS = (2, 3, 4, 6, 8, 10, 12, 14, 16, 18, 20)  # at which seedings are compared


class Seeding(StrEnum):
    CERS = "cers"
    KMEANS_PLUS_PLUS = "k-means++"
    KATSAVOUNIDIS = "katsavounidis"
    RANDOM = "random"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InputError(f"seeding must be one of {', '.join(cls)}, not {value!r}.")


def check_choices(k: int, seed: int) -> None:
    require_whole("k", k, 1, MOST_GROUPS)
    require_whole("seed", seed, 0)
