"""Accuracy after 50 and 100 labels, on the tasks of the thesis's section 4.6 and on Chinese."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from benchmarks.harness import argument_parser
from compressweb.cli.output import print_table
from compressweb.labelling.examples import single_labels
from compressweb.readers import ReadOptions, read
from engine.active.methods import Method
from engine.active.simulation import Simulation
from engine.parallel import cores

Task = list[tuple[str, str]]  # texts with their labels

POOL, MOST_TESTED, BUDGETS = 1000, 2000, (50, 100)
PAIRS = {
    "graphics/windows.x": ("comp.graphics", "comp.windows.x"),
    "ms-windows/ibm.pc": ("comp.os.ms-windows.misc", "comp.sys.ibm.pc.hardware"),
}
USUAL = ["default", "near-boundary", "uncertainty", "random"]
USUAL += ["near-boundary+bayes", "uncertainty+bayes"]  # the lower half of the thesis's Table 4.3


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


def accuracies(drawn: Task, seed: int, methods: list[str]) -> NDArray[np.float64]:
    """Per cent, for each method and budget."""
    texts, labels = zip(*drawn, strict=True)
    simulation = Simulation(texts[:POOL], labels[:POOL], texts[POOL:], labels[POOL:], seed=seed)
    with threadpool_limits(1):
        runs = (simulation.run(Method.of(*each.split("+")), max(BUDGETS)) for each in methods)
        return np.array([[100 * s.accuracy for s in run if s.labelled in BUDGETS] for run in runs])


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--methods", nargs="+", default=USUAL, metavar="STRATEGY[+CLASSIFIER]")
    arguments = parser.parse_args()
    seeds, methods, columns = range(arguments.seeds), arguments.methods, {}
    with ProcessPoolExecutor(cores()) as workers:
        for name, task in tasks(arguments.data):
            orders = (np.random.default_rng(seed).permutation(len(task)) for seed in seeds)
            draws = ([task[n] for n in order[: POOL + MOST_TESTED]] for order in orders)
            means = np.mean([*workers.map(accuracies, draws, seeds, [methods] * len(seeds))], 0)
            columns[name] = [" / ".join(f"{each:.1f}" for each in line) for line in means]
    print_table(["method", *columns], zip(methods, *columns.values(), strict=True))


if __name__ == "__main__":
    main()
