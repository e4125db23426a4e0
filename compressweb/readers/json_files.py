"""JSON: one object on each line, or a list of objects, perhaps inside another object."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import TextIOWrapper
from types import SimpleNamespace

import orjson

from compressweb.readers import limits
from compressweb.readers.decoding import bounded_lines, guess_encoding, open_text
from compressweb.readers.headers import fold, known_names
from compressweb.readers.options import ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem, Row, Table, flatten
from engine.errors import InputError

_LONGEST_LINE = 6 * limits.DOCUMENT_CHARACTERS  # an escaped character takes six
_LARGEST_READ_WHOLE = 32 * 2**20
_SAMPLE_CHARACTERS = 2**22
_SURROGATE = re.compile("[\ud800-\udfff]")
_NUL = re.compile(rb"\\u0000|(\\\\)")
_BLANKS = re.compile(r"[\s\0\ufeff]*")
_OUTER_LIST = re.compile(r"(?!.*\.item\.).*\.item")  # as ijson writes the path of its items
_TOO_DEEP = "the JSON is nested too deeply or too long"
# Real exports bend the standard: NaN for an empty cell, half an emoji in a cut text.
# A whole number past 64 bits stays text, since rounding it would make ids alike.
_LENIENT = json.JSONDecoder(
    strict=False,
    parse_constant=lambda _: None,
    parse_int=lambda digits: int(digits) if len(digits) < 19 or _fits(digits) else digits,
)


@dataclass(frozen=True)
class _LeftOut:
    """A second list of records, beside the one that is read."""

    name: str


def _fits(digits: str) -> bool:
    return len(digits) <= 20 and -(2**63) <= int(digits) < 2**64


def _is_rounded(value: object) -> bool:
    cells = value.values() if isinstance(value, dict) else ()
    return any(type(cell) is float and abs(cell) >= 2**63 for cell in cells)


def read_json(member: Member, options: ReadOptions) -> Iterator[Table]:
    encoding = options.encoding or guess_encoding(member)
    with open_text(member, encoding) as text:
        by_line = _is_by_line(text.read(_SAMPLE_CHARACTERS), member.suffix)

    def rows() -> Iterator[Row | Problem]:
        with open_text(member, encoding) as text:
            yield from (_lines if by_line else _items)(text, member)

    yield Table(rows, encoding, unit="line" if by_line else "item")


def _is_by_line(sample: str, suffix: str) -> bool:
    first, _, rest = sample.strip().partition("\n")
    if first.strip() in ("{", "[") or first.startswith("[{"):
        return False
    return suffix in (".jsonl", ".ndjson") or bool(rest and re.fullmatch(r"\{.*\}\s*", first))


def _lines(text: TextIOWrapper, member: Member) -> Iterator[Row | Problem]:
    for number, line in enumerate(bounded_lines(text, member, _LONGEST_LINE), 1):
        try:
            values = _parse(line) if _is_rounded(value := orjson.loads(line)) else [value]
        except (orjson.JSONDecodeError, RecursionError):
            try:
                values = _parse(line.rstrip().removesuffix(","))
            except json.JSONDecodeError as error:
                reason = f"not valid JSON at column {error.colno} ({error.msg})"
                yield Problem(member.name, number, reason)
                continue
            except (RecursionError, ValueError):
                yield Problem(member.name, number, _TOO_DEEP)
                continue
        for value in values:
            yield _row(number, value, member.name, "line")


def _items(text: TextIOWrapper, member: Member) -> Iterator[Row | Problem]:
    try:
        if member.size > _LARGEST_READ_WHOLE:
            values = _stream(text, member.name)
        else:
            values = (record for value in _parse(text.read()) for record in _records(value))
        for number, value in enumerate(values, 1):
            yield _row(number, value, member.name, "item")
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{member.name} is not valid JSON at {place} ({error.msg}).") from error
    except RecursionError as error:
        raise InputError(f"{member.name} is nested too deeply.") from error


def _row(number: int, value: object, file: str, unit: str) -> Row | Problem:
    if isinstance(value, dict):
        try:
            written = orjson.dumps([[value]])  # which reads deeper nesting than it will write
        except orjson.JSONEncodeError:
            return Problem(file, number, _TOO_DEEP, unit)
        if rb"\u0000" in written:  # in a name, a NUL would reach the database
            value = orjson.loads(_NUL.sub(rb"\1", written))[0][0]
        return number, flatten(value)
    if isinstance(value, str):
        return number, {"text": value}
    if isinstance(value, _LeftOut):
        reason = f"the list {value.name[:80]!r} was left out. Save it as a file of its own"
        return Problem(file, None, reason)
    return Problem(file, number, "expected a JSON object", unit)


def _parse(source: str) -> list[object]:
    """Every value in the text, as several may follow one another."""
    values, end = [], 0
    while (blanks := _BLANKS.match(source, end)) and blanks.end() < len(source):
        value, end = _LENIENT.raw_decode(source, blanks.end())
        values.append(value)
    clean = _SURROGATE.sub("\ufffd", json.dumps(values, ensure_ascii=False))
    try:
        parsed: list[object] = orjson.loads(clean)
    except orjson.JSONDecodeError as error:
        raise RecursionError from error
    return parsed


def _records(value: object) -> list[object]:
    """Look through the wrappers that programs put around their records."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    if not parts or any(fold(k) in ("text", "body") and type(v) is str for k, v in value.items()):
        return [value]
    if len(parts) > 1 and all(type(v) is str and re.search(r"\d", k) for k, v in value.items()):
        return [{"key": key, "text": text} for key, text in value.items()]
    if {"columns", "data"} <= value.keys() and _is_grid([value["columns"]], value["data"]):
        return [dict(zip(map(str, value["columns"]), r, strict=False)) for r in value["data"]]
    if known_names(value) and all(type(p) is list and len(p) == len(parts[0]) for p in parts):
        if not any(isinstance(cell, dict) for cell in parts[0]):  # a list for each column
            return [dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True)]
    elif len(parts) > 1 and all(type(p) is dict and p.keys() & parts[0].keys() for p in parts):
        if known_names(value) > known_names(parts[0]):  # an object for each column, from pandas
            return [{name: value[name].get(key) for name in value} for key in parts[0]]
        return [{"key": key} | part for key, part in value.items()]
    sizes = [len(json.dumps(part)) if type(part) in (dict, list) else 0 for part in parts]
    lists = [p for p in parts if type(p) is list and p and type(p[0]) is dict]
    if len(lists) > 1 and all(
        known_names(p[0]) and p[0].keys() == lists[0][0].keys() for p in lists
    ):
        return [record for part in lists for record in part]  # such as "train" and "test"
    if 2 * max(sizes) > len(json.dumps(value)):
        inner = _records(largest := parts[sizes.index(max(sizes))])
        if inner != [largest]:
            others = [p for p in lists if p is not largest and known_names(p[0])]
            return inner + [_LeftOut(k) for k, p in value.items() if any(p is o for o in others)]
    return [value]


