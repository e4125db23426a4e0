"""Stresses whole files and corpora, for commands and jobs alike. No Django."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from compressweb.readers import Document
from compressweb.readers.decoding import guess_encoding
from compressweb.readers.sources import members
from compressweb.stress.streams import BLOCK_BYTES, decoded
from engine.progress import Progress
from engine.stress.model import Fixes, StressModel

_PLAIN_SUFFIXES = ("", ".txt", ".text", ".md", ".srt", ".vtt")
_BATCH_CHARACTERS = 2**20
_BETWEEN = "\n\0\n"  # no reader lets a NUL into a document


def is_plain_text(path: Path) -> bool:
    """Whether it is one text, to be stressed as it stands, and not a collection of documents."""
    if not path.is_file():
        return path.exists() and not path.is_dir()  # a pipe, which can be read only once
    first = next(members(path), None)
    return bool(first and first.alone and first.suffix in _PLAIN_SUFFIXES)


def text_blocks(path: Path, encoding: str | None, progress: Progress) -> Iterator[str]:
    """A plain text in parts, with its line breaks and final spaces as they are."""
    for member in members(path):
        if member.size:
            encoding = encoding or guess_encoding(member)
            member.stream.seek(0)
            blocks = iter(partial(member.stream.read, BLOCK_BYTES), b"")
            for text in decoded(blocks, encoding, member.name):
                yield text
                progress.report("Stressing the text", member.fraction_read())


def stress_documents(
    model: StressModel, documents: Iterable[Document], fixes: Fixes
) -> Iterator[Document]:
    """The documents with their titles and texts stressed. A batch judges each word once."""
    for batch in _batches(documents):
        text = _BETWEEN.join(part for document in batch for part in (document.title, document.text))
        parts = iter(model.mark(text, fixes).split(_BETWEEN))
        for document in batch:
            yield replace(document, title=next(parts), text=next(parts))


def as_text(documents: Iterable[Document]) -> Iterator[str]:
    """With an empty line between two documents."""
    for number, document in enumerate(documents):
        yield "\n" * bool(number) + document.content + "\n"


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.title) + len(document.text) + 100
        if size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch
