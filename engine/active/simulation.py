"""Active learning with known labels in place of a person."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice

import numpy as np
from scipy import sparse

from engine.active.learner import Learner
from engine.active.learning import Fit, fit
from engine.active.methods import Classifier, Method
from engine.active.pool import Pool
from engine.active.spaces import Matrix
from engine.active.span import Span
from engine.categories.categoriser import canonical
from engine.errors import InputError
from engine.progress import Progress

_LONGEST_SPAN = 1000  # with more labels, the span's rows are no shorter than the texts' own


@dataclass(frozen=True)
class Step:
    labelled: int
    document: int  # the one just asked about, as an index into the pool
    accuracy: float  # on the test texts; with one class seen, that of always guessing it
    _learn: Callable[[], Fit | None] = field(repr=False, compare=False)

    @cached_property
    def fit(self) -> Fit | None:
        """Made when it is asked for, since each takes megabytes."""
        return self._learn()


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
        self._test_texts = [canonical(text) for text in test_texts]
        self._test_rows: dict[Classifier, Matrix] = {}
        order = np.random.default_rng(seed).permutation(len(texts))
        unlabelled = np.array([label is None for label in labels])
        order = order[np.argsort(unlabelled[order], kind="stable")]
        self._pool = Pool(lambda numbers: [texts[number] for number in numbers], order, seed)
        self._barred = [n for n in self._pool.numbers.tolist() if n not in self._truth]

    def run(self, method: Method, budget: int, progress: Progress | None = None) -> Iterator[Step]:
        """A step for each label, until the budget or the pool runs out."""
        progress = progress or Progress()
        features = self._pool.features(method.classifier, progress.part(0, 0.2))
        if method.classifier not in self._test_rows:
            self._test_rows[method.classifier] = features.space.rows(self._test_texts)
        candidates, test = features.candidates, self._test_rows[method.classifier]
        long_rows = method.classifier is Classifier.TOPICS
        span = Span(candidates, test, budget) if long_rows and budget <= _LONGEST_SPAN else None
        learner = Learner(self._pool, method, progress.part(0.2, 0.3))
        choose = partial(learner.choose, classes=len(self.names), barred=self._barred)
        answers: dict[int, int] = {}

        def fit_first(count: int) -> Fit | None:
            return learner.fit(dict(islice(answers.items(), count)))

        fitted = None
        while len(answers) < budget and (chosen := choose(answers, fitted, rows=candidates)):
            progress.report("Asking and learning", 0.3 + 0.7 * len(answers) / budget)
            number = chosen[0].number
            answers[number] = self._truth[number]
            places, classes = features.places(list(answers)), np.array(list(answers.values()))
            if span:
                span.add(places[-1])
                candidates, test = span.candidates, span.test
            if len(set(classes)) > 1:
                rows = sparse.csr_array(candidates[places])
                fitted = fit(method.classifier, features.space, rows, classes)
            guesses = fitted.predict(test) if fitted else answers[number]
            accuracy = float(np.mean(guesses == self._test_truth))
            yield Step(len(answers), number, accuracy, partial(fit_first, len(answers)))
