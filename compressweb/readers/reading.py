"""Reads a whole input, or enough of it for the user to confirm the guesses."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from compressweb.readers.columns import column_names
from compressweb.readers.dates import AmbiguousDatesError
from compressweb.readers.document import Document
from compressweb.readers.formats import tables
from compressweb.readers.options import Columns, ReadOptions
from compressweb.readers.rows import TableReader
from compressweb.readers.sources import Member, members
from compressweb.readers.table import Problem, cell_text
from engine.errors import InputError
from engine.progress import Progress

_PREVIEW_ROWS = 5
_PREVIEW_CHARACTERS = 200
_REPORT_EVERY = 256  # documents


@dataclass(frozen=True)
class Preview:
    names: list[str]
    rows: list[list[str]]
    guess: Columns | None  # None where the format leaves nothing to choose
    encoding: str | None
    date_question: str  # empty unless the user must choose the order of day and month


def read(
    path: str | PathLike[str],
    options: ReadOptions | None = None,
    *,
    name: str | None = None,
    on_problem: Callable[[Problem], None] | None = None,
    progress: Progress | None = None,
) -> Iterator[Document]:
    """The documents in a file, folder or archive, in order and in bounded memory.

    What has to be left out goes to `on_problem`, or else becomes a warning. `name` stands in for
    the path's own. Raises InputError if the input is unreadable or holds no text at all.
    """
    path, progress = Path(path), progress or Progress()
    name = name or path.name
    held: list[Problem] = []  # until there is some text: if none comes, the first is the cause
    count, any_text = 0, False
    for member in members(path, name):
        for item in _read_member(member, options or ReadOptions()):
            if isinstance(item, Problem):
                held += [item] if len(held) < _REPORT_EVERY else []
            else:
                if count % _REPORT_EVERY == 0:
                    progress.report(f"Reading documents: {count:,}", member.fraction_read())
                count += 1
                any_text = any_text or bool(item.text.strip() or item.title)
                yield item
            while any_text and held:
                (on_problem or _warn)(held.pop(0))
    if not any_text:
        raise _nothing_in(name, held)


def preview(path: Path, options: ReadOptions | None = None, *, name: str | None = None) -> Preview:
    """The first rows of the first table, with what its columns are taken to be."""
    options = options or ReadOptions()
    for member in members(path, name):
        try:
            for table in tables(member, options):
                if (reader := TableReader(table, member, options)).sample:
                    return _preview(reader, table.encoding, choose=not table.columns)
        except InputError:
            if member.alone:
                raise
    next(read(path, options, name=name))  # raises, with the cause
    raise _nothing_in(name or path.name, [])


def _preview(reader: TableReader, encoding: str | None, *, choose: bool) -> Preview:
    columns, question = reader.columns(), ""
    try:
        reader.date_order(columns)
    except AmbiguousDatesError as error:
        question = str(error)
    names = column_names(reader.sample)
    rows = [
        [cell_text(row.get(name))[:_PREVIEW_CHARACTERS] for name in names]
        for row in reader.sample[:_PREVIEW_ROWS]
    ]
    return Preview(names, rows, columns if choose else None, encoding, question)


def _read_member(member: Member, options: ReadOptions) -> Iterator[Document | Problem]:
    begun = False
    try:
        for table in tables(member, options):
            for item in TableReader(table, member, options).documents():
                begun = True
                yield item
    except InputError as error:
        # One unreadable file among many is left out, but never half of one.
        if member.alone or begun or isinstance(error, AmbiguousDatesError):
            raise
        yield Problem(member.name, None, str(error).removeprefix(member.name).strip(" ."))


def _nothing_in(name: str, problems: list[Problem]) -> InputError:
    if problems:
        return InputError(f"Nothing could be read. {problems[0]}.")
    return InputError(f"{name} is empty: it holds no text.")


def _warn(problem: Problem) -> None:
    warnings.warn(str(problem), stacklevel=3)
