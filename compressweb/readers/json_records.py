"""Finds the records in a JSON value, or in a file too large to hold as one."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import TextIOWrapper
from types import SimpleNamespace

lazy import ijson

from compressweb.readers import limits
from compressweb.readers.headers import fold, known_names
from engine.errors import InputError

LONGEST_RECORD = 6 * limits.DOCUMENT_CHARACTERS  # an escaped character takes six
_OUTER_LIST = re.compile(r"(?!.*\.item\.).*\.item")  # as ijson writes the path of its items


@dataclass(frozen=True)
class LeftOut:
    """A second list of records, beside the one that is read."""

    name: str


def records_in(value: object) -> list[object]:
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
        inner = records_in(largest := parts[sizes.index(max(sizes))])
        if inner != [largest]:
            others = [p for p in lists if p is not largest and known_names(p[0])]
            return inner + [LeftOut(k) for k, p in value.items() if any(p is o for o in others)]
    return [value]


def _is_grid(*parts: object) -> bool:
    return all(isinstance(rows, list) and all(type(r) is list for r in rows) for rows in parts)


def stream_records(text: TextIOWrapper, file: str) -> Iterator[object]:
    """The first list of objects, without holding the file, and then the names of any others."""
    unread = LONGEST_RECORD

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
            unread = LONGEST_RECORD
            yield item
        if path != "item":
            text.seek(start)
            seen = {path}
            for other, event, _ in ijson.parse(source, use_float=True, multiple_values=True):
                unread = LONGEST_RECORD
                if event == "start_map" and other not in seen and _OUTER_LIST.fullmatch(other):
                    seen.add(other)
                    yield LeftOut(other.removesuffix(".item"))
    except (ijson.JSONError, UnicodeDecodeError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise InputError(
            f"{file} is not valid JSON ({cause}). If it holds NaN, half an emoji or a number "
            "of over 18 digits, save it as JSON Lines."
        ) from error
