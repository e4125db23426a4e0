import os
from functools import cached_property, lru_cache
from pathlib import Path
from typing import ClassVar

from django.db import models
from django.http import Http404
from django.urls import reverse
from django.utils.text import slugify

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Owned
from compressweb.corpora.models import engine_version
from compressweb.jobs.models import ACTIVE, Job
from compressweb.spam import lessons, starter, teaching
from compressweb.spam.filter import SpamFilter
from compressweb.spam.log import locked_log
from compressweb.spam.mailstore import MailStore
from compressweb.spam.results import Results
from compressweb.spam.variants import SETTINGS, Variant
from engine.errors import InputError
from engine.spam.recipe import Recipe
from engine.spam.verdicts import LEAST_HAM


class StoredFilter(Owned):
    """Its files are the truth about what it has learned, and about its threshold."""

    name = models.CharField(max_length=200)
    preset = models.CharField(max_length=20, default="default")
    settings = models.JSONField()  # its `Recipe`, as a preset may change between releases
    from_starter = models.BooleanField(default=False)

    class Meta(Owned.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["owner"], condition=models.Q(from_starter=True), name="one_starter_copy"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("spam:paste", args=[self.pk])

    @property
    def path(self) -> Path:
        return self.folder / "filter.model"

    @property
    def file_name(self) -> str:
        """Of its download."""
        return f"{slugify(self.name, allow_unicode=True) or 'filter'}.model"

    @property
    def log_path(self) -> Path:
        return teaching.files(self.path)[2]

    @property
    def recipe(self) -> Recipe:
        return Recipe(**self.settings)

    @property
    def filter(self) -> SpamFilter:
        return _open_filter(self.path)

    @cached_property
    def damaged(self) -> bool:
        try:
            return not self.filter.state
        except InputError, FileNotFoundError:
            return True

    @property
    def untrained(self) -> bool:
        return min(self.filter.learned) < LEAST_HAM

    @cached_property
    def training_job(self) -> Job | None:
        training = self.trainings.filter(job__state__in=ACTIVE).select_related("job").last()
        return training.job if training else None

    def copy_files(self, target: Path) -> None:
        """The log changes in place, and its lock holds all three files still."""
        model, base, log = teaching.files(self.path)
        with locked_log(str(log)):
            target.mkdir(parents=True, exist_ok=True)
            lessons.copy_log(log, target / log.name)
            for file in filter(Path.exists, (model, base)):
                os.link(file, target / file.name)


class Starter:
    """Stands in for a stored filter until it is taught."""

    name, pk, from_starter, damaged, training_job = "Starter filter", None, True, False, None

    def get_absolute_url(self) -> str:
        return reverse("spam:starter")

    @property
    def filter(self) -> SpamFilter:
        return starter.starter()


AnyFilter = StoredFilter | Starter


class UploadedMail(Owned):
    """The files in `inbox` are kept only until the job has read them."""

    name = models.CharField(max_length=200)
    columns = models.JSONField(default=dict)  # of a labelled table, where the user named them
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    engine_version = models.CharField(max_length=20, default=engine_version)

    shared_as: ClassVar[tuple[Right, ...]] = ()

    class Meta(Owned.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def inbox(self) -> Path:
        return self.folder / "inbox"

    @property
    def mail(self) -> MailStore:
        return MailStore(self.folder / "mail.sqlite3")


class Training(UploadedMail):
    taught = models.ForeignKey(StoredFilter, models.CASCADE, related_name="trainings")
    changes = models.JSONField(null=True)  # of `Changes`, "unlabelled" and "notes", once done

    guarded_by = "taught"

    def get_absolute_url(self) -> str:
        return reverse("spam:train", args=[self.taught_id])


class Mailbox(UploadedMail):
    """Private to whoever uploaded it, even where the filter is shared."""

    scored_by = models.ForeignKey(StoredFilter, models.CASCADE, null=True, related_name="+")
    counts = models.JSONField(null=True)  # of each verdict, once it is done

    def get_absolute_url(self) -> str:
        return reverse("spam:mailbox", args=[self.pk])


class SpamEvaluation(UploadedMail):
    settings = models.JSONField()  # each `Variant`
    varied = models.CharField(max_length=20, blank=True)  # the setting that a sweep is over
    folds = models.PositiveIntegerField(null=True)  # None for the online protocol
    seed = models.PositiveIntegerField(default=0)
    unlabelled = models.PositiveIntegerField(default=0)  # messages that were left out
    shuffled = models.BooleanField(default=False)  # as they came sorted by class
    given_folds = models.BooleanField(default=False)
    done = models.BooleanField(default=False)

    shared_as = (Right.VIEW,)

    def get_absolute_url(self) -> str:
        return reverse("spam:evaluation", args=[self.pk])

    @property
    def summary(self) -> str:
        folds = f"{self.folds} {'given ' * self.given_folds}folds"
        protocol = f"Cross-validation in {folds}" if self.folds else "The online protocol"
        return protocol + (f", varying the {SETTINGS[self.varied].noun}" if self.varied else "")

    @property
    def variants(self) -> list[Variant]:
        return [Variant.from_json(each) for each in self.settings]

    @property
    def results_path(self) -> Path:
        return self.folder / "results.json"

    def results(self) -> Results:
        if not self.done:
            raise Http404
        return _load_results(self.results_path)

    def explanation_path(self, trial: int, message: int) -> Path:
        return self.folder / "explanations" / f"{trial}-{message}.json"


_open_filter = lru_cache(maxsize=8)(SpamFilter)
close_filters = _open_filter.cache_clear  # a deleted file stays on the disk while it is mapped


@lru_cache(maxsize=4)
def _load_results(path: Path) -> Results:
    return Results.from_json(path.read_bytes())
