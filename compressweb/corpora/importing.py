"""From uploaded files to a corpus: a preview to confirm, then the import."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from compressweb.accounts.models import User
from compressweb.corpora import indexing
from compressweb.corpora.models import Corpus, Import, Upload
from compressweb.corpora.store import write_documents
from compressweb.jobs import lifecycle
from compressweb.jobs.attempt import Attempt, publish
from compressweb.jobs.models import ACTIVE, Job, Queue
from compressweb.readers import Columns, DateOrder, Document, Problem, ReadOptions, preview, read
from compressweb.ui.uploads import Files, describe_files, receiving, stored_path

_PROBLEMS_KEPT = 1000
_UPLOAD_LIFETIME = timedelta(days=1)

imported = Signal()  # sent with `corpus` in the transaction that creates it


@dataclass
class Problems:
    count: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, problem: Problem) -> None:
        self.count += 1
        if self.count <= _PROBLEMS_KEPT:
            self.first.append(str(problem))


def receive(user: User, files: Files) -> Job:
    upload = Upload(owner=user, name=describe_files(files))
    with receiving(files, upload.folder):
        url = upload.get_absolute_url()
        title = f"Looking at {upload.name}"
        upload.job = lifecycle.start("corpora.preview", user, title, url=url, queue=Queue.SHORT)
        upload.save()
    return upload.job


def suggested_name(upload: Upload) -> str:
    return re.sub(r"(\.[A-Za-z][A-Za-z0-9]{1,6}){1,2}$", "", upload.name)[:200] or "Corpus"


@transaction.atomic
def confirm(upload: Upload, name: str, options: ReadOptions) -> Job:
    """Start the import. A second click finds the first one's job."""
    upload = Upload.objects.select_for_update().get(pk=upload.pk)
    if not (upload.job and upload.job.active):
        if upload.job:  # the preview's, which would keep the file's name
            upload.job.delete()
        arguments = {"name": name, "options": asdict(options)}
        title = f"Importing {upload.name}"
        upload.job = lifecycle.start("corpora.import", upload.owner, title, arguments=arguments)
        upload.save()
    return upload.job


def preview_upload(attempt: Attempt) -> None:
    upload = Upload.objects.get(job=attempt.job)
    upload.preview = asdict(preview(stored_path(upload.folder), name=upload.name))
    with attempt.finishing():
        upload.save()


def import_upload(attempt: Attempt) -> None:
    upload, problems = Upload.objects.get(job=attempt.job), Problems()
    documents = read(
        stored_path(upload.folder),
        _read_options(attempt.job.arguments["options"]),
        name=upload.name,
        on_problem=problems.add,
        progress=attempt.progress,
    )
    corpus = Corpus(owner=upload.owner, name=attempt.job.arguments["name"])
    create_corpus(attempt, corpus, documents, upload.name, problems)


def create_corpus(
    attempt: Attempt, corpus: Corpus, documents: Iterable[Document], source: str, problems: Problems
) -> None:
    """Write the documents outside any transaction, then publish them and end the job."""
    draft = attempt.draft("documents.sqlite3")
    totals = write_documents(draft, documents)
    corpus.id, corpus.count = attempt.job.pk, totals.documents  # a retry reuses the folder
    with attempt.finishing(url=corpus.get_absolute_url()):
        corpus.save()
        part = Import(corpus=corpus, revision=1, source=source, totals=asdict(totals))
        part.problem_count, part.problems = problems.count, problems.first
        publish(draft, part.path)
        imported.send(Corpus, corpus=corpus)
        indexing.start(part)
        Upload.objects.filter(job=attempt.job).delete()
        Job.objects.filter(pk=attempt.job.pk).update(subject=corpus.pk)


def discard_upload(job: Job, **_: object) -> None:
    Upload.objects.filter(job=job).delete()


def discard_forgotten_uploads(**_: object) -> None:
    old = Upload.objects.filter(created__lt=timezone.now() - _UPLOAD_LIFETIME)
    for upload in old.exclude(job__state__in=ACTIVE):
        upload.delete()


def _read_options(stored: dict[str, Any]) -> ReadOptions:
    order = stored["date_order"] and DateOrder(stored["date_order"])
    return ReadOptions(Columns(**stored["columns"]), stored["encoding"], order)
