"""Accuracy after 50 and 100 labels, on the tasks of the thesis's section 4.6 and on Chinese."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ttest_rel
from threadpoolctl import threadpool_limits

from benchmarks.harness import argument_parser
from compressweb.cli.output import print_table
from compressweb.labelling.examples import single_labels
from compressweb.readers import ReadOptions, read
from engine.active.methods import Method
from engine.active.simulation import Simulation
from engine.parallel import cores

Task = list[tuple[str, str]]  # texts with their labels
Curves = NDArray[np.float64]  # accuracy in per cent after each label, a row for each run

POOL, MOST_TESTED, BUDGETS = 1000, 2000, (50, 100)
PAIRS = {
    "graphics/windows.x": ("comp.graphics", "comp.windows.x"),
    "ms-windows/ibm.pc": ("comp.os.ms-windows.misc", "comp.sys.ibm.pc.hardware"),
}
OURS, RIVALS, CLASSIFIERS = ("cers", "near-boundary"), ("random", "uncertainty"), ("", "+bayes")
USUAL = ["default", *(method + used for used in CLASSIFIERS for method in OURS + RIVALS)]


def labelled(path: Path, target: str = "") -> Task:
    documents = [d for d in read(path, ReadOptions(), on_problem=print) if d.content.strip()]
    labels = single_labels((document.labels for document in documents), target)
    return [(d.content, label) for d, label in zip(documents, labels, strict=True) if label]


def tasks(data: Path) -> Iterator[tuple[str, Task]]:
    posts = labelled(data / "20ng-18828.jsonl.xz")
    for name, pair in PAIRS.items():
        yield name, [post for post in posts if post[1] in pair]
    for target in ("earn", "acq"):
        yield target, labelled(data / "reuters21578.jsonl.xz", target)
    yield "Chinese", labelled(data / "thucnews-titles-zh.jsonl.xz")


def accuracies(drawn: Task, seed: int, methods: list[str]) -> Curves:
    texts, labels = zip(*drawn, strict=True)
    simulation = Simulation(texts[:POOL], labels[:POOL], texts[POOL:], labels[POOL:], seed=seed)
    with threadpool_limits(1):
        runs = (simulation.run(Method.of(*each.split("+")), max(BUDGETS)) for each in methods)
        return np.array([[100 * s.accuracy for s in run] for run in runs])


def verdict(ours: Curves, theirs: Curves) -> str:
    """By the rule of the thesis's Table 4.4, from runs that are paired by seed."""
    for sign, first, second in (">", ours, theirs), ("<", theirs, ours):
        ahead = np.mean(first.mean(0) > second.mean(0))
        if ahead >= 0.75:
            significant = np.mean(ttest_rel(first, second, alternative="greater").pvalue < 0.05)
            return sign * 2 if ahead >= 0.95 and significant >= 0.5 else sign
    return "~"


def at_budgets(curves: Curves) -> str:
    return " / ".join(f"{curves[:, budget - 1].mean():.1f}" for budget in BUDGETS)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--methods", nargs="+", default=USUAL, metavar="STRATEGY[+CLASSIFIER]")
    arguments = parser.parse_args()
    seeds, methods, results = range(arguments.seeds), arguments.methods, {}
    with ProcessPoolExecutor(cores()) as workers:
        for name, task in tasks(arguments.data):
            orders = (np.random.default_rng(seed).permutation(len(task)) for seed in seeds)
            draws = ([task[n] for n in order[: POOL + MOST_TESTED]] for order in orders)
            runs = np.stack([*workers.map(accuracies, draws, seeds, [methods] * len(seeds))], 1)
            results[name] = dict(zip(methods, runs, strict=True))
    means = ([m, *(at_budgets(task[m]) for task in results.values())] for m in methods)
    print_table(["method", *results], means)
    pairs = ((a + used, b + used) for a, b, used in product(OURS, RIVALS, CLASSIFIERS))
    verdicts = (
        [f"{a} against {b}", *(verdict(task[a], task[b]) for task in results.values())]
        for a, b in pairs
        if a in methods and b in methods
    )
    print_table(["whole curve", *results], verdicts)


if __name__ == "__main__":
    main()
