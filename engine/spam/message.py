"""Mail as the filter sees it."""

import re
from enum import StrEnum
from typing import NamedTuple, NoReturn

from engine.errors import InputError

_FIELD = re.compile(rb".++(?:\n[ \t].*+)*+\n?|\n")


class Label(StrEnum):
    HAM = "ham"
    SPAM = "spam"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InputError(f"label must be 'spam' or 'ham', not {value!r}.")


class Message(NamedTuple):
    """Decoded mail, as valid UTF-8 with Unix line ends."""

    header: bytes  # with the blank line that ends it; empty for plain text
    body: bytes

    @property
    def text(self) -> str:
        return (self.header + self.body).decode()

    @property
    def key(self) -> bytes:
        """The same for every copy of a message. A sender must not be able to force a match."""
        from hashlib import blake2b  # delivery has no use for it

        return blake2b(self.header + self.body, digest_size=16).digest()

    def field(self, name: str) -> str:
        """The value of a header field, on one line, or "" if there is none."""
        prefix = f"{name}:".lower().encode()
        found = (self.header[a:b] for a, b in self.field_spans((prefix,)))
        return " ".join(next(found, b"")[len(prefix) :].decode().split())

    def field_spans(self, prefixes: tuple[bytes, ...] | None = None) -> list[tuple[int, int]]:
        """Where the header fields are: all, or those with one of these lower-case prefixes."""
        spans = [field.span() for field in _FIELD.finditer(self.header)]
        if prefixes is None:
            return spans
        lowered = self.header.lower()
        return [span for span in spans if lowered.startswith(prefixes, span[0])]


Example = tuple[Message, Label]
