"""The two settings that every method comes in."""

from enum import StrEnum
from typing import NoReturn

from engine.errors import InputError


class Preset(StrEnum):
    DEFAULT = "default"  # the best we can measure
    PUBLISHED = "published"  # the paper's method exactly

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InputError(f"preset must be 'default' or 'published', not {value!r}.")
