"""What `sample`, `timeline` and `cluster` share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from compressweb.cli.options import whole_number
from compressweb.cli.output import note
from compressweb.readers import Document
from engine.sampling import DEFAULT_MEMORY, Pick, affordable

_LONGEST_HEADING = 60
_KEYWORDS_IN_TABLE = 5


def add_memory_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--memory",
        metavar="MB",
        type=whole_number(1),
        default=DEFAULT_MEMORY >> 20,
        help="of a corpus that needs more, a random subset is read (default %(default)s)",
    )


def fitting(arguments: Namespace, documents: Sequence[Document]) -> list[int]:
    """Which documents fit in `--memory`."""
    lengths = [len(document.content.encode(errors="replace")) for document in documents]
    memory = arguments.memory << 20
    kept = affordable(lengths, preset=arguments.preset, seed=arguments.seed, memory=memory)
    if len(kept) < len(documents):
        note(
            f"Using a random {len(kept):,} of {len(documents):,} documents, "
            f"to stay within {arguments.memory:,} MB (see --memory)."
        )
    return kept


def pick_record(document: Document, pick: Pick) -> dict[str, object]:
    return {
        "id": document.id,
        "title": document.title,
        "gain": pick.gain,
        "importance": pick.importance,
        "keywords": [keyword.text for keyword in pick.keywords],
    }


def pick_cells(document: Document, pick: Pick) -> list[str]:
    """The id, importance, title and keywords."""
    importance = "" if pick.importance is None else f"{pick.importance:,.1f}"
    words = [keyword.text for keyword in pick.keywords]
    return [document.id, importance, heading(document), keyword_cell(words)]


def heading(document: Document) -> str:
    return (document.title or document.text.strip())[:_LONGEST_HEADING]


def keyword_cell(words: Sequence[str]) -> str:
    return ", ".join(words[:_KEYWORDS_IN_TABLE])
