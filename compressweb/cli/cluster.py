"""`compressweb cluster`: sorts documents into groups."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from compressweb.cli.corpus import heading, keyword_cell
from compressweb.cli.files import add_file_options, read_documents
from compressweb.cli.options import add_json_option, add_method_options, whole_number
from compressweb.cli.output import note, print_json, print_table, show_progress
from compressweb.readers import Document
from engine.groups.clustering import NOWHERE, Group, cluster
from engine.groups.settings import MOST_GROUPS, Seeding


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file, archive or folder")
    parser.add_argument(
        "-k", type=whole_number(1, MOST_GROUPS), default=10, help="how many groups (default 10)"
    )
    parser.add_argument(
        "--seeding",
        type=str.lower,
        choices=[seeding.value for seeding in Seeding],
        default=Seeding.CERS.value,
        help="where k-means starts (default cers: from representative documents)",
    )
    add_method_options(parser)
    add_json_option(parser)
    add_file_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    documents = list(read_documents(arguments, arguments.file))
    with show_progress() as progress:
        found = cluster(
            [document.content for document in documents],
            arguments.k,
            preset=arguments.preset,
            seeding=arguments.seeding,
            seed=arguments.seed,
            progress=progress,
        )
    if empty := int((found.assignments == NOWHERE).sum()):
        note(f"Documents without a word, which are in no group: {empty:,}.")
    if len(found.groups) < arguments.k:
        note(f"The documents differ enough for only {len(found.groups)} of {arguments.k} groups.")
    numbered = enumerate(found.groups, 1)
    if arguments.json:
        print_json(_record(number, group, documents) for number, group in numbered)
    else:
        print_table(
            ["group", "size", "keywords", "typical", "title"],
            (_row(number, group, documents[group.typical]) for number, group in numbered),
        )


def _record(number: int, group: Group, documents: list[Document]) -> dict[str, object]:
    return {
        "group": number,
        "size": len(group.members),
        "keywords": group.keywords,
        "typical": documents[group.typical].id,
        "ids": [documents[index].id for index in group.members.tolist()],
    }


def _row(number: int, group: Group, typical: Document) -> list[object]:
    return [number, len(group.members), keyword_cell(group.keywords), typical.id, heading(typical)]
