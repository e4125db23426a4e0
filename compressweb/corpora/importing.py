"""From uploaded files to a corpus: a preview to confirm, then the import."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

import xxhash
from django.db import transaction
from django.utils import timezone

from compressweb.accounts.models import User
from compressweb.corpora.models import Corpus, Import, Upload
from compressweb.corpora.publishing import OvertakenError, add_documents, new_corpus
from compressweb.jobs import lifecycle
from compressweb.jobs.attempt import Attempt
from compressweb.jobs.models import ACTIVE, Job, Queue
from compressweb.readers import Columns, DateOrder, Document, Problem, ReadOptions, preview, read
from compressweb.readers.dates import AmbiguousDatesError
from compressweb.ui.uploads import Files, describe_files, receiving, stored_path
from engine.errors import InputError

_PROBLEMS_KEPT = 1000
_UPLOAD_LIFETIME = timedelta(days=1)


@dataclass
class Problems:
    """The first problems of a reading, for a feature that keeps them in a row."""

    count: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, problem: Problem) -> None:
        self.count += 1
        if self.count <= _PROBLEMS_KEPT:
            self.first.append(str(problem))


def receive(user: User, files: Files, corpus: Corpus | None = None) -> Upload:
    """Store files for a new corpus, or to add to `corpus`, and start their preview."""
    upload = Upload(owner=user, name=describe_files(files), corpus=corpus)
    with receiving(files, upload.folder):
        _start(upload, "corpora.preview", ReadOptions())
    return upload


def suggested_name(upload: Upload) -> str:
    return re.sub(r"(\.[A-Za-z][A-Za-z0-9]{1,6}){1,2}$", "", upload.name)[:200] or "Corpus"


@transaction.atomic
def confirm(upload: Upload, name: str, options: ReadOptions) -> Job:
    """Start the import. A second click finds the first one's job."""
    return _start(_locked(upload), "corpora.import", options, name)


@transaction.atomic
def preview_again(upload: Upload, name: str, options: ReadOptions) -> Job:
    """With another encoding or sheet, which may have other columns."""
    return _start(_locked(upload), "corpora.preview", options, name)


def _locked(upload: Upload) -> Upload:
    if found := Upload.objects.select_for_update().filter(pk=upload.pk).first():
        return found
    raise InputError(f"{upload.name} has already been imported or discarded.")


def _start(upload: Upload, task: str, options: ReadOptions, name: str = "") -> Job:
    if upload.job and upload.job.active:
        return upload.job
    if upload.job:  # the preview's, which would keep the file's name
        upload.job.delete()
    looking = task == "corpora.preview"
    upload.job = lifecycle.start(
        task,
        upload.owner,
        f"{'Looking at' if looking else 'Importing'} {upload.name}",
        subject=upload.corpus,
        arguments={"name": name, "options": asdict(options)},
        url=upload.get_absolute_url() if looking else "",
        queue=Queue.SHORT if looking else Queue.LONG,
    )
    upload.save()
    return upload.job


def preview_upload(attempt: Attempt) -> None:
    upload, asked = Upload.objects.get(job=attempt.job), attempt.job.arguments
    try:
        shown = preview(stored_path(upload.folder), _read_options(asked), name=upload.name)
        upload.preview = asdict(shown) | {"asked": asked}
    except InputError as error:
        if not upload.preview:
            raise
        upload.preview["fault"] = str(error)  # a wrong choice is no reason to upload again
    with attempt.finishing():
        upload.save()


def import_upload(attempt: Attempt) -> None:
    upload = Upload.objects.get(job=attempt.job)
    try:
        while not attempt.over:
            with suppress(OvertakenError):
                _import(attempt, upload)
    except AmbiguousDatesError as error:  # further in than the preview looked
        upload.preview = (upload.preview or {}) | {"date_question": str(error), "fault": str(error)}
        with attempt.finishing(url=upload.get_absolute_url()):
            upload.save()


def _import(attempt: Attempt, upload: Upload) -> None:
    asked, path = attempt.job.arguments, stored_path(upload.folder)
    corpus = attempt.subject(Corpus) if upload.corpus_id else new_corpus(attempt, asked["name"])
    options = _read_options(asked)
    part = Import(
        source=upload.name, passages=options.passages, digest=_digest(upload.folder, options)
    )
    if corpus.revision and (earlier := corpus.imports.filter(digest=part.digest).first()):
        raise InputError(f"Nothing was added. This is the same as {earlier}, which the corpus has.")
    previewed = (upload.preview or {}).get("file")

    def reading(tell: Callable[[Problem], None]) -> Iterator[Document]:
        return read(
            path,
            options,
            name=upload.name,
            on_problem=tell,
            on_guess=lambda guess: None if guess.file == previewed else tell(guess),
            progress=attempt.progress,
        )

    add_documents(attempt, corpus, part, reading)


def _digest(folder: Path, options: ReadOptions) -> str:
    """Knows the same files again, though their rows have no ids."""
    digest = xxhash.xxh3_128(repr((options.columns, options.sheet)).encode())
    for path in sorted(folder.iterdir()):
        with path.open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
    return digest.hexdigest()


def discard_upload(job: Job, **_: object) -> None:
    Upload.objects.filter(job=job).delete()


def discard_forgotten_uploads(**_: object) -> None:
    old = Upload.objects.filter(created__lt=timezone.now() - _UPLOAD_LIFETIME)
    for upload in old.exclude(job__state__in=ACTIVE):
        upload.delete()


def _read_options(arguments: dict[str, Any]) -> ReadOptions:
    stored = arguments["options"]
    order = stored["date_order"] and DateOrder(stored["date_order"])
    return ReadOptions(**stored | {"columns": Columns(**stored["columns"]), "date_order": order})
