"""JSON Lines: one object on each line."""

import json
import re
from collections.abc import Iterator

import orjson

from compressweb.readers import limits
from compressweb.readers.decoding import bounded_lines, guess_encoding, open_text
from compressweb.readers.options import ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem, Row, Table

_LONGEST_LINE = 6 * limits.DOCUMENT_CHARACTERS  # an escaped character takes six
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_json_lines(member: Member, options: ReadOptions) -> Iterator[Table]:
    encoding = options.encoding or guess_encoding(member)

    def rows() -> Iterator[Row | Problem]:
        with open_text(member, encoding) as text:
            for number, line in enumerate(bounded_lines(text, member, _LONGEST_LINE), 1):
                if line.isspace():
                    continue
                try:
                    value = _parse(line)
                except json.JSONDecodeError as error:
                    reason = f"not valid JSON at column {error.colno} ({error.msg})"
                    yield Problem(member.name, number, reason)
                except (RecursionError, ValueError):
                    yield Problem(member.name, number, "the JSON is nested too deeply or too long")
                else:
                    if isinstance(value, dict):
                        yield number, value
                    else:
                        yield Problem(member.name, number, "expected one JSON object on each line")

    yield Table(rows, encoding)


def _parse(line: str) -> object:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        # Real exports bend the standard: NaN for an empty cell, half an emoji in a cut text.
        value = json.loads(line, strict=False, parse_constant=lambda _: None)
        return orjson.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
