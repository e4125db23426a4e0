"""The simulation job: a child for each repeat runs every strategy on its own random split."""

import numpy as np

from compressweb.jobs.attempt import Attempt
from compressweb.labelling.examples import single_labels
from compressweb.labelling.models import Comparison, Curve
from engine.active.methods import Method, Strategy
from engine.active.simulation import Simulation

_POOL = 1000  # as in the thesis
_MOST_TESTED = 2000


def fan_out(attempt: Attempt) -> None:
    repeats = range(attempt.subject(Comparison).repeats)
    attempt.progress.report("Simulating", 0)
    attempt.fan_out("labelling.repeat", ({"repeat": n} for n in repeats), merge="labelling.merge")


def run_repeat(attempt: Attempt) -> None:
    comparison, repeat = attempt.subject(Comparison), attempt.job.arguments["repeat"]
    store, seed = comparison.store(), comparison.seed + repeat
    labels = single_labels(store.labels(), comparison.target)
    usable = [number for number in np.flatnonzero(store.lengths()).tolist() if labels[number]]
    order = np.random.default_rng(seed).permutation(usable).tolist()
    size = min(max(_POOL, 4 * comparison.budget), (len(order) + 1) // 2)
    pool, test = order[:size], order[size:][:_MOST_TESTED]
    simulation = Simulation(
        *(store.contents(pool), [labels[number] for number in pool]),
        *(store.contents(test), [str(labels[number]) for number in test]),
        seed=seed,
    )
    curves = []
    for done, strategy in enumerate(Strategy):
        classifier = None if strategy is Strategy.DEFAULT else comparison.classifier
        progress = attempt.progress.part(done / len(Strategy), (done + 1) / len(Strategy))
        curve = Curve(comparison=comparison, repeat=repeat, strategy=strategy)
        curve.numbers, curve.accuracies = [], []
        for step in simulation.run(Method.of(strategy, classifier), comparison.budget, progress):
            curve.numbers.append(pool[step.document])
            curve.accuracies.append(round(step.accuracy, 5))
        curves.append(curve)
    with attempt.finishing():
        Curve.objects.bulk_create(curves)


def merge(attempt: Attempt) -> None:
    """The page averages whatever curves there are, so that it can show partial results."""
    attempt.subject(Comparison)
