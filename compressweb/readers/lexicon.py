"""A lexicon: any table with a column of stressed words, and perhaps their forms and lemmas."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from compressweb.readers import limits
from compressweb.readers.columns import Sample, column_names, find_column
from compressweb.readers.decoding import bounded_lines, guess_encoding, open_text
from compressweb.readers.delimited import read_delimited
from compressweb.readers.formats import reader_for
from compressweb.readers.headers import fold
from compressweb.readers.options import ReadOptions
from compressweb.readers.sources import Member, members
from compressweb.readers.table import Problem, Row, Table, cell_text
from compressweb.readers.whole_files import COLUMNS as DOCUMENT_COLUMNS
from compressweb.readers.whole_files import read_markdown, read_plain_text
from engine.errors import InputError
from engine.progress import Progress
from engine.stress.spelling import Entry, compose, entry, is_marked

MOST_ROWS = 10_000_000
_ROWS_TO_GUESS_FROM = 200
_REPORT_EVERY = 4096
_USUAL_NAMES = {
    "stressed": "stressed stressedform stressedword accented accentedform naglašeno",
    "lemma": "lemma lemmas lema headword lexeme baseform iztočnica лемма",
    "form": "form wordform plain unstressed oblika форма",
}
_HYPHEN = re.compile("[-\u2010\u2011]")
_VARIANTS = re.compile(r"\s*[,;/|\n]\s*")


@dataclass(frozen=True)
class LexiconColumns:
    """The name of the column for each role: None to have it guessed, "" for no column."""

    stressed: str | None = None
    lemma: str | None = None
    form: str | None = None


def read_lexicon(
    path: str | PathLike[str],
    columns: LexiconColumns | None = None,
    *,
    encoding: str | None = None,
    on_problem: Callable[[Problem], None] | None = None,
    progress: Progress | None = None,
) -> list[Entry]:
    """The entries of a file, folder or archive.

    A row that is left out goes to `on_problem`, or else becomes a warning.
    """
    path, progress, options = Path(path), progress or Progress(), ReadOptions(encoding=encoding)
    entries: list[Entry] = []
    problems: list[Problem] = []
    for member in members(path):
        for table in _tables(member, options):
            for count, item in enumerate(_read(table, columns or LexiconColumns(), member.name)):
                if count % _REPORT_EVERY == 0:
                    progress.report(f"Reading words: {len(entries):,}", member.fraction_read())
                    if len(entries) + len(problems) > MOST_ROWS:
                        raise InputError(f"{path.name} has over {MOST_ROWS:,} rows.")
                if isinstance(item, Problem):
                    problems.append(item)
                else:
                    entries.append(item)
    if not entries:
        cause = f" {problems[0]}." if problems else ""
        raise InputError(f"{path.name} holds no stressed words, such as híša or доро́га.{cause}")
    for problem in problems:
        if on_problem:
            on_problem(problem)
        else:
            warnings.warn(str(problem), stacklevel=2)
    return entries


def _tables(member: Member, options: ReadOptions) -> Iterable[Table]:
    """A document is a list. A text file is a table, unless it starts with stressed words alone."""
    reader = reader_for(member)
    if reader in (read_plain_text, read_markdown):
        lines = partial(_text_lines, member, options.encoding or guess_encoding(member))
        first = next(filter(str.strip, lines()), "").strip()
        is_list = all(map(_form, _VARIANTS.split(first)))
        yield from [_listed(lines)] if is_list else read_delimited(member, options)
        return
    for table in reader(member, options):
        is_document = table.columns is DOCUMENT_COLUMNS
        yield _listed(partial(_document_lines, table)) if is_document else table


def _listed(lines: Callable[[], Iterable[str]]) -> Table:
    return Table(lambda: ((n, {"text": text}) for n, text in enumerate(lines(), 1) if text.strip()))


def _text_lines(member: Member, encoding: str) -> Iterator[str]:
    with open_text(member, encoding) as text:
        yield from bounded_lines(text, member, limits.DOCUMENT_CHARACTERS)


def _document_lines(document: Table) -> Iterator[str]:
    for row in document.rows():
        if not isinstance(row, Problem):
            yield from cell_text(row[1]["text"]).split("\n")


def _read(table: Table, wanted: LexiconColumns, file: str) -> Iterator[Entry | Problem]:
    values = (row[1] for row in table.rows() if not isinstance(row, Problem))
    sample = list(islice(values, _ROWS_TO_GUESS_FROM))
    columns = _choose_columns(sample, wanted, file)
    if not columns.stressed:
        yield Problem(file, None, "no column has words with accents")
        return
    for row in chain(_mistaken_header(sample, columns), table.rows()):
        if isinstance(row, Problem):
            yield row
            continue
        line, cells = row
        stressed = cell_text(cells.get(columns.stressed)).strip()
        lemma = compose(cell_text(cells.get(columns.lemma or "\0")).strip())
        form = cell_text(cells.get(columns.form or "\0")).strip()
        if not stressed:
            yield Problem(file, line, "the stressed form is missing", table.unit)
        for variant in filter(None, _VARIANTS.split(stressed)):
            try:
                yield from _entries(variant, lemma, form)
            except InputError as error:
                yield Problem(file, line, str(error), table.unit)


def _entries(word: str, lemma: str = "", form: str = "") -> list[Entry]:
    """A hyphenated word gives its stressed parts, since in a text each part is stressed alone."""
    parts = _HYPHEN.split(word)
    if len(parts) == 1 or not all(parts):  # an affix, such as -ost, is not a word
        return [entry(word, lemma, form)]
    forms = _HYPHEN.split(form) if form else [""] * len(parts)
    if len(forms) != len(parts):
        raise InputError(f"{word[:80]!r} is not {form[:80]!r} with stress marks")
    pairs = zip(parts, forms, strict=True)
    found = [entry(part, lemma, plain) for part, plain in pairs if is_marked(part, plain)]
    if not found:
        raise InputError(f"{word[:80]!r} has no stress mark")
    return found


def _mistaken_header(sample: Sample, columns: LexiconColumns) -> list[Row]:
    """A first row of words looks like a header, but no heading has a stress mark."""
    cells: dict[str, object] = {n: re.sub(r" \(\d+\)$", "", n) for n in column_names(sample)}
    return [(1, cells)] if _form(str(cells[columns.stressed or ""])) else []


def _choose_columns(sample: Sample, wanted: LexiconColumns, file: str) -> LexiconColumns:
    names = column_names(sample)
    free = {name: [cell_text(row.get(name)).strip() for row in sample] for name in names}
    chosen: dict[str, str] = {}
    for role, usual in _USUAL_NAMES.items():
        if (name := getattr(wanted, role)) is not None:
            chosen[role] = name and find_column(name, names, file)
        elif named := [name for name in free if fold(name) in usual.split()]:
            chosen[role] = named[0]
    if not chosen.get("stressed"):  # it may well be headed "form" or "lemma"
        counts = {name: len(set(filter(_form, cells))) for name, cells in free.items()}
        best = max(names, key=lambda name: (counts[name], name != chosen.get("lemma")), default="")
        if not counts.get(best):
            return LexiconColumns()
        chosen = {role: name for role, name in chosen.items() if name != best} | {"stressed": best}
    forms = list(map(_form, free[chosen["stressed"]]))
    for role, letters, least in (("form", None, 0.8), ("lemma", 2, 0.6)):
        others = (name for name in names if name not in chosen.values())
        alike = (name for name in others if _share_alike(free[name], forms, letters) >= least)
        chosen.setdefault(role, next(alike, ""))
    return LexiconColumns(**chosen)


def _form(cell: str) -> str:
    """The plain form of a stressed word; empty if the cell holds none."""
    try:
        return "-".join(each.form for each in _entries(_VARIANTS.split(cell)[0]))
    except InputError:
        return ""


def _share_alike(cells: list[str], forms: list[str], letters: int | None) -> float:
    """How many cells are their row's form or, given `letters`, start as it does."""
    plain = ((letters and _form(cell)) or compose(cell.lower()) for cell in cells)
    pairs = [(cell, form) for cell, form in zip(plain, forms, strict=True) if form]
    return sum(cell[:letters] == form[:letters] for cell, form in pairs) / max(len(pairs), 1)
