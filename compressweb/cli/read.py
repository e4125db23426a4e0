"""`compressweb read`: shows what a file is understood to hold."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from compressweb.cli.files import add_file_options, read_documents
from compressweb.cli.options import add_json_option
from compressweb.cli.output import print_json, print_table
from compressweb.readers import Document


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file, archive or folder")
    add_json_option(parser)
    add_file_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    documents = read_documents(arguments, arguments.file, dated=True)
    if arguments.json:
        print_json(map(_record, documents))
    else:
        print_table(
            ["id", "date", "labels", "title", "text"],
            (
                [d.id, d.date or "", ", ".join(d.labels), d.title[:60], d.text[:80]]
                for d in documents
            ),
        )


def _record(document: Document) -> dict[str, object]:
    own: dict[str, object] = {
        "id": document.id,
        "title": document.title,
        "text": document.text,
        "date": document.date,
        "labels": document.labels,
    }
    return own | {name: value for name, value in document.extra.items() if name not in own}
