"""A text file is one document, with its path as id and its folder as label."""

from collections.abc import Iterator

from compressweb.readers import limits
from compressweb.readers.decoding import guess_encoding, open_text
from compressweb.readers.delimited import has_tabbed_header, read_delimited
from compressweb.readers.options import Columns, ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Row, Table


def read_plain_text(member: Member, options: ReadOptions) -> Iterator[Table]:
    encoding = options.encoding or guess_encoding(member)
    with open_text(member, encoding) as stream:
        # One character too many is enough for the document to be refused as too long.
        text = stream.read(min(member.size, limits.DOCUMENT_CHARACTERS) + 1)
    if has_tabbed_header(text):  # how spreadsheets save "Unicode text"
        yield from read_delimited(member, options)
        return
    if len(text) <= limits.DOCUMENT_CHARACTERS:
        text = text.rstrip()
    row: Row = (1, {"file": member.name, "text": text, "folder": [member.folder]})
    yield Table(lambda: iter([row]), encoding, Columns(text="text", label="folder", id="file"))
