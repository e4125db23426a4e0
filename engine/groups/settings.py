"""The choices that a caller makes. Importing them loads nothing heavy."""

from enum import StrEnum
from numbers import Integral
from typing import NoReturn

from engine.errors import InputError, require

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
    allowed = isinstance(k, Integral) and 1 <= k <= MOST_GROUPS
    require(allowed, "k", f"a whole number from 1 to {MOST_GROUPS}", k)
    require(isinstance(seed, Integral) and seed >= 0, "seed", "a whole number from 0", seed)
