"""Tables as files. Offer them with components/download.html."""

import codecs
import csv
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO

import orjson
from django.http import FileResponse, Http404, HttpRequest
from django.utils.text import slugify

Rows = Iterable[Sequence[object]]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def download(request: HttpRequest, name: str, headings: Sequence[str], rows: Rows) -> FileResponse:
    """The table in the format that `?format=` asks for. A cell is text, a number, a date, None
    or a list of texts."""
    suffix = request.GET.get("format", "csv")
    if suffix not in _WRITERS:
        raise Http404
    file = SpooledTemporaryFile(2**23)  # noqa: SIM115 - the response closes it
    _WRITERS[suffix](file, headings, rows)
    file.seek(0)
    filename = f"{slugify(name, allow_unicode=True)[:80] or 'compressweb'}.{suffix}"
    return FileResponse(file, as_attachment=True, filename=filename)


def _write_csv(file: IO[bytes], headings: Sequence[str], rows: Rows) -> None:
    # With a byte-order mark, Excel knows that it is UTF-8.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
    writer.writerows(map(_inert, row) for row in chain([headings], rows))


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(cell, list | tuple):
        cell = "; ".join(map(str, cell))
    if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell


def _write_json_lines(file: IO[bytes], headings: Sequence[str], rows: Rows) -> None:
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    for row in rows:
        file.write(orjson.dumps(dict(zip(headings, row, strict=True)), option=options))


_WRITERS: dict[str, Callable[[IO[bytes], Sequence[str], Rows], None]] = {
    "csv": _write_csv,
    "jsonl": _write_json_lines,
}
