"""An evaluation as jobs: one reads the mail, a child tests each variant on each fold, and the
last step gathers their scores. A message's heatmap is made on demand, by a job of its own."""

import math
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import orjson
from django.db import transaction

from compressweb.accounts.models import User
from compressweb.jobs import lifecycle
from compressweb.jobs.attempt import Attempt, publish
from compressweb.jobs.models import Job, Queue
from compressweb.spam import intake
from compressweb.spam.mailstore import Arrival, MailStore
from compressweb.spam.models import SpamEvaluation
from compressweb.spam.results import Results
from engine import roc
from engine.errors import InputError
from engine.spam import evaluation as engine
from engine.spam.classifier import Explanation
from engine.spam.message import Label

MOST_FOLDS = 20
_FOLDS = "folds.npy"
_QUICK_MESSAGES = 20_000  # PPM learns so many in a few seconds


def start(evaluation: SpamEvaluation, uploads: intake.Uploads) -> Job:
    return intake.receive(evaluation, uploads, "spam.evaluate", "Evaluating on")


def start_again(evaluation: SpamEvaluation, earlier: SpamEvaluation) -> Job:
    """On the mail of an earlier evaluation, whose file the two then share."""
    evaluation.name, evaluation.unlabelled = earlier.name, earlier.unlabelled
    evaluation.shuffled = earlier.shuffled
    evaluation.folder.mkdir(parents=True)
    os.link(earlier.mail.path, evaluation.mail.path)
    return start(evaluation, {})


def prepare(attempt: Attempt) -> None:
    evaluation = attempt.subject(SpamEvaluation)
    if not evaluation.mail.path.exists():
        _store_mail(attempt, evaluation)
    folds: Sequence[int | None] = [None]
    if evaluation.folds:
        folds = _share_out_folds(attempt, evaluation)
    trials = range(len(evaluation.settings))
    parts = [{"trial": trial, "fold": fold} for trial in trials for fold in folds]
    attempt.progress.report("Testing", 0)
    attempt.fan_out("spam.evaluate_part", parts, merge="spam.gather")


def evaluate_part(attempt: Attempt) -> None:
    evaluation, part = attempt.subject(SpamEvaluation), attempt.job.arguments
    examples, trial = evaluation.mail.examples(), _trial(evaluation, part["trial"])
    news = f"Testing. Finished {evaluation.variants[part['trial']].name}"
    if part["fold"] is None:
        tested = engine.evaluate(examples, trial, attempt.progress)
        scores = tested.scores
        news += f", with a 1 − AUC of {roc.area_above(scores, tested.is_spam):.3%}"
    else:
        news += " on one fold"
        scores = engine.score_fold(examples, trial, part["fold"], attempt.progress)
    np.save(draft := attempt.draft("scores.npy"), scores)
    with attempt.finishing():
        publish(draft, _part_path(attempt, part["trial"], part["fold"]))
        Job.objects.filter(children=attempt.job).update(stage=news)


def gather(attempt: Attempt) -> None:
    evaluation, tested = attempt.subject(SpamEvaluation), []
    attempt.progress.report("Comparing the results", 1)
    is_spam = [entry.label is Label.SPAM for entry in evaluation.mail.entries()]
    for number, variant in enumerate(evaluation.variants):
        scores = _gathered(attempt, number, _folds(evaluation))
        tested.append((variant, engine.Evaluation(variant.recipe, scores, is_spam)))
    results = Results.of(tested, online=not evaluation.folds, seed=evaluation.seed)
    (draft := attempt.draft("results.json")).write_bytes(results.to_json())
    with attempt.finishing():
        publish(draft, evaluation.results_path)
        SpamEvaluation.objects.filter(pk=evaluation.pk).update(done=True)


def explanation(evaluation: SpamEvaluation, trial: int, message: int) -> Explanation | None:
    """None until a job has made it."""
    if not (path := evaluation.explanation_path(trial, message)).exists():
        return None
    stored = orjson.loads(path.read_bytes())
    scores = [math.nan if score is None else score for score in stored["scores"]]
    return Explanation(stored["text"], scores, stored["bias"], stored["score"])


