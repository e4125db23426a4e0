"""Sampling as a job, whose picks are stored as they are found."""

import time

import numpy as np
from django.db import transaction

from compressweb.corpora.models import Corpus
from compressweb.explore import standing
from compressweb.explore.models import MOST_PICKS, Sample, SamplePick
from compressweb.jobs.attempt import Attempt
from engine.errors import InputError
from engine.sampling import Sampler, affordable

_SAVE_SECONDS = 0.2
_PICKING = 0.65  # of the whole time


def start(sample: Sample) -> Sample:
    title = f"Picking representative documents of {sample.corpus.name}"
    return sample.start_job("explore.sample", title)


def start_first(corpus: Corpus, **_: object) -> None:
    start(Sample(owner=corpus.owner, corpus=corpus, revision=corpus.revision))


@transaction.atomic
def pick_more(sample: Sample, count: int) -> None:
    sample = Sample.objects.select_for_update().get(pk=sample.pk)
    if sample.can_grow and not (sample.job and sample.job.active):
        sample.wanted = min(sample.picks.count() + count, MOST_PICKS)
        start(sample)


def run(attempt: Attempt) -> None:
    sample = attempt.subject(Sample)
    _pick(attempt, sample)
    if sample.picks.exists():
        standing.count(attempt, sample, attempt.progress.part(_PICKING, 1))


def _pick(attempt: Attempt, sample: Sample) -> None:
    """The search is repeatable, so a retry or "pick more" passes over the picks it has."""
    if not sample.can_grow:
        raise InputError("These picks cannot be continued. Start picking again.")
    attempt.progress.report("Loading the documents", 0)
    numbers, texts, background = _load(sample)
    sampler = Sampler(
        texts,
        preset=sample.preset,
        exact=sample.exact,
        seed=sample.seed,
        background=background,
        progress=attempt.progress.part(0, _PICKING),
    )
    sample.empty_count, sample.copy_count = sampler.empty, sampler.copies
    with attempt.writing():
        sample.save()
    kept, unsaved, saved_at = sample.picks.count(), list[SamplePick](), 0.0
    for rank, pick in enumerate(sampler.picks(sample.wanted), 1):
        if rank > kept:
            unsaved.append(SamplePick(sample=sample, rank=rank, explained=pick.explained))
            unsaved[-1].take(pick, numbers[pick.index])
        if unsaved and time.monotonic() - saved_at > _SAVE_SECONDS:
            with attempt.writing():
                SamplePick.objects.bulk_create(unsaved)
            unsaved, saved_at = [], time.monotonic()
    with attempt.writing():
        SamplePick.objects.bulk_create(unsaved)


def _load(sample: Sample) -> tuple[list[int], list[str], list[str]]:
    """The numbers and texts of the documents, and the background's texts, that fit in memory."""
    store, selected = sample.store(), sample.numbers()
    lengths = store.lengths()[selected]
    known = sample.background.store(sample.background_revision) if sample.background else None
    if known:
        lengths = np.concatenate([lengths, known.lengths()])
    fitting = np.asarray(affordable(lengths.tolist(), preset=sample.preset, seed=sample.seed))
    numbers = selected[fitting[fitting < len(selected)]].tolist()
    background = known.contents(fitting[len(numbers) :] - len(selected)) if known else []
    sample.selected_count, sample.used_count = len(selected), len(numbers)
    sample.background_share = len(background) / known.count if known else 1
    return numbers, store.contents(numbers), background
