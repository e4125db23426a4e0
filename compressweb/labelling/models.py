import os
import shutil
from functools import lru_cache
from pathlib import Path

from django.db import models
from django.urls import reverse

from compressweb.accounts.models import Right, Share, User
from compressweb.corpora.models import Corpus, Run
from compressweb.jobs.models import Job
from engine.categories.categoriser import Categoriser

KEYS = "1234567890abcdefhijklmnopqrtvwxyz"  # S skips, U undoes and G shows the guess


class Reason(models.TextChoices):
    """Why a document was asked about. The first four are the engine's."""

    RANDOM = "random", "Drawn at random."
    TYPICAL = "typical", "It is typical of many documents that have no label yet."
    UNCERTAIN = "uncertain", "The model is unsure about it."
    BOUNDARY = "boundary", "The model is unsure about it, and it is typical of many others."
    CHECK = "check", "Drawn at random to measure the model, which will not learn from it."
    OVERLAP = "overlap", "It goes to two people, to measure how well you agree."
    FOUND = "found", "Found by searching."


class Project(Run):
    """People labelling one revision of a corpus. `job` is the latest retraining."""

    # Labels cannot be made again, so they do not go with the corpus as other results do.
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="+")
    name = models.CharField(max_length=200)
    guidelines = models.TextField(blank=True)
    strategy = models.CharField(max_length=20)
    classifier = models.CharField(max_length=20)
    held_out = models.PositiveSmallIntegerField()  # per cent of the questions
    overlap = models.PositiveSmallIntegerField()  # per cent of the documents

    version = models.PositiveIntegerField(default=1)  # rises with every change to the labels
    learned = models.PositiveIntegerField(default=0)  # the version that the next three are of
    ranking = models.JSONField(default=list)  # [number, reason] pairs, best first
    assessment = models.JSONField(null=True)
    trained = models.BooleanField(default=False)  # whether there is a model

    predicted = models.PositiveIntegerField(null=True)  # the version that the predictions are of
    predicting = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    shared_as = (Right.LABEL, Right.EDIT)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("labelling:label", args=[self.pk])

    def takes_labels_from(self, user: User) -> bool:
        """Being allowed to view the corpus is not enough."""
        invited = Share.objects.filter(user=user, thing=self.pk)
        return self.allows(user, Right.EDIT) or invited.exists()

    def locked(self) -> Project:
        """As it is now. Every change to its labels is made under this lock."""
        return Project.objects.select_for_update().get(pk=self.pk)

    @property
    def model_path(self) -> Path:
        return self.folder / "model.cwm"

    def model(self) -> Categoriser:
        """The latest that a worker has stored, if `trained`."""
        return _load_model(self.model_path, self.learned)

    @property
    def topics_path(self) -> Path:
        """What a worker found in the unlabelled documents. It is made again if it is missing."""
        return self.folder / "topics.cache"

    def copy_files(self, target: Path) -> None:
        large = shutil.ignore_patterns(self.topics_path.name)
        shutil.copytree(self.folder, target, False, large, os.link, dirs_exist_ok=True)

    @property
    def predictions_path(self) -> Path:
        return self.folder / "predictions.sqlite3"


@lru_cache(maxsize=2)
def _load_model(path: Path, version: int) -> Categoriser:
    return Categoriser.load(path)


class Label(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="labels")
    name = models.CharField(max_length=100)
    seeds = models.JSONField(default=list)  # the corpus's own labels that count as this one

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Question(models.Model):
    """A document that was given to a person, with their present answer if any."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="questions")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()
    reason = models.CharField(max_length=10, choices=Reason)
    held_until = models.DateTimeField()  # unanswered by then, it may go to someone else
    answered = models.DateTimeField(null=True)
    label = models.ForeignKey(Label, models.CASCADE, null=True)  # answered with none is skipped

    class Meta:
        constraints = [models.UniqueConstraint("project", "number", "user", name="asked_once")]

    def __str__(self) -> str:
        return f"document {self.number} for {self.user}"


class Action(models.TextChoices):
    LABEL = "label"
    SKIP = "skip"
    UNDO = "undo"


class Answer(models.Model):
    """Everything that was ever said to a question. Rows are only added."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="answers")
    token = models.UUIDField()  # made by the sender, so that a retry changes nothing
    action = models.CharField(max_length=5, choices=Action)
    label = models.ForeignKey(Label, models.CASCADE, null=True)
    created = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("question", "token", name="stored_once")]

    def __str__(self) -> str:
        return str(self.label or self.action)


class Settlement(models.Model):
    """The last word on a document. It leaves the votes as they are."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="settlements")
    number = models.PositiveIntegerField()
    label = models.ForeignKey(Label, models.CASCADE)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    settled = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "number", name="settled_once")]

    def __str__(self) -> str:
        return f"{self.label} for document {self.number}"


class Comparison(Run):
    """A simulation of every strategy on a corpus that has labels."""

    budget = models.PositiveIntegerField()
    repeats = models.PositiveIntegerField()
    classifier = models.CharField(max_length=20)  # of the thesis's strategies
    target = models.TextField(blank=True)  # one label against the rest, or else every label

    shared_as = ()

    def get_absolute_url(self) -> str:
        return reverse("labelling:comparison", args=[self.pk])


class Curve(models.Model):
    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="curves")
    repeat = models.PositiveIntegerField()
    strategy = models.CharField(max_length=20)
    numbers = models.JSONField()  # the documents asked about, in order
    accuracies = models.JSONField()  # after each

    class Meta:
        ordering = ["repeat", "pk"]

    def __str__(self) -> str:
        return f"{self.strategy}, repeat {self.repeat}"
