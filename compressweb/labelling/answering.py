"""Every change to a project's labels. Each is one transaction, and asks for retraining."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from compressweb.accounts.models import User
from compressweb.categories.labels import merge_spellings
from compressweb.jobs import lifecycle
from compressweb.jobs.models import Queue
from compressweb.labelling.dealing import HOLD
from compressweb.labelling.models import (
    KEYS,
    Action,
    Answer,
    Label,
    Project,
    Question,
    Reason,
    Settlement,
)
from compressweb.labelling.plan import plan_of
from engine.errors import InputError


@dataclass(frozen=True)
class Reply:
    token: UUID
    number: int
    action: Action
    label: int | None = None


@transaction.atomic
def create(project: Project, labels: Mapping[str, Sequence[str]]) -> Project:
    """`labels` has each label's name, and the corpus's own labels that seed it."""
    project.save()
    Label.objects.bulk_create(Label(project=project, name=n, seeds=s) for n, s in labels.items())
    retrain(project)
    return project


@transaction.atomic
def record(
    project: Project, user: User, replies: Iterable[Reply], *, unasked: bool = False
) -> dict[UUID, str]:
    """Store replies in order, and give the cause for each that is refused.

    A reply that is already stored is passed over, so it cannot overwrite a later one. Only with
    `unasked` may a reply be about a document that this person was never given.
    """
    project, refused, changed = project.locked(), {}, False
    labels = set(project.labels.values_list("pk", flat=True))
    for reply in replies:
        question = project.questions.filter(user=user, number=reply.number).first()
        if question is None and unasked and reply.number < project.store().count:
            question = Question(project=project, user=user, number=reply.number)
        if question is None:
            refused[reply.token] = "You were not asked about that document."
        elif reply.action == Action.LABEL and reply.label not in labels:
            refused[reply.token] = "This project has no such label."
        elif not (question.pk and question.answers.filter(token=reply.token).exists()):
            if unasked and not question.answered:
                question.reason = Reason.FOUND
            _store(question, reply)
            changed = True
    if changed:
        _changed(project)
    return refused


def _store(question: Question, reply: Reply) -> None:
    now, label = timezone.now(), reply.label if reply.action == Action.LABEL else None
    question.label_id, question.held_until = label, now + HOLD
    question.answered = None if reply.action == Action.UNDO else now
    question.save()
    Answer.objects.create(
        question=question, token=reply.token, action=reply.action, label_id=label, created=now
    )


@transaction.atomic
def settle(project: Project, user: User, number: int, label: int | None) -> None:
    """With no label, the votes decide again."""
    project = project.locked()
    votes = project.questions.filter(number=number, label__isnull=False)
    if label is not None and not (votes.exists() or number in plan_of(project).seeds):
        raise InputError("Nobody has labelled that document, so there is nothing to settle.")
    if label is None:
        project.settlements.filter(number=number).delete()
    elif project.labels.filter(pk=label).exists():
        values = {"label_id": label, "user": user}
        Settlement.objects.update_or_create(project=project, number=number, defaults=values)
    else:
        raise InputError("This project has no such label.")
    _changed(project)


@transaction.atomic
def name_labels(project: Project, renamed: Mapping[int, str], added: Sequence[str]) -> None:
    project = project.locked()
    labels = list(project.labels.all())
    if set(renamed) - {label.pk for label in labels}:
        raise InputError("This project has no such label.")
    changed = [label for label in labels if renamed.get(label.pk, label.name) != label.name]
    if not (changed or added):
        return
    for label in changed:
        label.name = renamed[label.pk]
    check_names([*(label.name for label in labels), *added])
    if changed:  # the stored predictions have the old names
        Label.objects.bulk_update(changed, ["name"])
        Project.objects.filter(pk=project.pk).update(predicted=None)
    Label.objects.bulk_create(Label(project=project, name=name) for name in added)
    _changed(project)


def check_names(names: Sequence[str]) -> None:
    if not 2 <= len(names) <= len(KEYS):
        raise InputError(f"A project needs from 2 to {len(KEYS)} labels, not {len(names):,}.")
    if not all(0 < len(name.strip()) <= 100 and "\0" not in name for name in names):
        raise InputError("A label's name must have from 1 to 100 characters.")
    spelt, _ = merge_spellings(names)
    name, uses = Counter(spelt[name] for name in names).most_common(1)[0]
    if uses > 1:
        raise InputError(f"Two labels are both called “{name}”.")


def _changed(project: Project) -> None:
    project.version += 1
    project.save(update_fields=["version"])
    if not (project.job and project.job.active):  # one that is will notice the new version
        retrain(project)


def retrain(project: Project) -> None:
    """Call this under the project's lock."""
    earlier, title = project.job, f"Learning from the labels of {project.name}"
    project.job = lifecycle.start(
        "labelling.learn", project.owner, title, subject=project, queue=Queue.SHORT
    )
    project.save(update_fields=["job"])
    if earlier:
        earlier.delete()
