"""The documents that each pick stands for: counted once the picks are on show, and listed."""

import re

import numpy as np

from compressweb.corpora.models import Corpus
from compressweb.corpora.store import Numbers, Store
from compressweb.corpora.subsets import Subset
from compressweb.explore.models import Sample, SamplePick
from compressweb.jobs.attempt import Attempt, publish
from engine.groups.texts import Texts
from engine.progress import Progress
lazy from engine.groups.clustering import nearest_picks  # with scipy, which pages do not need

_KEY = re.compile(
    r"pick\.([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.([0-9]{1,4})\.([0-9]{1,4})"
)


def stored_texts(store: Store, numbers: Numbers) -> Texts:
    return Texts(store.lengths()[numbers], lambda indices: store.contents(numbers[indices]))


def count(attempt: Attempt, sample: Sample, progress: Progress) -> None:
    """Ends the job. Every selected document is counted, even if the search had to leave it out."""
    store, numbers = sample.store(), sample.numbers()
    picks = list(sample.picks.only("number", "sample"))
    places = np.searchsorted(numbers, [pick.number for pick in picks]).tolist()
    counting = Progress(lambda _, done: progress.report("Counting what each pick stands for", done))
    nearest = nearest_picks(
        stored_texts(store, numbers), places, seed=sample.seed, progress=counting
    )
    ranks = np.zeros(store.count, "<u2")
    ranks[numbers] = nearest + 1
    for pick, size in zip(picks, np.bincount(ranks)[1:].tolist(), strict=True):
        pick.stands_for = size
    np.save(draft := attempt.draft("nearest.npy"), ranks)
    with attempt.finishing():
        publish(draft, sample.nearest_path(len(picks)))
        SamplePick.objects.bulk_update(picks, ["stands_for"], batch_size=200)
        Sample.objects.filter(pk=sample.pk).update(counted_picks=len(picks))


class PickSubsets:
    """Keys are pick.SAMPLE.PICKS.RANK. They are reached from the list of picks, not offered."""

    def choices(self, corpus: Corpus) -> list[tuple[str, str]]:
        return []

    def find(self, corpus: Corpus, key: str) -> Subset | None:
        if not (match := _KEY.fullmatch(key)):
            return None
        sample = Sample.objects.filter(corpus=corpus, pk=match[1]).first()
        picks, rank = int(match[2]), int(match[3])
        if not (sample and 1 <= rank <= picks and sample.nearest_path(picks).exists()):
            return None
        numbers = np.flatnonzero(np.load(sample.nearest_path(picks)) == rank)
        return Subset(f"the group around pick {rank} of {picks}", numbers)
