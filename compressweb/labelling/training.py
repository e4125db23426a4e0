"""The worker's part: ranking the next questions, measuring the model, and applying it."""

from dataclasses import asdict
from itertools import islice
from uuid import UUID

import numpy as np

from compressweb.categories import predictions
from compressweb.categories.jobs import adopt
from compressweb.categories.training import predict
from compressweb.jobs.attempt import Attempt, publish
from compressweb.labelling.answering import retrain
from compressweb.labelling.dealing import HAND
from compressweb.labelling.models import Project
from compressweb.labelling.plan import plan_of
from compressweb.labelling.tally import Tally
from engine.active.learner import Answers, Learner
from engine.active.learning import Fit
from engine.active.methods import Method
from engine.active.pool import Pool
from engine.active.stopping import Assessment, assess, checkpoints
from engine.categories.categoriser import Categoriser
from engine.errors import InputError
from engine.progress import Progress

_MOST_LEARNED = 10_000  # the latest labels, since all are learned again after every answer
_PROJECTS_KEPT = 2  # in each worker process; one takes up to 400 MB


class _Trainer:
    """All that is slow to work out and depends on no answer, and the curve's earlier guesses."""

    def __init__(self, project: Project, progress: Progress) -> None:
        progress.report("Reading the documents", 0)
        self._plan = plan = plan_of(project)
        order = np.concatenate([plan.pool, np.fromiter(plan.seeds, np.int64)])
        pool = Pool(project.store().contents, order, project.seed)
        self.learner = Learner(pool, Method.of(project.strategy, project.classifier), progress)
        self._guesses: dict[int, dict[int, int]] = {}

    def assess(self, tally: Tally, answers: Answers, latest: Fit | None) -> Assessment:
        checks, guesses, known = tally.labels(held_out=True), {}, self._guesses
        numbers = list({*self._plan.reserve.tolist(), *checks})
        self._guesses = {}
        for size in checkpoints(len(answers)) if checks and latest else ():
            first = tuple(islice(answers.items(), size))
            found = known.get(hash(first), {})
            if not found.keys() >= checks.keys():
                fit = latest if size == len(answers) else self.learner.fit(dict(first))
                if fit is None:
                    continue
                classes = fit.predict(self.learner.features.rows(numbers)).tolist()
                found = dict(zip(numbers, classes, strict=True))
            self._guesses[hash(first)], guesses[size] = found, [found[n] for n in checks]
        return assess(list(checks.values()), guesses, min(tally.examples().values()))


_trainers: dict[UUID, _Trainer] = {}  # the latest used comes last


def _trainer(project: Project, progress: Progress) -> _Trainer:
    trainer = _trainers.pop(project.pk, None)
    while len(_trainers) >= _PROJECTS_KEPT:
        del _trainers[next(iter(_trainers))]
    return _trainers.setdefault(project.pk, trainer or _Trainer(project, progress))


def learn(attempt: Attempt) -> None:
    """Answers that arrive meanwhile are left to the next job, which this one starts."""
    project = attempt.subject(Project)
    trainer = _trainer(project, attempt.progress)
    project = attempt.subject(Project)  # that may have taken a while
    tally, rows = Tally(project), Project.objects.filter(pk=project.pk)
    answers = _answers(tally)
    fit = trainer.learner.fit(answers)
    chosen = trainer.learner.choose(
        answers,
        fit,
        classes=len(tally.names),
        count=HAND * (len(tally.people()) + 6),  # every hand, and some while the next job runs
        barred=[*tally.outcomes, *tally.skipped],
    )
    with attempt.writing():
        rows.update(ranking=[[choice.number, choice.reason] for choice in chosen])
    assessment = asdict(trainer.assess(tally, answers, fit))
    draft = attempt.draft(project.model_path.name)
    if fit:
        _categoriser(fit, tally).save(draft)
    with attempt.finishing():
        latest = project.locked()
        if fit:
            publish(draft, project.model_path)
        rows.update(learned=project.version, assessment=assessment, trained=bool(fit))
        if latest.version != project.version:
            retrain(latest)


def predict_all(attempt: Attempt) -> None:
    names = set(attempt.subject(Project).labels.values_list("pk", "name"))
    project = attempt.subject(Project)  # after the names, so that its model is no older than they
    store, draft = project.store(), attempt.draft(project.predictions_path.name)
    model = _final_model(project, attempt.progress.part(0, 0.3))
    found = predict(model, store.documents(), attempt.progress.part(0.3, 1), count=store.count)
    predictions.write(draft, enumerate(found))
    with attempt.finishing():
        if not names <= set(project.locked().labels.values_list("pk", "name")):
            raise InputError("A label was renamed meanwhile. Predict again.")
        publish(draft, project.predictions_path)
        Project.objects.filter(pk=project.pk).update(predicted=project.version)


def keep_as_categoriser(attempt: Attempt) -> None:
    project = attempt.subject(Project)
    adopt(attempt, project.corpus, project.name, _final_model(project, attempt.progress))


def _final_model(project: Project, progress: Progress) -> Categoriser:
    """With every label given so far, whether or not retraining has caught up."""
    if project.trained and project.learned == project.version:
        return Categoriser.load(project.model_path)
    tally = Tally(project)
    if fit := _Trainer(project, progress).learner.fit(_answers(tally)):
        return _categoriser(fit, tally)
    raise InputError("There is no model yet: two labels need an example each.")


def _answers(tally: Tally) -> Answers:
    return dict(list(tally.labels(held_out=False).items())[-_MOST_LEARNED:])


def _categoriser(fit: Fit, tally: Tally) -> Categoriser:
    return fit.categoriser([tally.names[label] for label in fit.classes.tolist()])
