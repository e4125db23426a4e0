"""Turns the rows of one table into documents."""

import re
from collections.abc import Iterator
from itertools import islice

from compressweb.readers import limits
from compressweb.readers.columns import Sample, choose_columns
from compressweb.readers.dates import needs_order, parse_date, settle_order
from compressweb.readers.document import Document
from compressweb.readers.headers import fold
from compressweb.readers.options import Columns, DateOrder, ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem, Table, cell_text

_ROWS_TO_GUESS_FROM = 200


class TableReader:
    def __init__(self, table: Table, member: Member, options: ReadOptions) -> None:
        self._table, self._member, self._options = table, member, options
        self.sample: Sample = list(islice(self._values(), _ROWS_TO_GUESS_FROM))

    def columns(self) -> Columns:
        if self._table.columns or not self.sample:
            return self._table.columns or Columns()
        return choose_columns(self.sample, self._options.columns, self._member.name)

    def date_order(self, columns: Columns) -> DateOrder | None:
        """None where no date needs one. This reads on only as far as it must."""
        if self._options.date_order or not (name := columns.date):
            return self._options.date_order
        first = [cell for row in self.sample if (cell := cell_text(row.get(name)).strip())]
        if first and not any(map(needs_order, first)):
            return None
        cells = (cell_text(row.get(name)).strip() for row in self._values())
        return settle_order(cells, name, self._member.name)

    def documents(self) -> Iterator[Document | Problem]:
        columns, file = self.columns(), self._member.name
        order = self.date_order(columns)
        number = 0
        for row in self._table.rows():
            if isinstance(row, Problem):
                yield row
                continue
            line, values = row
            number += 1
            document, written = _document(dict(values), columns)
            if len(document.text) + len(document.title) > limits.DOCUMENT_CHARACTERS:
                yield Problem(file, line, f"over {limits.DOCUMENT_CHARACTERS:,} characters long")
                continue
            document.id = document.id or (str(number) if self._member.alone else f"{file}#{number}")
            if written:
                document.date = parse_date(written, order)
                if not document.date or ":" in written:  # keep what the calendar day leaves out
                    document.extra[f"{columns.date} as written"] = written
                if not document.date:
                    yield Problem(file, line, f"kept undated, as {written[:40]!r} is not a date")
            yield document

    def _values(self) -> Iterator[dict[str, object]]:
        return (row[1] for row in self._table.rows() if not isinstance(row, Problem))


def _document(values: dict[str, object], columns: Columns) -> tuple[Document, str]:
    """The document in a row, and its date as written."""

    def take(name: str | None) -> object:
        return values.pop(name, None) if name else None

    text, title = cell_text(take(columns.text)), cell_text(take(columns.title)).strip()
    labels = _labels(take(columns.label), columns.label) if columns.label else ()
    identifier, written = cell_text(take(columns.id)).strip(), cell_text(take(columns.date)).strip()
    return Document(identifier, title, text, None, labels, values), written


def _labels(cell: object, column: str) -> tuple[str, ...]:
    if isinstance(cell, list):
        names = list(map(cell_text, cell))
    elif (text := cell_text(cell).strip()).startswith("[") and text.endswith("]"):
        quoted = re.findall(r"""'([^']*)'|"([^"]*)"|([^\s,'"][^,]*)""", text[1:-1])
        names = ["".join(alternatives) for alternatives in quoted]  # a list, as pandas saves one
    else:  # under a heading in the singular, a comma is part of the label
        several = "," in text and fold(column).endswith(("labels", "tags", "topics", "categories"))
        names = re.split("[;|,]" if several else "[;|]", text)
    return tuple(dict.fromkeys(filter(None, map(str.strip, names))))
