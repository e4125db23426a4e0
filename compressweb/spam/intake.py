"""Taking uploaded mail, and reading it in a job."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from django.db import transaction

from compressweb.jobs import lifecycle
from compressweb.jobs.models import Job
from compressweb.readers.options import Columns, ReadOptions
from compressweb.spam.decoding import decode
from compressweb.spam.label_files import is_table
from compressweb.spam.labelled import LabelledMail, read_as, read_labelled
from compressweb.spam.mailboxes import read_messages
from compressweb.spam.models import Mailbox, SpamEvaluation, Training, UploadedMail
from compressweb.ui.uploads import Files, describe_files, receiving, stored_path
from engine.errors import InputError
from engine.progress import Progress
from engine.spam.message import Label, Message

# An upload's files are filed by the field that they came in: one of these, or a label.
LABELLED, UNLABELLED = "labelled", "mail"
Uploads = Mapping[str, Files]
Upload = Training | Mailbox | SpamEvaluation


def receive(upload: Upload, uploads: Uploads, task: str, doing: str) -> Job:
    """Store the files and the row, and start its job."""
    given = {field: files for field, files in uploads.items() if files}
    upload.name = upload.name or " and ".join(map(describe_files, given.values()))[:200]
    with ExitStack() as stack:
        for field, files in given.items():
            stack.enter_context(receiving(files, upload.inbox / field))
        with transaction.atomic():
            title, url = f"{doing} {upload.name}", upload.get_absolute_url()
            upload.job = job = lifecycle.start(task, upload.owner, title, subject=upload, url=url)
            upload.save()
    return job


def discard(upload: UploadedMail) -> None:
    transaction.on_commit(partial(shutil.rmtree, upload.inbox, ignore_errors=True))


def discard_abandoned(job: Job, **_: object) -> None:
    for model in Training, Mailbox, SpamEvaluation:
        for upload in model.objects.filter(job=job):
            discard(upload)


def messages(upload: UploadedMail, field: str, progress: Progress) -> Iterator[tuple[str, Message]]:
    path = stored_path(upload.inbox / field)
    mail = None
    if field == UNLABELLED:
        found = read_messages(path, progress=progress)
    else:
        found = read_as(path, Label(field), progress)
    for mail in found:
        yield mail.name, decode(mail.data)
    if mail is None:
        raise InputError(f"There are no messages in {_shown(path)}.")


def labelled_mail(upload: UploadedMail, progress: Progress) -> LabelledMail:
    """A message given as both classes comes last as ham, so that it is learned as ham."""
    fields = [field for field in (LABELLED, "spam", "ham") if (upload.inbox / field).exists()]
    mail = LabelledMail()
    for done, field in enumerate(fields):
        step = progress.part(done / len(fields), (done + 1) / len(fields))
        if field == LABELLED:
            _add_labelled(mail, upload, step)
        else:
            for name, message in messages(upload, field, step):
                mail.add(name, message, Label(field))
    return mail


def _add_labelled(mail: LabelledMail, upload: UploadedMail, progress: Progress) -> None:
    folder, options = upload.inbox / LABELLED, ReadOptions(Columns(**upload.columns))
    files = sorted(folder.iterdir())
    for path in files if any(is_table(file.name) for file in files) else [stored_path(folder)]:
        mail.extend(read_labelled(path, options, name=_shown(path), progress=progress))


def _shown(path: Path) -> str:
    return "these files" if path.is_dir() else path.name
