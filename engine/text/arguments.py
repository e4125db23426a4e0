"""Checks of what callers give to sampling, timelines and groups. They load nothing heavy."""

from collections.abc import Sequence
from numbers import Integral

from engine.errors import InputError, require


def strings(texts: Sequence[str], parameter: str) -> list[str]:
    if isinstance(texts, str | bytes):
        raise InputError(f"{parameter} must be a list of strings, not one string.")
    items = list(texts)
    for number, item in enumerate(items):
        if not isinstance(item, str):
            raise InputError(f"{parameter}[{number}] must be a string, not {item!r}.")
    return items


def require_whole(parameter: str, given: int, least: int, most: int | None = None) -> None:
    allowed = isinstance(given, Integral) and least <= given and (most is None or given <= most)
    limit = "" if most is None else f" to {most}"
    require(allowed, parameter, f"a whole number from {least}{limit}", given)
