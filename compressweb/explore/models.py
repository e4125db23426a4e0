import zlib
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Self

import numpy as np
from django.db import models, transaction
from django.urls import reverse
from numpy.typing import NDArray

from compressweb.corpora.models import Corpus, Run
from compressweb.jobs import lifecycle
from engine import VERSION
from engine.sampling import Pick

FIRST_PICKS = 25
MOST_PICKS = 1000


def phrase(keyword: str) -> str:
    """As a search."""
    return '"{}"'.format(keyword.translate(dict.fromkeys(map(ord, '"“”„'), " ")))


class Exploration(Run):
    """A run that one job makes, and that has a page of its own."""

    shared_as = ()

    class Meta(Run.Meta):
        abstract = True

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    @transaction.atomic
    def start_job(self, task: str, title: str) -> Self:
        url = self.get_absolute_url()
        self.job = lifecycle.start(task, self.owner, title, subject=self, url=url)
        self.save()
        return self

    def documents_query(self, keyword: str = "", days: tuple[date, date] | None = None) -> str:
        """For the list of a corpus's documents: this run's, with a keyword or between two days."""
        part = self.selection
        if keyword:
            part = replace(part, q=f"{part.q} {phrase(keyword)}".strip())
        if days:
            first, last = map(str, days)
            part = replace(part, since=max(part.since, first), until=min(part.until or last, last))
        return part.query_string()


class Sample(Exploration):
    """A search for the representative documents of a corpus."""

    wanted = models.PositiveIntegerField(default=FIRST_PICKS)
    exact = models.BooleanField(default=False)
    background = models.ForeignKey(Corpus, models.SET_NULL, null=True, related_name="+")
    background_revision = models.PositiveIntegerField(null=True)

    # Counts of documents, known once the search has begun.
    selected_count = models.PositiveIntegerField(null=True)
    used_count = models.PositiveIntegerField(null=True)  # fewer, if they did not fit in memory
    empty_count = models.PositiveIntegerField(default=0)
    copy_count = models.PositiveIntegerField(default=0)
    background_share = models.FloatField(default=1)  # of its documents that fitted
    counted_picks = models.PositiveIntegerField(default=0)  # that share the documents out

    def get_absolute_url(self) -> str:
        return reverse("explore:sample", args=[self.pk])

    def choices(self) -> dict[str, object]:
        own = {"count": self.wanted, "background": self.background_id, "exact": self.exact or None}
        return super().choices() | own

    def nearest_path(self, picks: int) -> Path:
        """For each document of the corpus, the rank of the pick that stands for it among the first
        `picks`, or 0. The file stays when more are picked, since other runs may select by it."""
        return self.folder / f"nearest-v1-{picks}.npy"

    @property
    def can_grow(self) -> bool:
        """More picks come from running the same search further, so it must still be the same."""
        lost_background = self.background_revision and not self.background_id
        return self.engine_version == VERSION and not lost_background


class ExplainedPick(models.Model):
    """A pick's character scores depend on the picks before it, so they are kept with it."""

    number = models.PositiveIntegerField()  # of the document in its corpus
    gain = models.FloatField()
    importance = models.FloatField(null=True)
    keywords = models.JSONField()  # [text, share] pairs
    packed_scores = models.BinaryField()

    class Meta:
        abstract = True

    @property
    def scores(self) -> NDArray[np.float32]:
        return np.frombuffer(zlib.decompress(self.packed_scores), "<f4")

    @property
    def words(self) -> list[str]:
        return [text for text, _ in self.keywords]

    @property
    def linked_keywords(self) -> list[tuple[str, float, str]]:
        return [(text, share, self.documents_query(text)) for text, share in self.keywords]

    def documents_query(self, keyword: str) -> str:
        """For the documents with a keyword, among those that this one was picked from."""
        raise NotImplementedError

    def take(self, pick: Pick, number: int) -> None:
        self.number, self.gain, self.importance = number, pick.gain, pick.importance
        self.keywords = [[keyword.text, keyword.share] for keyword in pick.keywords]
        self.packed_scores = zlib.compress(pick.scores.astype("<f4").tobytes(), 1)


class SamplePick(ExplainedPick):
    sample = models.ForeignKey(Sample, models.CASCADE, related_name="picks")
    rank = models.PositiveIntegerField()  # from 1
    explained = models.FloatField()
    stands_for = models.PositiveIntegerField(null=True)  # documents; counted when picking ends

    class Meta:
        ordering = ["rank"]
        constraints = [models.UniqueConstraint("sample", "rank", name="one_pick_a_rank")]

    def __str__(self) -> str:
        return f"pick {self.rank}"

    def get_absolute_url(self) -> str:
        return reverse("explore:pick", args=[self.sample_id, self.rank])

    def documents_query(self, keyword: str) -> str:
        return self.sample.documents_query(keyword)