def _is_grid(*parts: object) -> bool:
    return all(isinstance(rows, list) and all(type(r) is list for r in rows) for rows in parts)


def _stream(text: TextIOWrapper, file: str) -> Iterator[object]:
    """The first list of objects, without holding the file, and then the names of any others."""
    import ijson

    unread = _LONGEST_LINE

    def read(size: int) -> bytes:
        nonlocal unread
        if (unread := unread - size) < 0:
            raise InputError(f"{file} has no list of objects that fit the limit on a document.")
        return text.read(size).encode()

    start, source = text.tell(), SimpleNamespace(read=read)
    try:
        for path, event, _ in ijson.parse(source, use_float=True):
            if path == "item" or (event == "start_map" and path.endswith(".item")):
                break
            if path.count(".") > 20:
                raise RecursionError
        else:
            raise InputError(f"{file} has no list of objects. Save it as JSON Lines.")
        text.seek(start)
        for item in ijson.items(source, path, use_float=True, multiple_values=True):
            unread = _LONGEST_LINE
            yield item
        if path != "item":
            text.seek(start)
            seen = {path}
            for other, event, _ in ijson.parse(source, use_float=True, multiple_values=True):
                unread = _LONGEST_LINE
                if event == "start_map" and other not in seen and _OUTER_LIST.fullmatch(other):
                    seen.add(other)
                    yield _LeftOut(other.removesuffix(".item"))
    except ijson.JSONError as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{file} is not valid JSON ({cause}).") from error
