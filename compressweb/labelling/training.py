"""The worker's part: ranking the next questions, measuring the model, and applying it."""

from dataclasses import asdict

from compressweb.categories import predictions
from compressweb.categories.jobs import adopt
from compressweb.categories.training import predict
from compressweb.jobs.attempt import Attempt, publish
from compressweb.labelling.answering import retrain
from compressweb.labelling.models import Project
from compressweb.labelling.tally import Tally
from compressweb.labelling.trainer import Trainer, trainer_of
from engine.active.learning import Fit
from engine.categories.categoriser import Categoriser
from engine.errors import InputError
from engine.progress import Progress


def learn(attempt: Attempt) -> None:
    """Answers that arrive meanwhile are left to the next job, which this one starts."""
    project = attempt.subject(Project)
    rows = Project.objects.filter(pk=project.pk)
    trainer = trainer_of(project, attempt.progress.part(0, 0.2))

    def rank(tally: Tally, fit: Fit | None) -> None:
        ranking = trainer.ranking(tally, fit)
        with attempt.writing():
            rows.update(ranking=ranking)

    if not project.learned:  # typical documents need no classifier, and so need not wait for one
        rank(Tally(project), None)
    trainer.prepare(attempt, attempt.progress.part(0.2, 1))
    project = attempt.subject(Project)  # that may have taken a while
    tally = Tally(project)
    rank(tally, fit := trainer.fit(tally))
    assessment = asdict(trainer.assess(tally, fit))
    draft = attempt.draft(project.model_path.name)
    if fit:
        trainer.categoriser(tally, fit).save(draft)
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
        return project.model()
    tally, trainer = Tally(project), Trainer(project, progress)
    if fit := trainer.fit(tally):
        return trainer.categoriser(tally, fit)
    raise InputError("There is no model yet: two labels need an example each.")
