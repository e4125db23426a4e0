"""`compressweb sample`: picks the documents that best stand for a corpus."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from compressweb.cli.corpus import add_memory_option, fitting, pick_cells, pick_record
from compressweb.cli.files import add_file_options, read_documents
from compressweb.cli.options import add_json_option, add_method_options, whole_number
from compressweb.cli.output import note, print_json, print_table, show_progress
from compressweb.readers import Document
from engine.sampling import Sampler


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file, archive or folder")
    parser.add_argument(
        "-n", type=whole_number(1), default=10, help="how many documents to pick (default 10)"
    )
    parser.add_argument(
        "--background",
        metavar="FILE",
        type=Path,
        help="documents that are already known, so that the picks show what is new",
    )
    parser.add_argument(
        "--exact", action="store_true", help="rescore every document for every pick (slower)"
    )
    add_memory_option(parser)
    add_method_options(parser)
    add_json_option(parser)
    add_file_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    documents, background = _load(arguments)
    with show_progress() as progress:
        sampler = Sampler(
            [document.content for document in documents],
            preset=arguments.preset,
            exact=arguments.exact,
            seed=arguments.seed,
            background=[document.content for document in background],
            progress=progress,
        )
        picks = list(sampler.picks(arguments.n))
    if sampler.empty or sampler.copies:
        note(f"Skipped documents: {sampler.empty:,} empty, {sampler.copies:,} copied.")
    if not picks:
        note("Nothing is new here: the background holds the very same documents.")
        return
    if len(picks) < arguments.n:
        note(f"The documents ran out after {len(picks):,} of {arguments.n:,} picks.")
    picked = [(documents[pick.index], pick) for pick in picks]
    if arguments.json:
        print_json(pick_record(d, pick) | {"explained": pick.explained} for d, pick in picked)
    else:
        print_table(
            ["id", "importance", "title", "keywords", "explained"],
            ([*pick_cells(d, pick), f"{pick.explained:.1%}"] for d, pick in picked),
        )


def _load(arguments: Namespace) -> tuple[list[Document], list[Document]]:
    """The corpus and its background. If they are too large, each gives up the same share."""
    corpus = list(read_documents(arguments, arguments.file))
    known = list(read_documents(arguments, arguments.background)) if arguments.background else []
    kept = fitting(arguments, corpus + known)
    return (
        [corpus[index] for index in kept if index < len(corpus)],
        [known[index - len(corpus)] for index in kept if index >= len(corpus)],
    )
