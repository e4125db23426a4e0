import zlib
from pathlib import Path

import numpy as np
from django.db import models
from django.urls import reverse
from numpy.typing import NDArray

from compressweb.corpora.models import Corpus, Run
from engine import VERSION
from engine.sampling import Pick

FIRST_PICKS = 25
MOST_PICKS = 1000


class Sample(Run):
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

    shared_as = ()

    def get_absolute_url(self) -> str:
        return reverse("explore:sample", args=[self.pk])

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
