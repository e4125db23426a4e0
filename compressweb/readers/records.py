"""Cuts delimited text into records, so that a stray quote costs one row and not the rest."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from typing import TextIO

from compressweb.readers import limits
from engine.errors import InputError

# Its first and last line, and its cells: None if a quote opens there and never closes.
Record = tuple[int, int, list[str] | None]

_BLOCK = 2**17
_LONGEST_LINE = 2 * limits.DOCUMENT_CHARACTERS
_QUOTATION = re.compile(r'"[^"]*[^\s"]"[,.:;]? ')  # that ends before its cell does

csv.field_size_limit(_LONGEST_LINE)


@dataclass(frozen=True)
class Dialect:
    separator: str
    escape: str | None = None  # databases write \" for a quote


def records(text: TextIO, dialect: Dialect, file: str) -> Iterator[Record]:
    """Parse strictly, a block of lines at a time. After a fault, resume on the next line."""
    lines: list[str] = []
    before, done, ended = 0, 0, False  # lines before those held, and held ones that are parsed
    while not ended:
        before, lines, done = before + done, lines[done:], 0
        held = sum(map(len, lines))  # of an unfinished record: doubling keeps reparsing linear
        block = _block(text, max(_BLOCK, held), file)
        lines += StringIO(block).readlines()
        ended = not block
        while done < len(lines):
            reader = csv.reader(
                islice(lines, done, None),
                delimiter=dialect.separator,
                escapechar=dialect.escape,
                skipinitialspace=dialect.separator != "\t",
                strict=True,
            )
            start = done
            try:
                for cells in reader:
                    first, done = done + 1, start + reader.line_num
                    yield before + first, before + done, cells
            except csv.Error:
                if start + reader.line_num == len(lines) and not ended and held < _LONGEST_LINE:
                    break  # the quote may close in the next block
                done, held = done + 1, 0
                yield before + done, before + done, _with_literal_quotes(lines[done - 1], dialect)


def _block(text: TextIO, size: int, file: str) -> str:
    block, rest = text.read(size), text.readline(_LONGEST_LINE)
    if len(rest) == _LONGEST_LINE:
        raise InputError(f"{file} has a line of over {_LONGEST_LINE:,} characters.")
    return (block + rest).replace("\0", "") or "\n" * bool(block)


def _with_literal_quotes(line: str, dialect: Dialect) -> list[str] | None:
    """Cells of a line whose quotes belong to the text, as in: "No," she said."""
    if line.count('"') % 2 and dialect.separator != "\t":
        return None
    return [_unquoted(cell) for cell in line.removesuffix("\n").split(dialect.separator)]


def _unquoted(cell: str) -> str:
    bare = cell.strip()
    wrapped = len(bare) > 1 and bare[0] == bare[-1] == '"' and not _QUOTATION.match(bare)
    return bare[1:-1] if wrapped else cell
