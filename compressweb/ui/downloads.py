"""Tables as files. Offer them with components/download.html."""

import codecs
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO

import numpy as np
import orjson
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.text import slugify

from compressweb.ui.spreadsheets import write_workbook
from engine.errors import InputError

Rows = Iterable[Sequence[object]]

ABSENT = object()  # an empty cell that JSON Lines leaves out, where None is written as null

_FORMULA = re.compile(r"[\t\r]|\s*(?![-+][\d.,]+\Z)[=+\-@＝＋－＠]")


def download(
    request: HttpRequest, name: str, headings: Sequence[str], rows: Rows
) -> HttpResponseBase:
    """The table in the format that `?format=` asks for. A cell is a date or any JSON value.

    The file is written out first, so that a slow connection does not hold a thread.
    """
    suffix = request.GET.get("format", "csv")
    if suffix not in _WRITERS:
        raise Http404
    file = SpooledTemporaryFile(2**23)  # noqa: SIM115 - the response closes it
    try:
        _WRITERS[suffix](file, headings, rows)
    except InputError as error:
        file.close()
        return refusal(request, error)
    file.seek(0)
    filename = f"{slugify(name, allow_unicode=True)[:80] or 'compressweb'}.{suffix}"
    return FileResponse(file, as_attachment=True, filename=filename)


def refusal(request: HttpRequest, error: InputError) -> HttpResponse:
    return render(request, "components/no_download.html", {"cause": str(error)}, status=400)


def _plain(cell: object) -> object:
    """A cell as a spreadsheet can hold it."""
    if isinstance(cell, list | tuple) and not any(isinstance(item, dict | list) for item in cell):
        return "; ".join(map(str, cell))
    if isinstance(cell, list | tuple | dict):
        return orjson.dumps(cell).decode()
    if isinstance(cell, np.generic):
        return cell.item()
    return None if cell is ABSENT else cell


def _write_csv(file: IO[bytes], headings: Sequence[str], rows: Rows) -> None:
    file.write(codecs.BOM_UTF8)  # or Excel takes it for another encoding
    for row in chain([headings], rows):
        file.write((",".join(map(_csv_cell, row)) + "\r\n").encode())


def _csv_cell(cell: object) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe.

    On long texts this is several times faster than `csv.writer`.
    """
    if not isinstance(cell, str) and not isinstance(cell := _plain(cell), str):
        return "" if cell is None else str(cell)
    if _FORMULA.match(cell):
        cell = f"'{cell}"
    if any(mark in cell for mark in ',"\n\r;\t'):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _write_excel(file: IO[bytes], headings: Sequence[str], rows: Rows) -> None:
    write_workbook(file, headings, ([_plain(cell) for cell in row] for row in rows))


def _write_json_lines(file: IO[bytes], headings: Sequence[str], rows: Rows) -> None:
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    for row in rows:
        record = {
            name: cell for name, cell in zip(headings, row, strict=True) if cell is not ABSENT
        }
        file.write(orjson.dumps(record, option=options))


_WRITERS: dict[str, Callable[[IO[bytes], Sequence[str], Rows], None]] = {
    "csv": _write_csv,
    "xlsx": _write_excel,
    "jsonl": _write_json_lines,
}
