"""A site in a scratch folder, with its jobs run in this process."""

import multiprocessing
import os
import time
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import Any

from compressweb.cli.startup import start_django


def client() -> Any:
    from django.test import Client

    from compressweb.accounts.models import User

    browser = Client(SERVER_NAME="localhost")
    browser.force_login(User.installation_owner())
    return browser


def run_job(task: str, work: Any) -> None:
    from compressweb.jobs import runner
    from compressweb.jobs.models import Job

    job = Job.objects.get(task=task)
    runner.run(str(job.pk), task, work)
    assert not (error := Job.objects.get(pk=job.pk).error), error


def upload(path: Path, home: Path) -> None:
    """Everything up to the start of the import job."""
    os.environ["COMPRESSWEB_HOME"] = str(home)
    start_django()
    from django.core.files.uploadedfile import UploadedFile

    from compressweb.accounts.models import User
    from compressweb.corpora import importing
    from compressweb.readers import ReadOptions

    with path.open("rb") as file:
        stored = importing.receive(User.installation_owner(), [UploadedFile(file, path.name)])
    run_job("corpora.preview", importing.preview_upload)
    importing.confirm(stored, path.stem, ReadOptions())


def import_file(path: Path, home: Path) -> None:
    """Prints the wall and CPU seconds of the import job, and the slowest page meanwhile."""
    upload(path, home)
    from django.db import connection

    from compressweb.corpora import importing

    client().get("/")
    connection.close()
    context = multiprocessing.get_context("fork")
    slowest = context.Value("d")
    visitor = context.Process(target=_visit, args=[slowest])
    visitor.start()
    started, used = time.perf_counter(), time.process_time()
    try:
        run_job("corpora.import", importing.import_upload)
    finally:
        visitor.terminate()
    print(time.perf_counter() - started, time.process_time() - used, slowest.value)


def _visit(slowest: "Synchronized[float]") -> None:
    while True:
        started = time.perf_counter()
        assert client().get("/").status_code == 200  # signing in writes to the database
        slowest.value = max(slowest.value, time.perf_counter() - started)
        time.sleep(0.25)
