"""Chooses the reader for a file. To add a format, add its suffix and function to `READERS`."""

from collections.abc import Callable, Iterable

from compressweb.readers.delimited import read_delimited
from compressweb.readers.json_lines import read_json_lines
from compressweb.readers.options import ReadOptions
from compressweb.readers.plain_text import read_plain_text
from compressweb.readers.sources import Member
from compressweb.readers.table import Table

Reader = Callable[[Member, ReadOptions], Iterable[Table]]

READERS: dict[str, Reader] = {
    ".csv": read_delimited,
    ".tab": read_delimited,
    ".tsv": read_delimited,
    ".json": read_json_lines,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
}


def tables(member: Member, options: ReadOptions) -> Iterable[Table]:
    if member.suffix in READERS:
        return READERS[member.suffix](member, options)
    if member.head(2) == b'{"':  # JSON Lines from a pipe, or under another name
        return read_json_lines(member, options)
    return read_plain_text(member, options)
