"""Excel and ODS workbooks: the sheet that holds the text, and any others with its columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from compressweb.readers import isolation
from compressweb.readers.grids import SAMPLE_ROWS, check_width, locate_header, without_blank_strays
from compressweb.readers.headers import Header, fold, known_names
from compressweb.readers.options import ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem, Row, Table, cell_text
from engine.errors import InputError


@dataclass(frozen=True)
class _Sheet:
    name: str
    hidden: bool
    header: Header
    first_row: int
    characters: int  # in its first rows

    @property
    def merit(self) -> tuple[bool, bool, int]:
        return not self.hidden, known_names(self.header.names) > 1, self.characters

    def matches(self, other: _Sheet) -> bool:
        own, others = (set(map(fold, sheet.header.cells)) - {""} for sheet in (self, other))
        return not self.hidden and bool(own) and own == others


def read_workbook(member: Member, options: ReadOptions) -> Iterator[Table]:
    parsed = isolation.parse("workbook", member)
    sheets = list(_sheets(parsed, member.name))
    if not sheets:
        return
    main = _main(sheets, options.sheet, member)
    chosen = {s.name: s for s in sheets if s is main or (s.matches(main) and not options.sheet)}
    spelling = {fold(name): name for name in main.header.names}

    def rows() -> Iterator[Row | Problem]:
        for (name, hidden), group in groupby(parsed, lambda row: row[:2]):
            if not (sheet := chosen.get(name)):
                if not options.sheet:
                    why = "is hidden" if hidden else f"has other columns than {main.name!r}"
                    yield Problem(member.name, None, f"the sheet {name!r} {why} and was left out")
                continue
            names = sheet.header.names
            names = names if sheet is main else [spelling.get(fold(n), n) for n in names]
            origin = {"sheet": name} if len(chosen) > 1 else {}
            for _, _, number, cells in group:
                if number >= sheet.first_row and cells != sheet.header.cells:
                    yield number, origin | dict(zip(names, cells, strict=False))

    yield Table(
        lambda: without_blank_strays(rows(), main.header),
        unit="row",
        sheets=tuple(sheet.name for sheet in sheets),
    )


def _sheets(parsed: isolation.Parsed, file: str) -> Iterator[_Sheet]:
    for (name, hidden), group in groupby(parsed, lambda row: row[:2]):
        rows = []
        for _, _, number, cells in islice(group, SAMPLE_ROWS):
            check_width(len(cells), file)
            rows.append((number, list(map(cell_text, cells))))
        characters = sum(len(cell) for _, cells in rows for cell in cells)
        yield _Sheet(name, hidden, *locate_header(rows), characters)


def _main(sheets: list[_Sheet], wanted: str | None, member: Member) -> _Sheet:
    if not wanted:
        return max(sheets, key=lambda sheet: sheet.merit)
    for sheet in sheets:
        if sheet.name.casefold() == wanted.casefold():
            return sheet
    names = ", ".join(repr(sheet.name) for sheet in sheets)
    raise InputError(f"{member.name} has no sheet {wanted!r}. Its sheets are {names}.")
