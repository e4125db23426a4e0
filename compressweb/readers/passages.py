"""Cuts a long text into passages, at the best breaks there are."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from compressweb.readers.document import Document
from engine.errors import InputError

SHORTEST = 100

# Paragraphs, then sentences, then lines, then words.
_BREAKS = [re.compile(p) for p in (r"\n\s*\n", r"[.!?][\"'”’)]?\s+|[。！？]", r"\n", r"\s")]


def cut(documents: Iterable[Document], size: int) -> Iterator[Document]:
    """Each long document as passages, numbered after its id and with all its other columns."""
    if size < SHORTEST:
        raise InputError(f"passages must be at least {SHORTEST} characters long, not {size}.")
    for document in documents:
        if len(texts := list(passages(document.text, size))) < 2:
            yield document
        else:
            for number, text in enumerate(texts, 1):
                yield replace(document, id=f"{document.id} §{number}", text=text)


def passages(text: str, size: int) -> Iterator[str]:
    """Passages of about `size` characters, none over one and a half times that."""
    start = 0
    while start < len(text):
        end = _end(text, start, size)
        if passage := text[start:end].strip():
            yield passage
        start = end


def _end(text: str, start: int, size: int) -> int:
    earliest, aim, latest = start + size // 2, start + size, start + size * 3 // 2
    if latest >= len(text):
        return len(text)
    for pattern in _BREAKS:
        if ends := [found.end() for found in pattern.finditer(text, earliest, latest)]:
            return min(ends, key=lambda end: abs(end - aim))
    return aim
