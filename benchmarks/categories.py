"""Accuracy, time and memory of `classify train` plus `predict`, beside scikit-learn's SVMs."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from benchmarks.harness import COMPRESSWEB, Measurement, argument_parser, measure
from compressweb.categories.dataset import Dataset, Unlabelled, categories_of, prepare, truth_of
from compressweb.categories.evaluation import evaluate
from compressweb.categories.metrics import precision_recall_f1, quality
from compressweb.categories.training import train
from compressweb.cli.output import print_table
from compressweb.readers import Columns, ReadOptions, read
from engine.categories.settings import Settings
from engine.presets import Preset


@dataclass(frozen=True)
class Corpus:
    file: str
    largest: int | None = None
    peers: tuple[str, ...] = ("words", "characters")

    def dataset(self, data: Path, unlabelled: Unlabelled = Unlabelled.AUTO) -> Dataset:
        documents = read(data / f"{self.file}.jsonl.xz", ReadOptions(Columns(date="")))
        return prepare(documents, largest=self.largest, unlabelled=unlabelled)


CORPORA = {
    "reuters-10": Corpus("reuters21578", largest=10, peers=("words",)),
    "reuters-all": Corpus("reuters21578", peers=("words",)),
    "20ng": Corpus("20ng-18828"),
    "chinese": Corpus("thucnews-titles-zh", peers=("characters",)),
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=[*CORPORA, "paper"])
    parser.add_argument("--skip-peers", action="store_true", help="they take most of the time")
    arguments = parser.parse_args()
    for name in arguments.only or [*CORPORA, "paper"]:
        print(f"\n{name}", flush=True)
        if name == "paper":
            paper_tables(arguments.data)
        else:
            peers = () if arguments.skip_peers else CORPORA[name].peers
            dataset = CORPORA[name].dataset(arguments.data)
            compare(dataset, peers)
            if name != "reuters-all":
                contribution(dataset)


def compare(dataset: Dataset, peers: Sequence[str]) -> None:
    test, names = dataset.part(tested=True), categories_of(dataset.examples)
    truth, rows, spent = truth_of(test, names), [], cpu_seconds()
    for method, run in runs(dataset, peers):
        answers = zip(test, map(orjson.loads, run.output.splitlines()), strict=True)
        given = truth_of([e._replace(labels=answer["labels"]) for e, answer in answers], names)
        found = quality(truth, given)
        rates = percent(found.accuracy), percent(found.mean_precision_recall)
        costs = f"{run.seconds:.1f}", f"{cpu_seconds() - spent:.1f}", f"{run.megabytes:.0f}"
        rows.append([method, *rates, *costs])
        spent = cpu_seconds()
    print_table(["method", "accuracy", "weighted (P+R)/2", "seconds", "CPU seconds", "MB"], rows)


def cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def contribution(dataset: Dataset) -> None:
    added = evaluate(dataset, baselines=False).report.compression
    if added and added.used:
        rates = percent(added.without.accuracy), percent(added.without.mean_precision_recall)
        print(f"PPM gives {added.share:.0%} of the default's scores. Without it:", *rates)
    else:
        print("Validation left PPM out of the default.")


def runs(dataset: Dataset, peers: Sequence[str]) -> Iterator[tuple[str, Measurement]]:
    """Every method starts from the same two files and is timed from start to exit."""
    with TemporaryDirectory() as folder:
        training, test, model = (Path(folder, name) for name in ("a.jsonl", "b.jsonl", "model"))
        for path in (training, test):
            examples = dataset.part(tested=path == test)
            rows = (
                {"text": example.text, "labels": sorted(example.labels)} for example in examples
            )
            path.write_bytes(b"\n".join(map(orjson.dumps, rows)))
        classify = [*COMPRESSWEB, "classify"]
        for preset in Preset:
            both = (
                measure(
                    [*classify, "train", training, "--model", model, "--preset", preset], runs=1
                ),
                measure([*classify, "predict", test, "--model", model, "--json"], runs=1),
            )
            seconds, megabytes = (
                sum(run.seconds for run in both),
                max(run.megabytes for run in both),
            )
            name = f"{preset}, in a file of {model.stat().st_size / 1e6:.0f} MB"
            yield name, Measurement(seconds, megabytes, both[1].output)
        for features in peers:
            peer = [sys.executable, "-m", "benchmarks.categories_peers", features]
            yield f"LinearSVC on {features}", measure([*peer, training, test], runs=1)


def paper_tables(data: Path) -> None:
    """Tables 2 and 3 of Teahan and Harper: (P+R)/2 on the ten largest Reuters categories."""
    every = CORPORA["reuters-10"].dataset(data)
    labelled = CORPORA["reuters-10"].dataset(data, Unlabelled.SKIP)
    published = partial(Settings, preset=Preset.PUBLISHED)
    trials = {f"order {order}": (every, published(order=order)) for order in range(2, 7)} | {
        "PPM-C, order 2": (every, published(order=2, escape="C", feature_cutoff=False)),
        "no feature cutoff": (every, published(feature_cutoff=False)),
        "labelled only": (labelled, published()),
        "default": (every, Settings()),
    }
    names, columns = categories_of(every.examples), []
    for dataset, settings in trials.values():
        test = dataset.part(tested=True)
        given = train(dataset, settings).categoriser.predict([e.text for e in test]).given
        truth = truth_of(test, names)
        means = precision_recall_f1(truth, given)[:2].mean(axis=0)
        columns.append(map(percent, [*means, quality(truth, given).mean_precision_recall]))
    print_table(["category", *trials], zip([*names, "weighted"], *columns, strict=True))


def percent(share: float) -> str:
    return f"{100 * share:.2f}"


if __name__ == "__main__":
    main()
