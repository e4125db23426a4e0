"""The Celery app: `celery --app worker.app worker --queues short,long`."""

import os
import pkgutil
import signal
import threading
import time
from contextlib import suppress
from importlib import import_module
from typing import Any

import django
from celery.signals import worker_ready

import worker
from compressweb.jobs import presence
from compressweb.jobs.broker import celery_app

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "compressweb.settings")
django.setup()

app = celery_app()
for module in pkgutil.iter_modules(worker.__path__, "worker."):
    import_module(module.name)


@worker_ready.connect
def _start_threads(sender: Any, **_: object) -> None:
    queues = [queue.name for queue in sender.task_consumer.queues]
    threading.Thread(target=_keep_announcing, args=[queues], daemon=True).start()
    if os.environ.get("COMPRESSWEB_SUPERVISED"):
        threading.Thread(target=_end_with_supervisor, daemon=True).start()


def _keep_announcing(queues: list[str]) -> None:
    while True:
        with suppress(OSError):
            presence.announce(queues)
        time.sleep(presence.ANNOUNCE_SECONDS)


def _end_with_supervisor() -> None:
    os.read(0, 1)  # returns when the supervisor's end of the pipe closes
    os.killpg(0, signal.SIGKILL)
