"""CSV and TSV as people save them: any separator, titles above the header, blank rows."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice

from compressweb.readers import limits
from compressweb.readers.decoding import bounded_lines, guess_encoding, open_text
from compressweb.readers.headers import Header, find_header, known_names
from compressweb.readers.options import ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem, Row, Table
from engine.errors import InputError

Record = tuple[int, list[str] | None]  # the line it starts on; None if a quote there never closes

_SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 2**18
_LONGEST_LINE = 2 * limits.DOCUMENT_CHARACTERS

csv.field_size_limit(_LONGEST_LINE)


@dataclass(frozen=True)
class _Layout:
    separator: str
    header: Header
    first_line: int  # of the data
    agreement: float  # the share of rows that have as many cells as the header

    @property
    def merit(self) -> tuple[int, bool, float]:
        return known_names(self.header.names), len(self.header.names) > 1, self.agreement


def read_delimited(member: Member, options: ReadOptions) -> Iterator[Table]:
    encoding = options.encoding or guess_encoding(member)
    with open_text(member, encoding) as text:
        sample = text.read(_SAMPLE_CHARACTERS)
    separators = _SEPARATORS if member.suffix == ".csv" else "\t" + _SEPARATORS
    layout = max((_layout(sample, s) for s in separators), key=lambda layout: layout.merit)
    if len(layout.header.names) > limits.COLUMNS:
        raise InputError(f"{member.name} has over {limits.COLUMNS:,} columns.")

    def rows() -> Iterator[Row | Problem]:
        with open_text(member, encoding) as text:
            records = _records(bounded_lines(text, member, _LONGEST_LINE), layout.separator)
            yield from _rows(records, layout, member.name)

    yield Table(rows, encoding)


def has_tabbed_header(text: str) -> bool:
    return known_names(text[:1000].partition("\n")[0].split("\t")) > 1


def _layout(sample: str, separator: str) -> _Layout:
    records = [
        (line, cells)
        for line, cells in islice(_records(StringIO(sample), separator), _SAMPLE_ROWS)
        if cells and any(map(str.strip, cells)) and not re.match("sep=.?$", cells[0])
    ]
    header = find_header([cells for _, cells in records])
    data = records[header.rows_above_data :]
    widths = Counter(len(cells) for _, cells in data)
    first_line = records[header.rows_above_data - 1][0] + 1 if header.rows_above_data else 1
    return _Layout(separator, header, first_line, widths[len(header.names)] / max(len(data), 1))


def _rows(records: Iterable[Record], layout: _Layout, file: str) -> Iterator[Row | Problem]:
    names, width = layout.header.names, len(layout.header.names)
    for line, cells in records:
        if line < layout.first_line:
            continue
        if cells is None:
            yield Problem(file, line, 'a quote (") opens here and is never closed')
        elif not any(map(str.strip, cells)) or cells == layout.header.cells:
            continue
        elif width == 1:  # nobody quotes the commas in a list of one column
            yield line, {names[0]: layout.separator.join(cells)}
        elif len(cells) > width and any(map(str.strip, cells[width:])):
            reason = f"{len(cells)} cells where the header has {width}"
            yield Problem(file, line, f"{reason}; put text with {layout.separator!r} in quotes")
        else:
            yield line, dict(zip(names, cells, strict=False))


def _records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    """Parse strictly. After a fault, resume on the next line, so that no row is swallowed."""
    lines, again = iter(lines), deque[str]()
    taken: list[str] = []
    number = 1

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(lines, "")):
            taken.append(line)
            yield line

    while True:
        try:
            padded = separator != "\t"
            for cells in csv.reader(
                feed(), delimiter=separator, strict=True, skipinitialspace=padded
            ):
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield number, _with_literal_quotes(taken[0], separator)
            number += 1
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _with_literal_quotes(line: str, separator: str) -> list[str] | None:
    """Cells of a line whose quotes belong to the text, as in: "No," she said."""
    if line.count('"') % 2 and separator != "\t":
        return None
    return line.removesuffix("\n").split(separator)
