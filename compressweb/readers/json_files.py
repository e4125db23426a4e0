"""JSON: one object on each line, or a list of objects, perhaps inside another object."""

import json
import re
from collections.abc import Iterator
from io import TextIOWrapper

import orjson

from compressweb.readers.decoding import (
    FAILED,
    MARK_FAILURES,
    bounded_lines,
    decoding_failure,
    guess_encoding,
    open_text,
    unmarked,
)
from compressweb.readers.json_records import LONGEST_RECORD, LeftOut, records_in, stream_records
from compressweb.readers.options import ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem, Row, Table, flatten
from engine.errors import InputError

_LARGEST_READ_WHOLE = 32 * 2**20
_SAMPLE_CHARACTERS = 2**14
_LONGEST_FIRST_LINE = 2**22
_SURROGATE = re.compile("[\ud800-\udfff]")
_NUL = re.compile(rb"\\u0000|(\\\\)")
_FAILED = FAILED.encode()
_BLANKS = re.compile(r"[\s\0\ufeff]*")
_TOO_DEEP = "the JSON is nested too deeply or too long"
# Real exports bend the standard: NaN for an empty cell, half an emoji in a cut text.
# A whole number past 64 bits stays text, since rounding it would make ids alike.
_LENIENT = json.JSONDecoder(
    strict=False,
    parse_constant=lambda _: None,
    parse_int=lambda digits: int(digits) if len(digits) < 19 or _fits(digits) else digits,
)


def _fits(digits: str) -> bool:
    return len(digits) <= 20 and -(2**63) <= int(digits) < 2**64


def _is_rounded(value: object) -> bool:
    cells = value.values() if isinstance(value, dict) else ()
    return any(type(cell) is float and abs(cell) >= 2**63 for cell in cells)


def read_json(member: Member, options: ReadOptions) -> Iterator[Table]:
    encoding = options.encoding or guess_encoding(member)
    with open_text(member, encoding) as text:
        start = text.read(_SAMPLE_CHARACTERS) + text.readline(_LONGEST_FIRST_LINE)
        by_line = _is_by_line(start + text.read(_SAMPLE_CHARACTERS), member.suffix)

    def rows() -> Iterator[Row | Problem]:
        with open_text(member, encoding, MARK_FAILURES) as text:
            yield from (_lines if by_line else _items)(text, member)

    yield Table(rows, encoding, unit="line" if by_line else "item")


def _is_by_line(sample: str, suffix: str) -> bool:
    first, _, rest = sample.strip().partition("\n")
    if first.strip() in ("{", "[") or first.startswith("[{"):
        return False
    return suffix in (".jsonl", ".ndjson") or bool(rest and re.fullmatch(r"\{.*\}\s*", first))


def _lines(text: TextIOWrapper, member: Member) -> Iterator[Row | Problem]:
    for number, line in enumerate(bounded_lines(text, member, LONGEST_RECORD), 1):
        try:
            values = _parse(line) if _is_rounded(value := orjson.loads(line)) else [value]
        except orjson.JSONDecodeError, RecursionError:
            try:
                values = _parse(line.rstrip().removesuffix(","))
            except json.JSONDecodeError as error:
                reason = f"not valid JSON at column {error.colno} ({error.msg})"
                yield Problem(member.name, number, reason)
                continue
            except RecursionError, ValueError:
                yield Problem(member.name, number, _TOO_DEEP)
                continue
        for value in values:
            yield from _row(number, value, member.name, text.encoding, "line")


def _items(text: TextIOWrapper, member: Member) -> Iterator[Row | Problem]:
    try:
        if member.size > _LARGEST_READ_WHOLE:
            values = stream_records(text, member.name)
        else:
            values = (record for value in _parse(text.read()) for record in records_in(value))
        for number, value in enumerate(values, 1):
            yield from _row(number, value, member.name, text.encoding, "item")
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{member.name} is not valid JSON at {place} ({error.msg}).") from error
    except RecursionError as error:
        raise InputError(f"{member.name} is nested too deeply.") from error


def _row(number: int, value: object, file: str, encoding: str, unit: str) -> list[Row | Problem]:
    """The row, after any problem with it, or the problem alone."""
    if isinstance(value, LeftOut):
        reason = f"the list {value.name[:80]!r} was left out. Save it as a file of its own"
        return [Problem(file, None, reason)]
    record = {"text": value} if isinstance(value, str) else value
    if not isinstance(record, dict):
        return [Problem(file, number, "expected a JSON object", unit)]
    try:
        written = orjson.dumps([[record]])  # which reads deeper nesting than it will write
    except orjson.JSONEncodeError:
        return [Problem(file, number, _TOO_DEEP, unit)]
    failed = not written.isascii() and _FAILED in written  # the first test is far quicker
    if not failed and rb"\u0000" not in written:
        return [(number, flatten(record))]
    # In a name, a NUL would reach the database.
    ((record,),) = orjson.loads(unmarked(_NUL.sub(rb"\1", written).decode()))
    return [decoding_failure(file, number, encoding, unit)] * failed + [(number, flatten(record))]


def _parse(source: str) -> list[object]:
    """Every value in the text, as several may follow one another."""
    values, end = [], 0
    while (blanks := _BLANKS.match(source, end)) and blanks.end() < len(source):
        value, end = _LENIENT.raw_decode(source, blanks.end())
        values.append(value)
    clean = _SURROGATE.sub(FAILED, json.dumps(values, ensure_ascii=False))
    try:
        parsed: list[object] = orjson.loads(clean)
    except orjson.JSONDecodeError as error:
        raise RecursionError from error
    return parsed
