from typing import Any

from compressweb.jobs import runner
from compressweb.jobs.broker import celery_app


def register(name: str, work: runner.Work) -> None:
    """Make `work` the Celery task that `lifecycle.start(name, ...)` asks for."""

    def run(task: Any, job_id: str) -> None:
        runner.run(job_id, name, work, task.request.hostname or "")

    celery_app().task(name=name, bind=True, shared=False, lazy=False)(run)
