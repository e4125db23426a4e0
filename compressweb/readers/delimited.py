"""CSV and TSV as people save them: any separator, titles above the header, blank rows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice

from compressweb.readers import limits
from compressweb.readers.decoding import (
    FAILED,
    MARK_FAILURES,
    decoding_failure,
    guess_encoding,
    open_text,
    unmarked,
)
from compressweb.readers.grids import SAMPLE_ROWS, check_width, locate_header, without_blank_strays
from compressweb.readers.headers import Header, known_names
from compressweb.readers.options import ReadOptions
from compressweb.readers.records import Dialect, Record, records
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem, Row, Table

_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 2**18
_NOT_A_ROW = re.compile(r"(sep=.?|```\w*)\s*")  # Excel's hint, or the fence of a Markdown block
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class _Layout:
    dialect: Dialect
    header: Header
    first_line: int  # of the data
    agreement: float  # the share of rows that have as many cells as the header
    backslashes: int  # left in front of a quote or at the end of a cell

    @property
    def merit(self) -> tuple[int, bool, float, int]:
        names = self.header.names
        return known_names(names), len(names) > 1, self.agreement, -self.backslashes


def read_delimited(member: Member, options: ReadOptions) -> Iterator[Table]:
    encoding = options.encoding or guess_encoding(member)
    with open_text(member, encoding) as text:
        sample = text.read(_SAMPLE_CHARACTERS)
    separators = _SEPARATORS if member.suffix == ".csv" else "\t" + _SEPARATORS
    escaped = '\\"' in sample and not re.search(r'[^\s,;|\\]""|""\w', sample)
    dialects = [Dialect(s, escape) for escape in [None, "\\"][: 1 + escaped] for s in separators]
    layouts = (_layout(sample, dialect, member.name) for dialect in dialects)
    layout = max(layouts, key=lambda layout: layout.merit)
    check_width(len(layout.header.names), member.name)

    def rows() -> Iterator[Row | Problem]:
        with open_text(member, encoding, MARK_FAILURES) as text:
            found = _rows(records(text, layout.dialect, member.name), layout, member.name, encoding)
            yield from without_blank_strays(found, layout.header)

    yield Table(rows, encoding, plain=True)


def has_header(text: str) -> bool:
    """Whether a file that is not named as a table starts like one."""
    line = text[:1000].lstrip().partition("\n")[0]
    short = all(len(cell.split()) <= 3 for cell in re.split(f"[{_SEPARATORS}]", line))
    return short and any(known_names(line.split(separator)) > 1 for separator in _SEPARATORS)


def _layout(sample: str, dialect: Dialect, file: str) -> _Layout:
    found = list(islice(records(StringIO(sample), dialect, file), SAMPLE_ROWS))
    rows = [
        (line, cells[: limits.COLUMNS + 1])
        for line, _, cells in found
        if cells and any(map(str.strip, cells)) and not _NOT_A_ROW.fullmatch(cells[0])
    ]
    header, first_line = locate_header(rows)
    data = [cells for _, cells in rows[header.rows_above_data :]]
    fitting = sum(len(cells) == len(header.names) for cells in data)
    broken = sum(cells is None for _, _, cells in found)
    backslashes = sum('\\"' in cell or cell.endswith("\\") for cells in data for cell in cells)
    return _Layout(dialect, header, first_line, fitting / max(len(data) + broken, 1), backslashes)


def _rows(
    found: Iterable[Record], layout: _Layout, file: str, encoding: str
) -> Iterator[Row | Problem]:
    names, heading, separator = layout.header.names, layout.header.cells, layout.dialect.separator
    width, first_line = len(names), layout.first_line
    rest = 0, 0  # the line and the number of cells that would complete the last short row
    for line, last, cells in found:
        if line < first_line or (cells and len(cells) == 1 and _NOT_A_ROW.fullmatch(cells[0])):
            continue
        if cells is None:
            yield Problem(file, line, 'a quote (") opens here and is never closed')
            continue
        if failed := FAILED in (whole := "".join(cells)):
            cells = list(map(unmarked, cells))
        if not whole or whole.isspace() or cells == heading:
            continue
        if width == 1:  # nobody quotes the commas in a list of one column
            cells, last = [separator.join(cells)], line
        if len(cells) > width and any(map(str.strip, cells[width:])):
            reason = f"{len(cells)} cells where the header has {width}"
            reason += f", in a row that runs to line {last}" * (last > line)
            yield Problem(file, line, f"{reason}; put text with {separator!r} in quotes")
        else:
            if failed:
                yield decoding_failure(file, line, encoding)
            if len(cells) < width:
                if (line, len(cells)) == rest:
                    reason = "kept as a row, but it looks like the rest of the line before"
                    yield Problem(file, line, reason, kept=True)
                rest = last + 1, width + 1 - len(cells)
            if last > line and _holds_a_row(cells, separator, width):
                reason = f"kept, but its quote runs to line {last}, over what look like other rows"
                yield Problem(file, line, reason, kept=True)
            yield line, dict(zip(names, cells))  # noqa: B905 - the keyword doubles the cost


def _holds_a_row(cells: list[str], separator: str, width: int) -> bool:
    """Whether an unclosed quote was closed by a stray one further down: then the lines between
    have a row's worth of separators, or start like their own row does."""
    column, cell = next(((i, c) for i, c in enumerate(cells) if "\n" in c), (0, ""))
    first, second = [*cell[:20_000].split("\n", 2), ""][:2]
    if first.count(separator) < width - 1 - column or second.count(separator) < column:
        return False
    if column and separator not in cell.rpartition("\n")[2]:  # the stray one ends a row's cell
        return False
    own, other = (cells[0] if column else first).partition(separator)[0], second.split(separator)[0]
    if _DIGITS.search(own) and len(own) < 40:
        return separator in second and _DIGITS.sub("0", own) == _DIGITS.sub("0", other)
    return len(re.findall(rf"{re.escape(separator)}(?!\s|\d{{3}}\b)", second)) == width - 1
