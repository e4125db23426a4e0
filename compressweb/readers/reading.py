"""Reads a whole input, or enough of it for the user to confirm the guesses."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from compressweb.mail_files import BOOKKEEPING
from compressweb.readers import isolation
from compressweb.readers.columns import column_names
from compressweb.readers.dates import AmbiguousDatesError
from compressweb.readers.document import Document
from compressweb.readers.formats import tables
from compressweb.readers.options import Columns, ReadOptions
from compressweb.readers.passages import cut
from compressweb.readers.rows import TableReader
from compressweb.readers.sources import Member, members
from compressweb.readers.table import Guess, Problem, cell_text
from compressweb.spam.label_files import is_index
from engine.errors import InputError
from engine.progress import Progress

_PREVIEW_ROWS = 5
_PREVIEW_CHARACTERS = 200
_REPORT_EVERY = 256  # rows
_MOST_HELD = 10_000


@dataclass(frozen=True)
class Preview:
    names: list[str]
    rows: list[list[str]]
    guess: Columns | None  # None where the format leaves nothing to choose
    encoding: str | None
    date_question: str  # empty unless the user must choose the order of day and month
    file: str  # the one shown
    folder: str  # its label, if it has no other
    sheets: tuple[str, ...]


def read(
    path: str | PathLike[str],
    options: ReadOptions | None = None,
    *,
    name: str | None = None,
    on_problem: Callable[[Problem], None] | None = None,
    on_guess: Callable[[Guess], None] | None = None,
    progress: Progress | None = None,
) -> Iterator[Document]:
    """The documents in a file, folder or archive, in order and in bounded memory.

    What has to be left out goes to `on_problem`, or else becomes a warning. `on_guess` hears once
    of each doubtful choice of text column or encoding; with neither, the encoding is a warning too.
    `name` stands in for the path's own. Raises InputError if nothing in the input can be read.
    """
    path, options, name = Path(path), options or ReadOptions(), name or Path(path).name
    report, tell = (
        on_problem or _warn,
        _once(on_guess or (None if on_problem else _warn_of_encoding)),
    )
    documents = _documents(path, name, options, report, tell, progress or Progress())
    return cut(documents, options.passages) if options.passages else documents


def preview(path: Path, options: ReadOptions | None = None, *, name: str | None = None) -> Preview:
    """The first rows of the first table, with what its columns are taken to be. Where there is no
    table but a file for each document, the first files."""
    options, shown = options or ReadOptions(), list[Preview]()
    for member in _members(path, name):
        try:
            for table in tables(member, options):
                if (reader := TableReader(table, member, options)).sample:
                    shown.append(_preview(reader, member))
                    if not table.columns:
                        return shown[-1]
        except InputError:
            if member.alone:
                raise
        if len(shown) >= _PREVIEW_ROWS:
            break
    if not shown:
        next(read(path, options, name=name))  # raises, with the cause
        raise _nothing_in(name or path.name, [])
    rows = [dict(zip(each.names, row, strict=True)) for each in shown for row in each.rows]
    names = column_names([dict(row) for row in rows])
    grid = [[row.get(name, "") for name in names] for row in rows[:_PREVIEW_ROWS]]
    return replace(shown[0], names=names, rows=grid)


def _preview(reader: TableReader, member: Member) -> Preview:
    table, columns, question = reader.table, reader.columns, ""
    try:
        reader.date_order()
    except AmbiguousDatesError as error:
        question = str(error)
    names = column_names(reader.sample)
    rows = [
        [cell_text(row.get(name))[:_PREVIEW_CHARACTERS] for name in names]
        for row in reader.sample[:_PREVIEW_ROWS]
    ]
    guess = None if table.columns else columns
    place = member.name, member.folder, table.sheets
    return Preview(names, rows, guess, table.encoding, question, *place)


def _members(path: Path, name: str | None) -> Iterator[Member]:
    try:
        for member in members(path, name):
            if member.alone or not _is_about_mail(member):
                yield member
    finally:
        isolation.release()


def _is_about_mail(member: Member) -> bool:
    return bool(BOOKKEEPING.search(member.name)) or is_index(member.name, member.head(4096))


def _documents(
    path: Path,
    name: str,
    options: ReadOptions,
    report: Callable[[Problem], None],
    tell: Callable[[Guess], None],
    progress: Progress,
) -> Iterator[Document]:
    held: list[Problem] = []  # until there is some text: if none comes, the first is the cause
    count, any_text = 0, False
    for member in _members(path, name):
        begun = False
        try:
            for table in tables(member, options):
                reader = TableReader(table, member, options)
                for guess in reader.guesses():
                    tell(guess)
                for row, item in enumerate(reader.documents()):
                    if not row % _REPORT_EVERY:
                        progress.report(f"Reading documents: {count:,}", member.fraction_read())
                    if isinstance(item, Problem):
                        held.append(item)
                    else:
                        count, begun = count + 1, True
                        any_text = any_text or bool(item.text.strip() or item.title)
                        yield item
                    if held and (any_text or len(held) > _MOST_HELD):
                        _pass_on(held, report)
        except InputError as error:
            # One unreadable file among many is left out, but never half of one.
            if member.alone or begun or isinstance(error, AmbiguousDatesError):
                raise
            progress.check()
            held.append(
                Problem(member.name, None, str(error).removeprefix(member.name).strip(" ."))
            )
    if count and not (any_text or held):
        raise InputError(f"The text of every document in {name} is empty.")
    if not any_text:
        raise _nothing_in(name, held)
    _pass_on(held, report)


def _once(on_guess: Callable[[Guess], None] | None) -> Callable[[Guess], None]:
    """Many files of one input give rise to the same guess."""
    told = set[str]()

    def tell(guess: Guess) -> None:
        if on_guess and guess.reason not in told:
            told.add(guess.reason)
            on_guess(guess)

    return tell


def _pass_on(held: list[Problem], report: Callable[[Problem], None]) -> None:
    for problem in held:
        report(problem)
    held.clear()


def _nothing_in(name: str, problems: Iterable[Problem]) -> InputError:
    for problem in problems:
        return InputError(f"Nothing could be read. {problem}.")
    return InputError(f"{name} is empty: it holds no text.")


def _warn(problem: Problem) -> None:
    warnings.warn(str(problem), stacklevel=4)


def _warn_of_encoding(guess: Guess) -> None:
    if guess.option == "encoding":
        warnings.warn(str(guess), stacklevel=4)
