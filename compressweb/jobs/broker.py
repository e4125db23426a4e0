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
    app = Celery("compressweb", fixups=[])
    app.conf.update(
        _redis() if settings.REDIS_URL else _filesystem(),
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        task_ignore_result=True,
    )
    return app


def _filesystem() -> dict[str, object]:
    folders = dict.fromkeys(
        ["data_folder_in", "data_folder_out", "control_folder"], str(settings.HOME / "queue")
    )
    return {
        "broker_url": "memory://localhost",
        "broker_transport": "compressweb.jobs.transport:Transport",
        "broker_transport_options": {**folders, "polling_interval": 0.05},
        # Every message is taken at once, since each poll lists all that wait in the folder.
        "worker_prefetch_multiplier": 0,
    }


def _redis() -> dict[str, object]:
    """A message is acknowledged as its task starts, so no task outlives the visibility timeout.
    Leases, not the broker, bring back a dead worker's job, and a second delivery finds it claimed.
    """
    timeouts = {"socket_connect_timeout": 2, "socket_timeout": 3}  # by default there are none
    return {
        "broker_url": settings.REDIS_URL,
        "broker_transport_options": {"max_retries": 0, **timeouts},
        "broker_connection_max_retries": None,  # a worker waits for Redis to come back
        "task_publish_retry": False,  # a page does not: the sweeper sends the job later
        "worker_prefetch_multiplier": 1,
        "worker_disable_prefetch": True,  # leave a message for whichever worker is free
    }


def send(task: str, job_id: UUID, queue: str) -> None:
    try:
        celery_app().send_task(task, args=[str(job_id)], queue=queue)
    except KombuError, OSError:
        logger.warning("The broker did not take job %s. It will be sent again.", job_id)
