"""Trains on one part of a corpus and reports on the other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from compressweb.categories.baselines import baseline_predictions
from compressweb.categories.dataset import Dataset, Example, categories_of, truth_of
from compressweb.categories.metrics import curves, precision_recall_f1, quality
from compressweb.categories.notes import Note, Topic, counted
from compressweb.categories.report import Baseline, CategoryResult, Contribution, Outcome, Report
from compressweb.categories.training import train
from engine.categories.arrays import Flags, Floats
from engine.categories.categoriser import Categoriser, Predictions
from engine.categories.code_lengths import code_length_tables, pairs_behind
from engine.categories.settings import Settings
from engine.categories.stacked import Stacked
from engine.categories.telling import telling_strings
from engine.progress import Progress

_FEW_TESTS = 100
_LIKELIEST_KEPT = 3


@dataclass(frozen=True)
class Evaluation:
    categoriser: Categoriser  # trained without the test documents
    report: Report


def evaluate(
    dataset: Dataset,
    settings: Settings | None = None,
    progress: Progress | None = None,
    *,
    baselines: bool = True,
) -> Evaluation:
    settings, progress = settings or Settings(), progress or Progress()
    split = dataset.with_test_part(settings.seed)
    trained = train(split, settings, progress.part(0, 0.4))
    trial = _Trial(split, trained.categoriser, settings.seed, progress.part(0.4, 0.45))
    notes = list(trained.notes)
    if len(trial.test) < _FEW_TESTS:
        message = f"With only {counted(len(trial.test))} to test on, these figures are rough."
        notes.append(Note(Topic.FEW_TESTS, message))
    report = Report(
        preset=settings.preset,
        multi_label=dataset.multi_label,
        own_split=split is dataset,
        training=trained.documents,
        unit=trained.categoriser.method.unit,
        quality=quality(trial.truth, trial.given),
        compression=trial.contribution(progress.part(0.45, 0.5)),
        categories=tuple(trial.categories(progress.part(0.5, 0.7))),
        baselines=tuple(trial.baselines(progress.part(0.7, 1))) if baselines else (),
        outcomes=tuple(trial.outcomes()),
        notes=tuple(notes),
    )
    return Evaluation(trained.categoriser, report)


class _Trial:
    """Its columns are the model's categories, and then any that only test documents have."""

    def __init__(
        self, dataset: Dataset, categoriser: Categoriser, seed: int, progress: Progress
    ) -> None:
        self._categoriser, self._seed = categoriser, seed
        known, training = categoriser.categories, dataset.part(tested=False)
        self.test = dataset.part(tested=True)
        self._names = [*known, *(name for name in categories_of(self.test) if name not in known)]
        self._learned = _texts(training), truth_of(training, known)
        self.truth = truth_of(self.test, self._names)
        self._found = categoriser.predict(_texts(self.test), progress)
        self.given = self._widened(self._found.given)
        self._probabilities = np.zeros(self.truth.shape)
        self._probabilities[:, : len(known)] = self._found.probabilities

    def contribution(self, progress: Progress) -> Contribution | None:
        method = self._categoriser.method
        if not isinstance(method, Stacked):
            return None
        if not method.alone:
            return Contribution(False, quality(self.truth, self.given), 0)
        alone = replace(self._categoriser, method=method.alone)
        found = alone.predict(_texts(self.test), progress)
        linear = _scores(found, method.alone) * method.weights[0] / method.alone.weights[0]
        spreads = float((_scores(self._found, method) - linear).std()), float(linear.std())
        without = quality(self.truth, self._widened(found.given))
        return Contribution(True, without, spreads[0] / (sum(spreads) or 1))

    def categories(self, progress: Progress) -> Iterator[CategoryResult]:
        model, seed, sizes = self._categoriser, self._seed, self._learned[1].sum(axis=0)
        telling = telling_strings(model, *self._learned, seed=seed, progress=progress.part(0, 0.5))
        pairs = pairs_behind(model, *self._learned, progress.part(0.5, 0.7))
        tested = _texts(self.test), self.truth[:, : len(sizes)]
        tables = code_length_tables(pairs, *tested, seed=seed, progress=progress.part(0.7, 1))
        rates = precision_recall_f1(self.truth, self.given).T.tolist()
        for column, (precision, recall, f1) in enumerate(rates):
            trained, relevant = column < len(sizes), self.truth[:, column]
            yield CategoryResult(
                self._names[column],
                int(sizes[column]) if trained else 0,
                int(relevant.sum()),
                precision,
                recall,
                f1,
                *curves(relevant, self._probabilities[:, column]),
                telling=telling[column] if trained else (),
                code_lengths=tables[column] if trained else None,
            )

    def baselines(self, progress: Progress) -> Iterator[Baseline]:
        for name, found in baseline_predictions(
            *self._learned,
            _texts(self.test),
            multi_label=self._categoriser.multi_label,
            seed=self._seed,
            progress=progress,
        ):
            given = self._widened(found)
            f1 = precision_recall_f1(self.truth, given)[2]
            yield Baseline(name, quality(self.truth, given), tuple(f1.tolist()))

    def outcomes(self) -> Iterator[Outcome]:
        for line, example in enumerate(self.test):
            order = np.argsort(-self._probabilities[line], kind="stable")
            kept = (self.truth[line] | self.given[line])[order]
            kept[:_LIKELIEST_KEPT] = True
            yield Outcome(
                example.position,
                example.id,
                tuple(compress(self._names, self.truth[line])),
                tuple(self._names[column] for column in order[self.given[line, order]]),
                {
                    self._names[c]: round(float(self._probabilities[line, c]), 5)
                    for c in order[kept]
                },
            )

    def _widened(self, given: Flags) -> Flags:
        return np.pad(given, ((0, 0), (0, len(self._names) - given.shape[1])))


def _texts(examples: Sequence[Example]) -> list[str]:
    return [example.text for example in examples]


def _scores(found: Predictions, method: Stacked) -> Floats:
    return (found.log_odds - method.calibration.offsets) / method.calibration.slope
