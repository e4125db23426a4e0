"""`compressweb stress`: marks word stress, and trains and evaluates models of it.

What only files and lexicons need is imported where it is used, so that marking starts quickly.
"""

import gc
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from compressweb.cli.destination import check_destination
from compressweb.cli.options import add_json_option, add_method_options, whole_number
from compressweb.cli.output import note, print_json, print_table, show_progress
from compressweb.stress.starter import starter_model
from compressweb.stress.streams import BLOCK_BYTES, decoded
from engine.models.ppm import MAX_ORDER
from engine.progress import Progress
from engine.stress.clitics import CLITICS
from engine.stress.method import DIRECTIONS, StressMethod
from engine.stress.model import StressModel
from engine.stress.spelling import Entry
from engine.stress.text import Source
lazy from compressweb.cli.files import note_guess, warn
lazy from compressweb.readers import Columns, ReadOptions, read
lazy from compressweb.readers.lexicon import LexiconColumns, read_lexicon
lazy from compressweb.stress.files import as_text, is_plain_text, stress_documents, text_blocks
lazy from compressweb.stress.tables import report_tables
lazy from engine.stress.evaluation import evaluate_stress


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    marking = actions.add_parser("mark", help="text in, stressed text out")
    marking.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="any text or corpus (default: stdin)"
    )
    marking.add_argument("--model", type=Path, help="default: the Slovenian model")
    marking.add_argument("--encoding", help="of the input; the output is UTF-8")
    marking.add_argument("--text", metavar="COLUMN", help="holds the text, in a table")
    marking.add_argument(
        "--json", action="store_true", help="print JSON Lines: words, or a corpus's documents"
    )
    marking.set_defaults(run=mark)

    training = actions.add_parser("train", help="learn a model from a lexicon")
    training.add_argument("--model", type=Path, required=True, help="the file to write")
    training.add_argument(
        "--clitics", metavar="WORDS", help="to leave unmarked (default: Slovenian and Russian ones)"
    )
    _add_lexicon_options(training)
    training.set_defaults(run=train)

    evaluating = actions.add_parser("evaluate", help="cross-validate on a lexicon")
    evaluating.add_argument(
        "--mistakes", type=whole_number(0), default=10, metavar="N", help="to list (default 10)"
    )
    add_json_option(evaluating)
    _add_lexicon_options(evaluating)
    evaluating.set_defaults(run=evaluate)


def _add_lexicon_options(parser: ArgumentParser) -> None:
    parser.add_argument("lexicon", metavar="LEXICON", type=Path, help="a table of stressed words")
    add_method_options(parser)
    parser.add_argument(
        "--order", type=whole_number(0, MAX_ORDER), help="of PPM (default 5; published 4)"
    )
    parser.add_argument(
        "--switching", action=BooleanOptionalAction, default=True, help="models after each stress"
    )
    parser.add_argument("--direction", choices=list(DIRECTIONS), default="both", help="of reading")
    group = parser.add_argument_group("reading the lexicon", "Each is guessed unless given.")
    group.add_argument("--stressed", metavar="COLUMN", help="holds the stressed words")
    group.add_argument("--lemma", metavar="COLUMN", help="holds their lemmas ('' for none)")
    group.add_argument("--form", metavar="COLUMN", help="holds them unstressed ('' for none)")
    group.add_argument("--encoding", help="such as utf-8 or cp1250")


def mark(arguments: Namespace) -> None:
    model = StressModel.load(arguments.model) if arguments.model else starter_model()
    gc.freeze()  # or the collector walks every imported module again and again
    if arguments.file in (None, Path("-")):
        stdin: Any = sys.stdin.buffer
        blocks = iter(partial(stdin.read1, BLOCK_BYTES), b"")  # answers each line as it comes
        texts = decoded(blocks, arguments.encoding or "utf-8", "The input")
        _mark_texts(model, texts, as_json=arguments.json)
    else:
        with show_progress() as progress:
            _mark_file(model, arguments, Progress() if sys.stdout.isatty() else progress)


def _mark_texts(model: StressModel, texts: Iterable[str], *, as_json: bool) -> None:
    for text in texts:
        if as_json:
            pieces = model.analyse(text)
            print_json(piece._asdict() for piece in pieces if piece.source != Source.NONE)
        else:
            sys.stdout.buffer.write(model.mark(text).encode())
        sys.stdout.buffer.flush()


def _mark_file(model: StressModel, arguments: Namespace, progress: Progress) -> None:
    if is_plain_text(arguments.file):
        texts = text_blocks(arguments.file, arguments.encoding, progress)
        _mark_texts(model, texts, as_json=arguments.json)
        return
    options = ReadOptions(Columns(text=arguments.text, date=""), arguments.encoding)
    documents = read(
        arguments.file, options, on_problem=warn, on_guess=note_guess, progress=progress
    )
    documents = stress_documents(model, documents, {})
    if arguments.json:
        print_json({"id": each.id, "title": each.title, "text": each.text} for each in documents)
    else:
        sys.stdout.buffer.writelines(map(str.encode, as_text(documents)))


def train(arguments: Namespace) -> None:
    check_destination(arguments.model)
    given = arguments.clitics
    clitics = CLITICS if given is None else given.replace(",", " ").split()
    with show_progress() as progress:
        entries = _read(arguments, progress.part(0, 0.1))
        part = progress.part(0.1, 1)
        model = StressModel.train(entries, _method(arguments), clitics=clitics, progress=part)
    model.save(arguments.model)
    note(f"Learned {len(model.known):,} stressed words, and saved {arguments.model}.")


def evaluate(arguments: Namespace) -> None:
    with show_progress() as progress:
        entries = _read(arguments, progress.part(0, 0.05))
        part = progress.part(0.05, 1)
        report, mistakes = evaluate_stress(entries, _method(arguments), progress=part)
    mistakes = mistakes[: arguments.mistakes]
    if arguments.json:
        rows: dict[str, Any] = {
            name: getattr(report, name) for name in ("vowels", "lengths", "bands")
        }
        rows["mistakes"] = mistakes
        print_json([asdict(report) | {name: [r._asdict() for r in rows[name]] for name in rows}])
        return
    apart = "lemmas" if report.has_lemmas else "first four letters (there are no lemmas)"
    folds = ", ".join(f"{accuracy:.1%}" for accuracy in report.folds)
    print(f"{report.words:,} words in three folds, kept apart by their {apart}")
    print(f"Word accuracy      {report.word_accuracy:.1%}  (folds: {folds})")
    print(f"Position alone     {report.position_accuracy:.1%}")
    print(f"Syllable accuracy  {report.syllable_accuracy:.1%}")
    for table in report_tables(report):
        print(f"\n{table.title}")
        print_table(table.headings, [["" if c is None else c for c in row] for row in table.rows])
    if mistakes:
        print("\nThe surest mistakes")
        shown = ((m.right, m.predicted, f"{m.probability:.0%}", m.lemma) for m in mistakes)
        print_table(["Right", "Predicted", "Probability", "Lemma"], shown)


def _read(arguments: Namespace, progress: Progress) -> list[Entry]:
    columns = LexiconColumns(arguments.stressed, arguments.lemma, arguments.form)
    return read_lexicon(
        arguments.lexicon, columns, encoding=arguments.encoding, on_problem=warn, progress=progress
    )


def _method(arguments: Namespace) -> StressMethod:
    names = ("preset", "order", "switching", "direction", "seed")
    return StressMethod(**{name: getattr(arguments, name) for name in names})
