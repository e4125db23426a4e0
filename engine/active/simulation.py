"""Active learning with known labels in place of a person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.active.learner import Learner
from engine.active.learning import Fit
from engine.active.methods import Method
from engine.active.pool import Pool
from engine.errors import InputError
from engine.progress import Progress


@dataclass(frozen=True)
class Step:
    labelled: int
    document: int  # the one just asked about, as an index into the pool
    accuracy: float  # on the test texts; with one class seen, that of always guessing it
    fit: Fit | None


class Simulation:
    """A pool text whose label is None is never asked about, but is still part of the pool.

    Runs of several methods share what they learn from the unlabelled texts.
    """

    def __init__(
        self,
        texts: Sequence[str],
        labels: Sequence[str | None],
        test_texts: Sequence[str],
        test_labels: Sequence[str],
        *,
        seed: int = 0,
    ) -> None:
        self.names = sorted({label for label in labels if label is not None})
        if len(self.names) < 2:
            raise InputError("There is nothing to tell apart: the pool needs two different labels.")
        if not set(test_labels) & set(self.names):
            raise InputError("No test document has any of the pool's labels.")
        classes = {name: index for index, name in enumerate(self.names)}
        self._truth = {n: classes[label] for n, label in enumerate(labels) if label is not None}
        self._test_truth = np.array([classes.get(label, -1) for label in test_labels])
        every = [*texts, *test_texts]
        self._test = range(len(texts), len(every))
        order = np.random.default_rng(seed).permutation(len(texts))
        order = order[np.argsort([labels[number] is None for number in order], kind="stable")]
        self._pool = Pool(lambda numbers: [every[number] for number in numbers], order, seed)
        self._barred = [n for n in self._pool.numbers.tolist() if n not in self._truth]

    def run(self, method: Method, budget: int, progress: Progress | None = None) -> Iterator[Step]:
        """A step for each label, until the budget or the pool runs out."""
        progress = progress or Progress()
        test = self._pool.features(method.classifier, progress.part(0, 0.2)).rows(self._test)
        learner = Learner(self._pool, method, progress.part(0.2, 0.3))
        answers: dict[int, int] = {}
        fit = None
        while len(answers) < budget:
            progress.report("Asking and learning", 0.3 + 0.7 * len(answers) / budget)
            chosen = learner.choose(answers, fit, classes=len(self.names), barred=self._barred)
            if not chosen:
                return
            number = chosen[0].number
            answers[number] = self._truth[number]
            fit = learner.fit(answers)
            guesses = fit.predict(test) if fit else answers[number]
            yield Step(len(answers), number, float(np.mean(guesses == self._test_truth)), fit)
