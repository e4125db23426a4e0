"""Texts as the C engine takes them."""

from array import array
from collections.abc import Iterable
from itertools import accumulate

from engine.errors import InputError

Text = bytes | str  # a str stands for its UTF-8 bytes


class Batch:
    """Many texts end to end. Make one to score the same texts more than once."""

    def __init__(self, texts: Iterable[Text]) -> None:
        if isinstance(texts, str | bytes):
            raise InputError("texts must be a list of texts, not a single text.")
        encoded = [as_bytes(text) for text in texts]
        self.symbols = b"".join(encoded)
        self.ends = array("Q", accumulate(map(len, encoded)))

    @classmethod
    def of(cls, texts: Texts) -> Batch:
        return texts if isinstance(texts, Batch) else cls(texts)

    def __len__(self) -> int:
        return len(self.ends)

    def arguments(self, alphabet_size: int = 256) -> tuple[bytes, array[int], int]:
        """The `texts, ends, count` of a C call, once every symbol is known to be allowed."""
        if alphabet_size < 256:
            strangers = self.symbols.translate(None, bytes(range(alphabet_size)))
            if strangers:
                raise InputError(
                    f"Symbols must be below the alphabet size {alphabet_size}, not {strangers[0]}."
                )
        return self.symbols, self.ends, len(self.ends)


Texts = Batch | Iterable[Text]


def as_bytes(text: Text) -> bytes:
    return text.encode("utf-8", "surrogatepass") if isinstance(text, str) else text


def doubles(count: int) -> array[float]:
    return array("d", [0]) * count