def explaining_job(evaluation: SpamEvaluation, trial: int, message: int) -> Job | None:
    jobs = Job.objects.filter(subject=evaluation.pk, task="spam.explain")
    return jobs.filter(arguments__trial=trial, arguments__message=message).first()


@transaction.atomic
def start_explaining(
    evaluation: SpamEvaluation, trial: int, message: int, user: User, url: str
) -> Job:
    if (job := explaining_job(evaluation, trial, message)) and job.active:
        return job
    few = len(evaluation.results().is_spam) <= _QUICK_MESSAGES
    quick = few and evaluation.variants[trial].recipe.model == "ppm"
    return lifecycle.start(
        "spam.explain",
        user,
        f"Colouring a message of {evaluation.name}",
        subject=evaluation,
        arguments={"trial": trial, "message": message},
        url=url,
        queue=Queue.SHORT if quick else Queue.LONG,
    )


def explain(attempt: Attempt) -> None:
    evaluation, wanted = attempt.subject(SpamEvaluation), attempt.job.arguments
    attempt.progress.report("Training the filter as it was when it met this message", 0)
    examples, trial = evaluation.mail.examples(), _trial(evaluation, wanted["trial"])
    found = engine.explain_as_scored(examples, trial, wanted["message"], attempt.progress)
    draft = attempt.draft("explanation.json")
    draft.write_bytes(orjson.dumps({"version": 1, **found._asdict()}))
    with attempt.finishing():
        publish(draft, evaluation.explanation_path(**wanted))


def _store_mail(attempt: Attempt, evaluation: SpamEvaluation) -> None:
    mail = intake.labelled_mail(evaluation, attempt.progress)
    engine.require_both_classes(mail.examples)
    evaluation.unlabelled, evaluation.shuffled = mail.unlabelled, mail.sorted_by_class
    if evaluation.shuffled:
        mail.shuffle(evaluation.seed)
    folds: Sequence[int | None] = mail.folds or [None] * len(mail.names)
    arrivals = [
        Arrival(name, *example, fold)
        for name, example, fold in zip(mail.names, mail.examples, folds, strict=True)
    ]
    MailStore(draft := attempt.draft("mail.sqlite3")).write(arrivals)
    with attempt.writing():
        evaluation.save(update_fields=["unlabelled", "shuffled"])
        publish(draft, evaluation.mail.path)
        intake.discard(evaluation)


def _share_out_folds(attempt: Attempt, evaluation: SpamEvaluation) -> list[int]:
    """Save each message's fold, and give the distinct ones."""
    folds = [entry.fold for entry in evaluation.mail.entries() if entry.fold is not None]
    evaluation.given_folds = bool(folds)
    examples = [] if folds else evaluation.mail.examples()
    folds = folds or engine.make_folds(examples, evaluation.folds or 0, evaluation.seed)
    if len(distinct := sorted(set(folds))) > MOST_FOLDS:
        raise InputError(f"This mail comes in {len(distinct)} folds. The most is {MOST_FOLDS}.")
    evaluation.folds = len(distinct)
    np.save(draft := attempt.draft(_FOLDS), folds)
    with attempt.writing():
        publish(draft, evaluation.folder / _FOLDS)
        evaluation.save(update_fields=["folds", "given_folds"])
    return distinct


def _folds(evaluation: SpamEvaluation) -> list[int] | None:
    return np.load(evaluation.folder / _FOLDS).tolist() if evaluation.folds else None


def _trial(evaluation: SpamEvaluation, number: int) -> engine.Trial:
    variant = evaluation.variants[number]
    return engine.Trial(variant.recipe, _folds(evaluation), variant.noise, evaluation.seed)


def _gathered(attempt: Attempt, trial: int, folds: list[int] | None) -> list[float]:
    if folds is None:
        return list(np.load(_part_path(attempt, trial, None)).tolist())
    parts = {fold: iter(np.load(_part_path(attempt, trial, fold)).tolist()) for fold in set(folds)}
    return [next(parts[fold]) for fold in folds]


def _part_path(attempt: Attempt, trial: int, fold: int | None) -> Path:
    return attempt.job.scratch / f"scores-{trial}-{fold}.npy"
