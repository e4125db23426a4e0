"""Turns the rows of one table into documents."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cached_property
from itertools import islice

from compressweb.readers import limits
from compressweb.readers.columns import Sample, choose_columns, column_names, is_named_as_text
from compressweb.readers.dates import needs_order, parse_date, settle_order
from compressweb.readers.decoding import is_doubtful
from compressweb.readers.document import Document, Origin
from compressweb.readers.labels import labels_in
from compressweb.readers.margins import LONGEST_MARGIN, is_margin
from compressweb.readers.options import Columns, DateOrder, ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Guess, Problem, Table, cell_text

_ROWS_TO_GUESS_FROM = 200
_CHARACTERS_TO_GUESS_FROM = 2000


class TableReader:
    def __init__(self, table: Table, member: Member, options: ReadOptions) -> None:
        self.table, self._member, self._options = table, member, options
        self.sample: Sample = list(map(_shortened, islice(self._values(), _ROWS_TO_GUESS_FROM)))

    @cached_property
    def columns(self) -> Columns:
        wanted = self._options.columns
        if not (fixed := self.table.columns):
            return choose_columns(self.sample, wanted, self._member.name) if self.sample else wanted
        names = ["", *column_names(self.sample)]
        changes = {role: name for role, name in vars(wanted).items() if name in names}
        return Columns(**asdict(fixed) | changes) if changes else fixed

    def guesses(self) -> Iterator[Guess]:
        """What was settled neither by the user, nor by a column's name, nor by being Unicode."""
        file, text, encoding = self._member.name, self.columns.text, self.table.encoding
        if text and not (self._options.columns.text or is_named_as_text(text)):
            reason = f"the column {text[:80]!r} was taken as the text, as it has the most words"
            yield Guess(file=file, reason=reason, option="text")
        if is_doubtful(encoding) and not self._options.encoding:
            reason = f"it is not all UTF-8, and its encoding was guessed to be {encoding}"
            yield Guess(file=file, reason=reason, option="encoding")

    def date_order(self) -> DateOrder | None:
        """None if no date in the first rows needs one."""
        if self._options.date_order or not (name := self.columns.date):
            return self._options.date_order
        if any(needs_order(cell_text(row.get(name))) for row in self.sample):
            return self._settle(name)
        return None

    def documents(self) -> Iterator[Document | Problem]:
        """The loop that every row of an import goes through, so it calls as little as it can."""
        columns, member = self.columns, self._member
        order, longest = self.date_order(), limits.DOCUMENT_CHARACTERS
        text_of, title_of, date_of, label_of, id_of = (n or "\0" for n in vars(columns).values())
        origin = Origin(member.name, self.table.unit, bool(self.table.columns))
        by_folder = member.folder and self._options.columns.label != ""
        folder = (member.folder,) if by_folder else ()
        # A bare row number could be another row's id.
        prefix = f"{member.name}#" if columns.id or not member.alone else ""
        as_text: Callable[[object], str] = str if self.table.plain else cell_text
        rows, seen, number = self.table.rows(), 0, 0
        while row := next(rows, None):
            seen += 1
            if isinstance(row, Problem):
                yield row
                continue
            line, cells = row
            number += 1
            if text_of not in cells and title_of not in cells:
                yield self._problem(line, f"nothing in the column {text_of!r}")
                continue
            text = as_text(cells.pop(text_of, ""))
            title = as_text(cells.pop(title_of)).strip() if title_of in cells else ""
            if (length := len(text) + len(title)) > longest:
                yield self._problem(line, f"over {longest:,} characters long")
                continue
            if length <= LONGEST_MARGIN and is_margin(title, text, cells, columns, number == 1):
                yield self._problem(line, "no text; it looks like a row of totals or units")
                number -= 1
                continue
            key = as_text(cells.pop(id_of)).strip() if id_of in cells else ""
            labels = labels_in(cells.pop(label_of), label_of) if label_of in cells else folder
            date = None
            if date_of in cells and (written := as_text(cells.pop(date_of)).strip()):
                date = parse_date(written, order)
                if not date and not order and needs_order(written):
                    del rows  # the stream has one reader at a time
                    order = self._settle(date_of)
                    rows, date = islice(self.table.rows(), seen, None), parse_date(written, order)
                if not date or ":" in written:  # keep what the calendar day leaves out
                    cells[f"{date_of} as written"] = written
                if not date:
                    reason = f"kept undated, as {written[:40]!r} is not a date"
                    yield self._problem(line, reason, kept=True)
            name = key or f"{prefix}{number}"
            yield Document(name, title, text, date, labels, cells, origin, line, not key)

    def _settle(self, column: str) -> DateOrder:
        cells = (cell_text(row.get(column)).strip() for row in self._values())
        return settle_order(cells, column, self._member.name)

    def _values(self) -> Iterator[dict[str, object]]:
        return (row[1] for row in self.table.rows() if not isinstance(row, Problem))

    def _problem(self, line: int, reason: str, *, kept: bool = False) -> Problem:
        return Problem(self._member.name, line, reason, self.table.unit, kept)


def _shortened(cells: dict[str, object]) -> dict[str, object]:
    return {name: cell_text(cell)[:_CHARACTERS_TO_GUESS_FROM] for name, cell in cells.items()}
