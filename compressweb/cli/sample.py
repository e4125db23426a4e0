"""`compressweb sample`: picks the documents that best stand for a corpus."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from compressweb.cli.files import add_file_options, read_documents
from compressweb.cli.options import add_json_option, add_method_options, whole_number
from compressweb.cli.output import note, print_json, print_table, show_progress
from compressweb.readers import Document
from engine.sampling import DEFAULT_MEMORY, Pick, Sampler, affordable

_KEYWORDS_IN_TABLE = 5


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
    parser.add_argument(
        "--memory",
        metavar="MB",
        type=whole_number(1),
        default=DEFAULT_MEMORY >> 20,
        help="a corpus that needs more is sampled from a random subset (default %(default)s)",
    )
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
    if len(picks) < arguments.n:
        note(f"The documents ran out after {len(picks):,} of {arguments.n:,} picks.")
    if arguments.json:
        print_json(_record(documents[pick.index], pick) for pick in picks)
    else:
        print_table(
            ["id", "importance", "explained", "title", "keywords"],
            (_row(documents[pick.index], pick) for pick in picks),
        )


def _load(arguments: Namespace) -> tuple[list[Document], list[Document]]:
    """The corpus and its background. If they are too large, each gives up the same share."""
    corpus = list(read_documents(arguments, arguments.file))
    known = list(read_documents(arguments, arguments.background)) if arguments.background else []
    lengths = [len(document.content.encode(errors="replace")) for document in corpus + known]
    memory = arguments.memory << 20
    kept = affordable(lengths, preset=arguments.preset, seed=arguments.seed, memory=memory)
    if len(kept) < len(lengths):
        note(
            f"Using a random {len(kept):,} of {len(lengths):,} documents, "
            f"to stay within {arguments.memory:,} MB (see --memory)."
        )
    return (
        [corpus[index] for index in kept if index < len(corpus)],
        [known[index - len(corpus)] for index in kept if index >= len(corpus)],
    )


def _record(document: Document, pick: Pick) -> dict[str, object]:
    return {
        "id": document.id,
        "title": document.title,
        "gain": pick.gain,
        "importance": pick.importance,
        "explained": pick.explained,
        "keywords": [keyword.text for keyword in pick.keywords],
    }


def _row(document: Document, pick: Pick) -> list[str]:
    return [
        document.id,
        "" if pick.importance is None else f"{pick.importance:.1f}",
        f"{pick.explained:.1%}",
        (document.title or document.text.strip())[:60],
        ", ".join(keyword.text for keyword in pick.keywords[:_KEYWORDS_IN_TABLE]),
    ]
