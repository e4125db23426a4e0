"""`compressweb timeline`: finds what is new in each period of a dated corpus."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from compressweb.cli.corpus import add_memory_option, fitting, pick_cells, pick_record
from compressweb.cli.files import add_file_options, read_documents
from compressweb.cli.options import add_json_option, add_method_options, whole_number
from compressweb.cli.output import note, print_json, print_table, show_progress
from compressweb.readers import Document
from engine.errors import InputError
from engine.sampling import Pick
from engine.timeline import Period, Unit, news_timeline
from engine.timeline.mining import STORIES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file, archive or folder")
    parser.add_argument(
        "--by",
        choices=[unit.value for unit in Unit],
        help="the length of a period (default: one that suits the corpus)",
    )
    parser.add_argument(
        "-n", type=whole_number(1), default=STORIES, help="stories a period (default %(default)s)"
    )
    add_memory_option(parser)
    add_method_options(parser)
    add_json_option(parser)
    add_file_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    documents = _load(arguments)
    with show_progress() as progress:
        periods = news_timeline(
            [document.content for document in documents],
            [document.date for document in documents],
            arguments.n,
            by=arguments.by,
            preset=arguments.preset,
            seed=arguments.seed,
            progress=progress,
        )
    stories = [(period, documents[pick.index], pick) for period in periods for pick in period.picks]
    if not stories:
        raise InputError("There is no story to find: no dated document has any words.")
    if len(periods) == 1:
        note("All documents fall in one period, so there is nothing to compare it with (see --by).")
    if arguments.json:
        print_json(_record(*story) for story in stories)
    else:
        print_table(
            ["period", "id", "importance", "title", "keywords"], (_row(*s) for s in stories)
        )


def _load(arguments: Namespace) -> list[Document]:
    """The dated documents that fit in memory."""
    everything = list(read_documents(arguments, arguments.file, dated=True))
    dated = [document for document in everything if document.date]
    if not dated:
        raise InputError("A timeline needs dates, and none was found. Name a column with --date.")
    if len(dated) < len(everything):
        note(f"Documents left out for having no date: {len(everything) - len(dated):,}.")
    return [dated[index] for index in fitting(arguments, dated)]


def _record(period: Period, document: Document, pick: Pick) -> dict[str, object]:
    return {
        "period": period.start,
        "date": document.date,
        **pick_record(document, pick),
        "has_past": period.has_past,
        "has_look_ahead": period.has_look_ahead,
    }


def _row(period: Period, document: Document, pick: Pick) -> list[str]:
    lacks = " (no past)" * (not period.has_past) + " (no look-ahead)" * (not period.has_look_ahead)
    return [
        f"{period.start}{lacks}" if pick is period.picks[0] else "",
        *pick_cells(document, pick),
    ]
