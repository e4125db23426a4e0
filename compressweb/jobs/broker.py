"""The Celery configuration that both sides use, and the one place that sends a message."""

import logging
from functools import cache
from uuid import UUID

from celery import Celery
from django.conf import settings
from kombu.exceptions import KombuError

logger = logging.getLogger(__name__)


@cache
def celery_app() -> Celery:
    folder = str(settings.HOME / "queue")
    app = Celery("compressweb", fixups=[])
    app.conf.update(
        broker_url="memory://localhost",
        broker_transport="compressweb.jobs.transport:Transport",
        broker_transport_options={
            "data_folder_in": folder,
            "data_folder_out": folder,
            "control_folder": folder,
            "polling_interval": 0.05,
        },
        # With a limit, this transport's loop sits out two seconds between messages.
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_max_memory_per_child=300_000,  # kB: give a large job's memory back when it ends
        task_ignore_result=True,
    )
    return app


def send(task: str, job_id: UUID, queue: str) -> None:
    try:
        celery_app().send_task(task, args=[str(job_id)], queue=queue)
    except (KombuError, OSError):
        logger.warning("The broker did not take job %s. It will be sent again.", job_id)
