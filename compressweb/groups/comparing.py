"""The comparison of seedings as a job, with a child for each trial."""

from collections import defaultdict
from dataclasses import astuple, dataclass

import numpy as np
import orjson
from django.db import transaction
from django.urls import reverse

from compressweb.corpora.store import Numbers
from compressweb.explore.standing import stored_texts
from compressweb.groups.models import Grouping
from compressweb.jobs import lifecycle
from compressweb.jobs.attempt import Attempt, publish
from engine.errors import InputError
from engine.groups.settings import USUAL_KS, Seeding
lazy from engine.groups.comparison import compare_seedings  # with scipy, which pages do not need

TRIALS = 6


@dataclass(frozen=True)
class Summary:
    """Means over the trials, with their standard errors."""

    seeding: Seeding
    k: int
    entropy: float
    entropy_error: float
    drift: float
    drift_error: float


@transaction.atomic
def start(grouping: Grouping) -> Grouping:
    """Does nothing if the comparison is made or under way."""
    grouping = Grouping.objects.select_for_update().get(pk=grouping.pk)
    if not (grouping.trials or (grouping.comparison_job and grouping.comparison_job.active)):
        title = f"Comparing ways to start groups of {grouping.corpus.name}"
        url = reverse("groups:comparison", args=[grouping.pk])
        grouping.comparison_job = lifecycle.start(
            "groups.compare", grouping.owner, title, subject=grouping, url=url
        )
        grouping.save(update_fields=["comparison_job"])
    return grouping


def fan_out(attempt: Attempt) -> None:
    _labelled(attempt.subject(Grouping))
    attempt.progress.report(f"Running {TRIALS} trials", 0)
    attempt.fan_out("groups.trial", ({"trial": n} for n in range(TRIALS)), merge="groups.merge")


def run_trial(attempt: Attempt) -> None:
    grouping, trial = attempt.subject(Grouping), attempt.job.arguments["trial"]
    numbers, labels = _labelled(grouping)
    outcomes = compare_seedings(
        stored_texts(grouping.store(), numbers),
        labels,
        sorted({*USUAL_KS, grouping.wanted}),
        preset=grouping.preset,
        seed=grouping.seed + trial,
        progress=attempt.progress,
    )
    draft = attempt.draft("trial.json")
    draft.write_bytes(orjson.dumps([astuple(outcome) for outcome in outcomes]))
    with attempt.finishing():
        publish(draft, attempt.job.scratch / f"trial-{trial}.json")


def merge(attempt: Attempt) -> None:
    paths = (attempt.job.scratch / f"trial-{trial}.json" for trial in range(TRIALS))
    trials = [orjson.loads(path.read_bytes()) for path in paths]
    with attempt.finishing():
        Grouping.objects.filter(pk=attempt.subject(Grouping).pk).update(trials=trials)


def summaries(grouping: Grouping) -> list[Summary]:
    """In order of k, then of seeding."""
    measured = defaultdict[tuple[int, Seeding], list[list[float]]](list)
    for trial in grouping.trials:
        for seeding, k, *figures in trial:
            measured[k, Seeding(seeding)].append(figures)
    found = []
    for (k, seeding), rows in sorted(measured.items(), key=lambda item: item[0][0]):
        means = np.mean(rows, axis=0).tolist()
        errors = (np.std(rows, axis=0) / np.sqrt(max(1, len(rows) - 1))).tolist()
        found.append(Summary(seeding, k, means[0], errors[0], means[1], errors[1]))
    return found


def _labelled(grouping: Grouping) -> tuple[Numbers, list[str]]:
    """The documents that have a label, and the first label of each."""
    labels = grouping.store().labels()
    numbers = [number for number in grouping.numbers().tolist() if labels[number]]
    first = [labels[number][0] for number in numbers]
    if len(set(first)) < 2:
        raise InputError(
            "The comparison needs documents with at least two different labels. "
            "Import the corpus with a label column, or group more of it."
        )
    return np.array(numbers), first
