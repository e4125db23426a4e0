"""Text, Markdown, HTML, PDF and Word files: each is one document, with its path as id."""

import re
from collections.abc import Iterator, Mapping

import orjson

from compressweb.encodings import decoding_errors
from compressweb.readers import isolation, limits
from compressweb.readers.decoding import (
    FAILED,
    MARK_FAILURES,
    decoding_failure,
    guess_encoding,
    open_text,
    unmarked,
)
from compressweb.readers.delimited import has_header, read_delimited
from compressweb.readers.options import Columns, ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem, Row, Table

COLUMNS = Columns(text="text", title="title", date="date", label="labels", id="file")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w+:(?:.*\n){1,200}?)(?:---|\.\.\.)[ \t]*\n")
_FIELD = re.compile(r"^(\w+): *(.*(?:\n *- .*)*)", re.MULTILINE)
_HEADING = re.compile(r"\s*(?:# +(.+)|(.+)\n=+ *\n)")


def read_plain_text(member: Member, options: ReadOptions) -> Iterator[Table]:
    text, encoding = _text(member, options)
    if has_header(text):  # how spreadsheets save "Unicode text", or a table from a pipe
        yield from read_delimited(member, options)
    else:
        yield one_document(member, {"text": text}, encoding)


def read_markdown(member: Member, options: ReadOptions) -> Iterator[Table]:
    text, encoding = _text(member, options)
    fields: dict[str, object] = {}
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :].lstrip()
        for name, value in _FIELD.findall(front[1]):
            items = [item.strip(" \t\"'") for item in re.split(r"\n *- ", value)]
            fields[name.lower()] = items[1:] or items[0]
        if "file" in fields:  # the id's column
            fields["file (kept)"] = fields.pop("file")
        fields["labels"] = fields.pop("tags", fields.get("labels"))
    if heading := _HEADING.match(text[:1000]):
        fields.setdefault("title", (heading[1] or heading[2]).rstrip("# \t"))
    yield one_document(member, fields | {"text": text}, encoding)


def read_html(member: Member, options: ReadOptions) -> Iterator[Table]:
    encoding = options.encoding or guess_encoding(member)
    with decoding_errors(encoding, member.name):
        (page,) = isolation.parse("html", member, encoding)
    yield one_document(member, page, encoding)


def read_pdf(member: Member, options: ReadOptions) -> Iterator[Table]:
    yield one_document(member, *isolation.parse("pdf", member))


def read_word(member: Member, options: ReadOptions) -> Iterator[Table]:
    yield one_document(member, *isolation.parse("word", member))


def one_document(member: Member, cells: Mapping[str, object], encoding: str | None = None) -> Table:
    filled = {name: value for name, value in cells.items() if value or name == "text"}
    problems: list[Row | Problem] = []
    if encoding and FAILED in (written := orjson.dumps(filled).decode()):
        filled = orjson.loads(unmarked(written))
        problems.append(decoding_failure(member.name, 0, encoding))
    return Table(lambda: iter([*problems, (0, {"file": member.name} | filled)]), encoding, COLUMNS)


def _text(member: Member, options: ReadOptions) -> tuple[str, str]:
    encoding = options.encoding or guess_encoding(member)
    with open_text(member, encoding, MARK_FAILURES) as stream:
        # One character too many is enough for the document to be refused as too long.
        text = stream.read(min(member.size, limits.DOCUMENT_CHARACTERS) + 1)
    return text.rstrip() if len(text) <= limits.DOCUMENT_CHARACTERS else text, encoding
