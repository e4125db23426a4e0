"""`compressweb classify`: trains a categoriser, applies it, and measures how well it does."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import asdict, astuple
from itertools import islice
from pathlib import Path

from compressweb.categories.dataset import Dataset, Unlabelled, prepare
from compressweb.categories.notes import counted
from compressweb.categories.report import Quality, Report
from compressweb.categories.training import Prediction, predict, train
from compressweb.cli.destination import check_destination
from compressweb.cli.files import add_file_options, read_documents
from compressweb.cli.options import add_json_option, add_method_options, whole_number
from compressweb.cli.output import note, print_json, print_table, show_progress
from engine.categories.categoriser import Categoriser
from engine.categories.settings import Settings
from engine.models.ppm import MAX_ORDER
lazy from compressweb.categories.evaluation import evaluate  # scikit-learn is slow to import

_TELLING_SHOWN = 5


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    for name, run, summary, model in (
        ("train", run_train, "learn a labelled file", "where to write the model"),
        ("predict", run_predict, "label each document of a file", "the model to use"),
        ("evaluate", run_evaluate, "train on part of a file, test on the rest", "keep the model"),
    ):
        action = actions.add_parser(name, help=summary, description=summary)
        action.add_argument("file", metavar="FILE", type=Path, help="a file, archive or folder")
        required = name != "evaluate"
        action.add_argument("--model", metavar="M", type=Path, required=required, help=model)
        add_json_option(action)
        if name != "predict":
            _add_training_options(action)
        if name == "evaluate":
            action.add_argument(
                "--no-baselines", action="store_true", help="skip naive Bayes and the SVM"
            )
        add_file_options(action)
        action.set_defaults(run=run)


def _add_training_options(parser: ArgumentParser) -> None:
    add_method_options(parser)
    parser.add_argument(
        "--largest", metavar="N", type=whole_number(1), help="use only the N largest categories"
    )
    parser.add_argument(
        "--unlabelled",
        choices=[meaning.value for meaning in Unlabelled],
        default=Unlabelled.AUTO.value,
        help="leave documents with no label out, or take them to be in no category",
    )
    group = parser.add_argument_group("the published preset")
    group.add_argument(
        "--order", type=whole_number(0, MAX_ORDER), help="default 5, or 3 for several labels"
    )
    group.add_argument("--escape", type=str.upper, choices=["C", "D"], default="D")
    group.add_argument(
        "--adaptive",
        action=BooleanOptionalAction,
        help="learn from a text while coding it (the default for one label)",
    )
    group.add_argument("--feature-cutoff", action=BooleanOptionalAction, default=True)


def run_train(arguments: Namespace) -> None:
    settings, dataset = _training_input(arguments)
    with show_progress() as progress:
        trained = train(dataset, settings, progress)
    trained.categoriser.save(arguments.model)
    categories, notes = trained.categoriser.categories, [each.message for each in trained.notes]
    for message in notes:
        note(f"note: {message}")
    if arguments.json:
        print_json([{"documents": trained.documents, "categories": categories, "notes": notes}])
    else:
        number = counted(len(categories), "category", "categories")
        print(f"Learned {number} from {counted(trained.documents)}.")


def run_predict(arguments: Namespace) -> None:
    categoriser = Categoriser.load(arguments.model)
    with show_progress() as progress:
        predictions = predict(categoriser, read_documents(arguments, arguments.file), progress)
        if arguments.json:
            print_json(
                {"id": p.document.id, "labels": p.labels, "scores": p.scores} for p in predictions
            )
        else:
            print_table(["id", "labels", "likeliest", "text"], map(_prediction_row, predictions))


def run_evaluate(arguments: Namespace) -> None:
    settings, dataset = _training_input(arguments)
    with show_progress() as progress:
        result = evaluate(dataset, settings, progress, baselines=not arguments.no_baselines)
    if arguments.model:
        result.categoriser.save(arguments.model)
    for each in result.report.notes:
        note(f"note: {each.message}")
    if arguments.json:
        print_json([_summary(result.report)])
    else:
        _print_report(result.report)


def _training_input(arguments: Namespace) -> tuple[Settings, Dataset]:
    names = ("preset", "seed", "order", "escape", "adaptive", "feature_cutoff")
    settings = Settings(**{name: getattr(arguments, name) for name in names})
    if arguments.model:
        check_destination(arguments.model)
    documents = read_documents(arguments, arguments.file)
    return settings, prepare(documents, unlabelled=arguments.unlabelled, largest=arguments.largest)


def _prediction_row(prediction: Prediction) -> list[str]:
    document, scores = prediction.document, islice(prediction.scores.items(), 2)
    likeliest = ", ".join(f"{name} {probability:.0%}" for name, probability in scores)
    return [document.id, ", ".join(prediction.labels), likeliest, document.content[:60]]


def _summary(report: Report) -> dict[str, object]:
    columns = ("name", "training", "test", "precision", "recall", "f1")
    return asdict(report.quality) | {
        "preset": report.preset,
        "multi_label": report.multi_label,
        "training": report.training,
        "test": len(report.outcomes),
        "categories": [{name: getattr(c, name) for name in columns} for c in report.categories],
        "baselines": {baseline.name: baseline.quality for baseline in report.baselines},
        "compression": report.compression,
        "notes": [each.message for each in report.notes],
    }


def _print_report(report: Report) -> None:
    print_table(
        ["category", "training", "test", "precision", "recall", "F1", "most telling"],
        (
            [
                *(c.name, c.training, c.test),
                *(f"{100 * rate:.1f}" if c.test else "–" for rate in (c.precision, c.recall, c.f1)),
                ", ".join(string.text for string in c.telling[:_TELLING_SHOWN]),
            ]
            for c in report.categories
        ),
    )
    methods: dict[str, Quality] = {f"Compressweb, {report.preset}": report.quality}
    if report.compression:
        unused = "" if report.compression.used else " (not used)"
        methods[f"The same without PPM{unused}"] = report.compression.without
    methods |= {baseline.name: baseline.quality for baseline in report.baselines}
    print()
    print_table(
        ["method", "accuracy", "micro F1", "macro F1", "weighted (P+R)/2"],
        ([name, *(f"{100 * rate:.1f}" for rate in astuple(q))] for name, q in methods.items()),
    )
