"""What pages and API routes do to a stored filter."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.http import FileResponse

from compressweb.accounts.models import Right, User
from compressweb.accounts.ownership import Request, fetch
from compressweb.spam import lessons, teaching
from compressweb.spam.models import AnyFilter, Starter, StoredFilter, close_filters
from compressweb.spam.starter import RECIPE, copy_starter
from engine.errors import InputError
from engine.spam.message import Label, Message
from engine.spam.recipe import Recipe
from engine.spam.state import State
from engine.spam.verdicts import Judgement

_COPY_NAME = "My filter"


@dataclass(frozen=True)
class Taught:
    key: str  # of the message in the log
    before: Judgement
    after: Judgement
    changes: teaching.Changes


def find(request: Request, pk: UUID | None, right: Right | None = None) -> AnyFilter:
    """With no id, the starter."""
    return fetch(request, StoredFilter, pk, right) if pk else Starter()


def create(owner: User, name: str, preset: str) -> StoredFilter:
    """A filter that knows nothing yet."""
    recipe = Recipe.of(preset)
    stored = StoredFilter(owner=owner, name=name, preset=preset, settings=recipe._asdict())
    stored.folder.mkdir(parents=True)
    State.empty(recipe).save(stored.path)
    lessons.start_log(stored.log_path)
    stored.save()
    return stored


def changeable(found: AnyFilter, user: User) -> StoredFilter:
    """The filter itself, or for the starter the user's own copy, which is made if need be."""
    if isinstance(found, StoredFilter):
        return found
    with transaction.atomic():
        stored, made = StoredFilter.objects.get_or_create(
            owner=user,
            from_starter=True,
            defaults={"name": _COPY_NAME, "settings": RECIPE._asdict()},
        )
        if made:
            stored.folder.mkdir(parents=True)
            copy_starter(stored.path)
            lessons.start_log(stored.log_path)
    return stored


def teach(stored: StoredFilter, message: Message, label: Label) -> Taught:
    require_idle(stored)
    if not message.text.strip():
        raise InputError("There is no message to learn. Paste one first.")
    before = usable(stored).filter.judge(message)
    changes = stored.filter.learn(message, label)
    return Taught(message.key.hex(), before, stored.filter.judge(message), changes)


def revise(stored: StoredFilter, key: str, label: Label | None) -> teaching.Changes:
    """Correct a taught message, or with no label forget it."""
    require_idle(stored)
    return teaching.revise(str(stored.path), stored.recipe, bytes.fromhex(key), label)


def set_threshold(stored: StoredFilter, threshold: float | None) -> None:
    require_idle(stored)
    usable(stored).filter.set_threshold(threshold)


def scoring_like(user: User, recipe: Recipe) -> list[StoredFilter]:
    """The user's filters to which a threshold found with this recipe carries over."""
    wanted = recipe._replace(all_fields=True)
    editable = StoredFilter.visible_to(user, Right.EDIT)
    return [stored for stored in editable if stored.recipe._replace(all_fields=True) == wanted]


def download(stored: StoredFilter) -> FileResponse:
    with TemporaryDirectory(dir=settings.HOME / "tmp") as folder:
        usable(stored).filter.export(copy := Path(folder, "copy"))
        return FileResponse(copy.open("rb"), as_attachment=True, filename=stored.file_name)


def delete(stored: StoredFilter) -> None:
    stored.delete()
    close_filters()


def usable(found: AnyFilter) -> AnyFilter:
    if found.damaged:
        raise InputError("This filter's file is damaged. Train it on any mail to rebuild it.")
    return found


def require_idle(stored: StoredFilter) -> None:
    """A request must not queue behind a job for the filter's lock."""
    if stored.training_job:
        raise InputError("This filter is being trained. Try again when that has finished.")
