"""`compressweb label simulate`: active learning, with a file's labels in place of a person."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from compressweb.categories.notes import counted
from compressweb.cli.destination import check_destination
from compressweb.cli.files import add_file_options, read_documents
from compressweb.cli.options import add_json_option, add_method_options, whole_number
from compressweb.cli.output import note, print_json, print_table, show_progress
from compressweb.labelling.examples import single_labels
from compressweb.readers import Document
from engine.active.methods import Classifier, Method, Strategy
from engine.active.stopping import checkpoints
from engine.errors import InputError
from engine.presets import Preset
lazy from engine.active.simulation import Simulation  # SciPy is slow to import


def configure(parser: ArgumentParser) -> None:
    summary = "ask for labels one at a time, and print the accuracy after each"
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    action = actions.add_parser("simulate", help=summary, description=summary)
    action.add_argument("pool", metavar="POOL", type=Path, help="the documents to ask about")
    action.add_argument(
        "--test", metavar="FILE", type=Path, required=True, help="documents to measure on"
    )
    action.add_argument(
        "--budget", metavar="N", type=whole_number(1), required=True, help="labels to ask for"
    )
    action.add_argument(
        "--strategy",
        choices=[strategy.value for strategy in Strategy],
        help="how to choose; near-boundary under the published preset",
    )
    action.add_argument(
        "--classifier",
        choices=[classifier.value for classifier in Classifier],
        help="topics for the default strategy and svm for the others, unless given",
    )
    action.add_argument("--target", metavar="LABEL", default="", help="one label against the rest")
    action.add_argument("--model", metavar="M", type=Path, help="where to write the last model")
    add_method_options(action)
    add_json_option(action)
    add_file_options(action)
    action.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    if arguments.model:
        check_destination(arguments.model)
    pool, test = _read(arguments, arguments.pool), _read(arguments, arguments.test)
    labels = single_labels((document.labels for document in (*pool, *test)), arguments.target)
    tested = [(d.content, own) for d, own in zip(test, labels[len(pool) :], strict=True) if own]
    if unusable := labels.count(None):
        note(
            f"note: No question or test was made of {counted(unusable)} without exactly one label."
        )
    simulation = Simulation(
        *([document.content for document in pool], labels[: len(pool)]),
        *([text for text, _ in tested], [label for _, label in tested]),
        seed=arguments.seed,
    )
    usual = Strategy.DEFAULT if arguments.preset == Preset.DEFAULT else Strategy.NEAR_BOUNDARY
    method, rows = Method.of(arguments.strategy or usual, arguments.classifier), []
    with show_progress() as progress:
        for step in simulation.run(method, arguments.budget, progress):
            asked = {"id": pool[step.document].id, "label": labels[step.document]}
            rows.append({"labelled": step.labelled, "accuracy": step.accuracy} | asked)
    if step.labelled < arguments.budget:
        note(f"note: The pool ran out after {counted(step.labelled, 'label', 'labels')}.")
    if arguments.json:
        print_json(rows)
    else:
        shown = ([size, f"{rows[size - 1]['accuracy']:.1%}"] for size in checkpoints(len(rows)))
        print_table(["labelled", "accuracy"], shown)
    if arguments.model:
        if step.fit is None:
            raise InputError("No model was written: only one label was seen. Raise --budget.")
        names = [simulation.names[index] for index in step.fit.classes]
        step.fit.categoriser(names).save(arguments.model)


def _read(arguments: Namespace, path: Path) -> list[Document]:
    documents = [each for each in read_documents(arguments, path) if each.content.strip()]
    if not any(document.labels for document in documents):
        raise InputError(f"No document of {path} has text and a label. Name the column: --label.")
    return documents
