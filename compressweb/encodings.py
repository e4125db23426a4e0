"""What users are told when their bytes will not turn into text. This is quick to import."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import InputError


@contextmanager
def decoding_errors(encoding: str, name: str) -> Iterator[None]:
    """Refuses an unknown encoding at once, and then whatever in `name` fails to decode."""
    try:
        "".encode(encoding)
    except LookupError, ValueError:
        raise InputError(f"{encoding!r} is not an encoding. Try utf-8 or cp1252.") from None
    try:
        yield
    except UnicodeError as error:
        remedy = "Choose its encoding, or save it as UTF-8."
        raise InputError(f"{name} is not all {encoding} text. {remedy}") from error
