import uuid

import numpy as np
from django.db import models
from django.urls import reverse

from compressweb.corpora.store import Numbers
from compressweb.explore.models import Exploration
from compressweb.jobs.models import Job
from engine.groups.settings import Seeding

SEEDING_NAMES = {
    Seeding.CERS: "Representative documents",
    Seeding.KMEANS_PLUS_PLUS: "k-means++",
    Seeding.KATSAVOUNIDIS: "Farthest apart (Katsavounidis)",
    Seeding.RANDOM: "Random documents",
}
_KEYWORDS_IN_NAME = 3
_ENOUGH_FOR_KEYWORDS = 20  # documents


class Grouping(Exploration):
    """A corpus, or a part of it, sorted into groups."""

    wanted = models.PositiveIntegerField()
    seeding = models.CharField(max_length=20, default=Seeding.CERS.value)

    # Results, of which the groups are rows of their own.
    grouped_count = models.PositiveIntegerField(default=0)
    empty_count = models.PositiveIntegerField(default=0)
    seeds = models.JSONField(default=list)  # the numbers of the documents that k-means began with
    points = models.JSONField(default=list)  # of the map: [number, group's position, x, y]

    comparison_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    trials = models.JSONField(default=list)  # each trial's [seeding, k, entropy, drift] rows

    def __str__(self) -> str:
        return f"{self.wanted} groups"

    def get_absolute_url(self) -> str:
        return reverse("groups:grouping", args=[self.pk])

    def choices(self) -> dict[str, object]:
        return super().choices() | {"k": self.wanted, "seeding": self.seeding}

    @property
    def seeding_name(self) -> str:
        return SEEDING_NAMES[Seeding(self.seeding)]

    def listed(self) -> list[Group]:
        return list(self.groups.defer("packed_members"))


class Group(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)  # also its key as a subset
    grouping = models.ForeignKey(Grouping, models.CASCADE, related_name="groups")
    position = models.PositiveIntegerField()  # from 1, largest first
    given_name = models.CharField(max_length=100, blank=True)
    size = models.PositiveIntegerField()
    keywords = models.JSONField()
    typical = models.PositiveIntegerField()  # the number of a document
    packed_members = models.BinaryField()  # their numbers, as little-endian 32-bit integers

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint("grouping", "position", name="one_group_a_position")]

    def __str__(self) -> str:
        return f"group {self.position} ({self.name})"

    @property
    def name(self) -> str:
        return self.given_name or self.default_name

    @property
    def default_name(self) -> str:
        return ", ".join(self.keywords[:_KEYWORDS_IN_NAME]) or f"Group {self.position}"

    @property
    def loose(self) -> bool:
        """Whether it is held together by addresses and signatures, which are never keywords."""
        return self.size >= _ENOUGH_FOR_KEYWORDS and len(self.keywords) < _KEYWORDS_IN_NAME

    @property
    def members(self) -> Numbers:
        return np.frombuffer(self.packed_members, "<u4").astype(np.int64)
