"""The failures that a caller is expected to handle."""


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and is shown as is."""


class CancelledError(Exception):
    """The work was stopped on request."""


def require(allowed: bool, parameter: str, expected: str, given: object) -> None:
    """Refuse a parameter's value, saying what would do."""
    if not allowed:
        raise InputError(f"{parameter} must be {expected}, not {given!r}.")
