"""A project's learner, kept in a worker's memory from one answer to the next."""

from contextlib import suppress
from itertools import islice
from uuid import UUID

import numpy as np

from compressweb.jobs.attempt import Attempt, publish
from compressweb.labelling.dealing import HAND
from compressweb.labelling.models import Project
from compressweb.labelling.plan import plan_of
from compressweb.labelling.tally import Tally
from engine.active.learner import Answers, Learner
from engine.active.learning import Fit
from engine.active.methods import Classifier, Method
from engine.active.pool import Pool
from engine.active.stopping import LEAST_CHECKS, Assessment, assess, checkpoints
from engine.categories.categoriser import Categoriser, canonical
from engine.errors import InputError
from engine.progress import Progress

_MOST_LEARNED = 10_000  # the latest labels, since all are learned again after every answer
_PROJECTS_KEPT = 2  # in each worker process; one takes up to 400 MB


class Trainer:
    """All that is slow to work out and depends on no answer, and the curve's earlier guesses."""

    def __init__(self, project: Project, progress: Progress) -> None:
        progress.report("Reading the documents", 0)
        self._plan = plan = plan_of(project)
        self._read, self._topics = project.store().contents, project.topics_path
        self._method = Method.of(project.strategy, project.classifier)
        order = np.concatenate([plan.pool, np.fromiter(plan.seeds, np.int64)])
        self._pool = Pool(self._read, order, project.seed)
        self._learner = Learner(self._pool, self._method, progress)
        self._guesses: dict[int, dict[int, int]] = {}
        self._unsaved = self._method.classifier is Classifier.TOPICS
        with suppress(FileNotFoundError, InputError):
            self._pool.load_topics(self._topics)
            self._unsaved = False

    def prepare(self, attempt: Attempt, progress: Progress) -> None:
        """Do the slow part of the first `fit`, and spare every other process from doing it."""
        self._pool.features(self._method.classifier, progress)
        if self._unsaved:
            self._pool.save_topics(draft := attempt.draft(self._topics.name))
            with attempt.writing():
                publish(draft, self._topics)
            self._pool.load_topics(self._topics)  # the shared file, in place of a private copy
            self._unsaved = False

    def fit(self, tally: Tally) -> Fit | None:
        return self._learner.fit(_answers(tally))

    def ranking(self, tally: Tally, fit: Fit | None) -> list[tuple[int, str]]:
        chosen = self._learner.choose(
            _answers(tally),
            fit,
            classes=len(tally.names),
            count=HAND * (len(tally.people()) + 6),  # every hand, and some while the next job runs
            barred=[*tally.outcomes, *tally.skipped],
        )
        return [(choice.number, choice.reason) for choice in chosen]

    def assess(self, tally: Tally, latest: Fit | None) -> Assessment:
        answers, checks = _answers(tally), tally.labels(held_out=True)
        numbers = list({*self._plan.reserve.tolist(), *checks})
        guesses, known, self._guesses = {}, self._guesses, {}
        for size in checkpoints(len(answers)) if checks and latest else ():
            first = tuple(islice(answers.items(), size))
            found = known.get(hash(first), {})
            if not found.keys() >= checks.keys():
                fit = latest if size == len(answers) else self._learner.fit(dict(first))
                if fit is None:
                    continue
                classes = fit.predict(self._learner.features.rows(numbers)).tolist()
                found = dict(zip(numbers, classes, strict=True))
            self._guesses[hash(first)], guesses[size] = found, [found[n] for n in checks]
        return assess(list(checks.values()), guesses, min(tally.examples().values()))

    def categoriser(self, tally: Tally, fit: Fit) -> Categoriser:
        checks = tally.labels(held_out=True)
        if len(checks) < LEAST_CHECKS:  # so few would calibrate worse than none
            checks = {}
        names = [tally.names[label] for label in fit.classes.tolist()]
        texts = list(map(canonical, self._read(list(checks))))
        return fit.categoriser(names, texts, list(checks.values()))


_trainers: dict[UUID, Trainer] = {}  # the latest used comes last


def trainer_of(project: Project, progress: Progress) -> Trainer:
    trainer = _trainers.pop(project.pk, None)
    while len(_trainers) >= _PROJECTS_KEPT:
        del _trainers[next(iter(_trainers))]
    return _trainers.setdefault(project.pk, trainer or Trainer(project, progress))


def _answers(tally: Tally) -> Answers:
    return dict(list(tally.labels(held_out=False).items())[-_MOST_LEARNED:])
