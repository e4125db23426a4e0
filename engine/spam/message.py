"""Mail as the filter sees it."""

from enum import StrEnum
from typing import NamedTuple, NoReturn

from engine.errors import InputError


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

    def field_spans(self, prefixes: tuple[bytes, ...] = (b"",)) -> list[tuple[int, int]]:
        """Where the header fields are that start with one of these lower-case prefixes."""
        spans, start = [], 0
        for field in (
            self.header.lower().replace(b"\n ", b"  ").replace(b"\n\t", b"  ").split(b"\n")
        ):
            end = min(start + len(field) + 1, len(self.header))
            if start < end and field.startswith(prefixes):
                spans.append((start, end))
            start = end
        return spans


Example = tuple[Message, Label]
