from functools import lru_cache
from pathlib import Path
from typing import ClassVar

from django.db import models
from django.urls import reverse

from compressweb.accounts.models import Right, User
from compressweb.accounts.ownership import Owned
from compressweb.corpora.models import Corpus, engine_version
from compressweb.jobs.models import Job
from compressweb.stress.starter import starter_model
from engine.errors import InputError
from engine.stress.model import StressModel

_open_model = lru_cache(maxsize=4)(StressModel.load)  # a published file never changes


class Work(Owned):
    """Something that a job makes from uploaded files."""

    name = models.CharField(max_length=200)
    encoding = models.CharField(max_length=40, blank=True)
    engine_version = models.CharField(max_length=20, default=engine_version)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    problem_count = models.PositiveIntegerField(default=0)
    problems = models.JSONField(default=list)  # the first ones

    results: ClassVar[tuple[str, ...]]  # the fields that are saved when the job ends

    class Meta(Owned.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def upload_folder(self) -> Path:
        return self.folder / "upload"


class Lexicon(Work):
    """A model trained on a user's lexicon, and how well it does."""

    method = models.JSONField(default=dict)
    clitics = models.TextField(blank=True)
    words = models.PositiveIntegerField(default=0)  # 0 until the model is ready
    report = models.JSONField(null=True)
    untested = models.TextField(blank=True)  # why there is no report

    results = ("report", "untested")

    def get_absolute_url(self) -> str:
        return reverse("stress:lexicon", args=[self.pk])

    @property
    def model_path(self) -> Path:
        return self.folder / "stress.model"

    @property
    def mistakes_path(self) -> Path:
        return self.folder / "mistakes-1.jsonl"


class Marking(Work):
    """A file or corpus with its stresses marked."""

    lexicon = models.ForeignKey(Lexicon, models.SET_NULL, null=True, related_name="+")
    model_name = models.CharField(max_length=200, blank=True)  # empty for the Slovenian model
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="+")
    revision = models.PositiveIntegerField(null=True)
    documents = models.PositiveIntegerField(null=True)  # None for a plain text
    opening = models.TextField(blank=True)

    shared_as = ()
    results = ("documents", "opening", "problem_count", "problems")

    def get_absolute_url(self) -> str:
        return reverse("stress:marking", args=[self.pk])

    @classmethod
    def visible_to(cls, user: User, right: Right = Right.VIEW) -> models.QuerySet[Marking]:
        """One's own, but a copy of a corpus only for as long as one may see the corpus."""
        readable = models.Q(corpus=None) | models.Q(corpus__in=Corpus.visible_to(user))
        return cls._default_manager.filter(readable, owner=user)

    @property
    def result_path(self) -> Path:
        return self.folder / ("stressed.txt" if self.documents is None else "stressed-1.jsonl")


class Fix(models.Model):
    """A user's own stress for a word, under one model."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, null=True, related_name="+")
    form = models.CharField(max_length=64)
    stressed = models.CharField(max_length=256)

    class Meta:
        ordering = ["form"]
        constraints = [
            models.UniqueConstraint("user", "lexicon", "form", name="one_fix_a_word"),
            models.UniqueConstraint(
                "user", "form", condition=models.Q(lexicon=None), name="one_starter_fix_a_word"
            ),
        ]

    def __str__(self) -> str:
        return self.stressed


def model_of(lexicon: Lexicon | None) -> StressModel:
    """None stands for the Slovenian model throughout."""
    if lexicon and not lexicon.words:
        raise InputError(f"{lexicon.name} has not been trained yet.")
    return _open_model(lexicon.model_path) if lexicon else starter_model()
