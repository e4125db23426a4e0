"""Chooses the reader for a file. To add a format, add its suffix and function to `READERS`.

A reader imports its library only when it is called, which keeps every command quick to start.
"""

import re
from collections.abc import Callable, Iterable

from compressweb.readers.delimited import read_delimited
from compressweb.readers.json_files import read_json
from compressweb.readers.messages import is_mail, read_messages
from compressweb.readers.options import ReadOptions
from compressweb.readers.parquet import read_parquet
from compressweb.readers.sheets import read_workbook
from compressweb.readers.sources import Member
from compressweb.readers.table import Table
from compressweb.readers.whole_files import (
    read_html,
    read_markdown,
    read_pdf,
    read_plain_text,
    read_word,
)
from engine.errors import InputError

Reader = Callable[[Member, ReadOptions], Iterable[Table]]

_SUFFIXES: dict[Reader, str] = {
    read_delimited: ".csv .tab .tsv",
    read_json: ".json .jsonl .ndjson",
    read_workbook: ".ods .xls .xlsb .xlsm .xlsx",
    read_parquet: ".parquet .pq",
    read_markdown: ".markdown .md",
    read_html: ".htm .html .xhtml",
    read_pdf: ".pdf",
    read_word: ".docx",
    read_messages: ".eml .mbox .mbx",
}
READERS = {suffix: reader for reader, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

# What a file starts with counts for more than its name.
_SIGNATURES: list[tuple[re.Pattern[bytes], Reader]] = [
    (re.compile(rb"%PDF-\d"), read_pdf),
    (re.compile(rb"PAR1\x15"), read_parquet),
    (re.compile(rb"(?i)\s*(<!doctype html|<html[ >])"), read_html),
]
_WORKBOOK = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0")
_MARKUP = re.compile(rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)")
_JSON = re.compile(rb'(\xef\xbb\xbf)?(\[\s*)?\{\s*"[^"]*"\s*:')
_NOT_READ = {".doc", ".epub", ".key", ".msg", ".odp", ".odt", ".pages", ".ppt", ".pptx", ".rtf"}


def tables(member: Member, options: ReadOptions) -> Iterable[Table]:
    return reader_for(member)(member, options)


def reader_for(member: Member) -> Reader:
    head, named = member.head(512), READERS.get(member.suffix)
    if member.suffix in _NOT_READ:
        raise InputError(
            f"{member.name} is in a format that cannot be read. Save it as .docx, PDF or text."
        )
    if _WORKBOOK.match(head):
        return read_word if named is read_word else read_workbook
    if named is read_workbook and b"\0" not in head and b"<" not in head:
        return read_delimited  # many programs' "Excel export"
    if named is read_workbook and _MARKUP.match(head):
        raise InputError(
            f"{member.name} is HTML or XML, not a workbook. Open it in Excel and save it as .xlsx."
        )
    if named is not read_delimited:
        for signature, reader in _SIGNATURES:
            if signature.match(head):
                return reader
    if not named and is_mail(member):
        return read_messages
    return named or (read_json if _JSON.match(head) else read_plain_text)
