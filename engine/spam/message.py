"""Mail as the filter sees it."""

import re
from enum import StrEnum
from typing import NamedTuple, NoReturn
lazy from hashlib import blake2b  # delivery has no use for it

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
        return blake2b(self.header + self.body, digest_size=16).digest()

    def field(self, name: str) -> str:
        """The value of a header field, on one line, or "" if there is none."""
        return " ".join(self.header[self.place(name)].decode().split())

    def place(self, name: str) -> slice:
        """Where in the header the first such field has its value. Empty if there is none."""
        start = (b"\n" + self.header.lower()).find(f"\n{name}:".lower().encode())
        field = _FIELD.match(self.header, start) if start >= 0 else None
        return slice(start + len(name) + 1, field.end()) if field else slice(0, 0)

    @property
    def fields(self) -> list[bytes]:
        """The whole header in pieces: each field with its line end, then the blank line."""
        return _FIELD.findall(self.header)


Example = tuple[Message, Label]
