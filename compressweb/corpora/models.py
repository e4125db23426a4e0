import datetime
from collections import Counter
from functools import cached_property
from itertools import chain
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from django.db import models
from django.urls import reverse

from compressweb.accounts.ownership import Owned
from compressweb.corpora import subsets, word_index
from compressweb.corpora.selection import Selection
from compressweb.corpora.store import Numbers, Store, Totals
from compressweb.jobs.models import Job
from engine import VERSION
from engine.errors import InputError


class Corpus(Owned):
    name = models.CharField(max_length=200)
    credit = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=1)  # how many imports it is made of
    count = models.PositiveIntegerField()  # of documents

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpora:detail", args=[self.pk])

    @cached_property
    def parts(self) -> list[Import]:
        return list(self.imports.filter(revision__lte=self.revision).order_by("revision"))

    @cached_property
    def totals(self) -> Totals:
        parts = [Totals(**part.totals) for part in self.parts]
        return Totals(
            documents=self.count,
            characters=sum(part.characters for part in parts),
            empty=sum(part.empty for part in parts),
            dated=sum(part.dated for part in parts),
            labelled=sum(part.labelled for part in parts),
            first_date=min((part.first_date for part in parts if part.dated), default=""),
            last_date=max(part.last_date for part in parts),
            labels=sum((Counter(part.labels) for part in parts), Counter()),
            columns=list(dict.fromkeys(column for part in parts for column in part.columns)),
        )

    @property
    def span(self) -> list[datetime.date]:
        """The first and the last date, if it has any."""
        days = self.totals.first_date, self.totals.last_date
        return [datetime.date.fromisoformat(day) for day in days if day]

    @property
    def problem_count(self) -> int:
        return sum(part.problem_count for part in self.parts)

    @property
    def unindexed(self) -> list[Import]:
        return [part for part in self.parts if not part.indexed]

    def remove(self) -> None:
        """Delete it and its results, unless that would lose work that cannot be made again."""
        try:
            self.delete()
        except models.ProtectedError as error:
            names = ", ".join(sorted(map(str, error.protected_objects)))
            raise InputError(
                f"{self} has labelling projects ({names}). "
                "Download their labels and delete them first."
            ) from error

    def store(self, revision: int | None = None) -> Store:
        parts = self.parts[:revision]
        return Store([part.path for part in parts], sum(p.totals["documents"] for p in parts))

    def indexes(self, revision: int | None = None) -> list[Path]:
        if not all(part.indexed for part in self.parts[:revision]):
            raise InputError("This corpus is still being indexed. Search again in a moment.")
        return [part.index_path for part in self.parts[:revision]]

    def select(self, selection: Selection, revision: int | None = None) -> Numbers:
        """The numbers of the selected documents, in order."""
        store = self.store(revision)
        numbers = np.arange(store.count)
        if conditions := list(selection.conditions()):
            sql, values = zip(*conditions, strict=True)
            numbers = store.numbers(" AND ".join(sql), list(chain.from_iterable(values)))
        if selection.subset:
            numbers = numbers[np.isin(numbers, subsets.find(self, selection.subset).numbers)]
        if selection.q:
            found = word_index.matching(self.indexes(revision), selection.q)
            numbers = numbers[np.isin(numbers, found)]
        return numbers

    def listing(self, selection: Selection) -> Numbers:
        """The same as `select`, but with the best matches of a search first."""
        numbers = self.select(selection)
        if selection.q and len(numbers) <= word_index.MOST_RANKED:
            return word_index.best_first(self.indexes(), selection.q, numbers)
        return numbers


class Import(models.Model):
    """Publishes one immutable file of a corpus's documents, and says how reading it went."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="imports")
    revision = models.PositiveIntegerField()
    source = models.TextField()
    totals = models.JSONField()
    problem_count = models.PositiveIntegerField(default=0)
    rejected_count = models.PositiveIntegerField(default=0)  # the problems that lost something
    known_count = models.PositiveIntegerField(default=0)  # documents that the corpus already had
    digest = models.CharField(max_length=32, blank=True)  # of the uploaded files
    passages = models.PositiveIntegerField(null=True)  # the length that documents were cut to
    indexed = models.BooleanField(default=False)
    index_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("corpus", "revision", name="one_import_a_revision")]

    def __str__(self) -> str:
        return self.source

    @property
    def path(self) -> Path:
        return self.corpus.folder / f"documents-{self.revision}.sqlite3"

    @property
    def report_path(self) -> Path:
        return self.corpus.folder / f"report-{self.revision}.sqlite3"

    @property
    def index_path(self) -> Path:
        return self.corpus.folder / f"index-{self.revision}.sqlite3"


class Upload(Owned):
    """Files that wait to be imported. They go when the import ends, however it ends."""

    name = models.TextField()
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="+")  # to add to
    preview = models.JSONField(null=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    shared_as = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpora:confirm", args=[self.pk])


def engine_version() -> str:
    return VERSION


class Run(Owned):
    """A method applied to a corpus, with what it takes to do the same again."""

    corpus: models.ForeignKey[Corpus, Corpus] = models.ForeignKey(
        Corpus, models.CASCADE, related_name="+"
    )
    revision = models.PositiveIntegerField()
    selected = models.JSONField(default=dict)
    preset = models.CharField(max_length=20, default="default")
    seed = models.PositiveIntegerField(default=0)
    engine_version = models.CharField(max_length=20, default=engine_version)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    guarded_by = "corpus"

    class Meta(Owned.Meta):
        abstract = True

    @property
    def selection(self) -> Selection:
        return Selection.of(self.selected)

    @property
    def out_of_date(self) -> bool:
        return self.revision != self.corpus.revision

    def choices(self) -> dict[str, object]:
        """What was asked for beside the selection, by the names of the form's fields."""
        return {"preset": self.preset, "seed": self.seed}

    def form_query(self) -> str:
        """Fills in the form that starts the same again."""
        given = {name: "" if value is None else value for name, value in self.choices().items()}
        return f"{urlencode(given)}&{self.selection.query_string()}"

    def store(self) -> Store:
        return self.corpus.store(self.revision)

    def numbers(self) -> Numbers:
        return self.corpus.select(self.selection, self.revision)
