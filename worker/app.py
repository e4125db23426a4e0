"""The Celery app: `celery --app worker.app worker --queues short,long`."""

import multiprocessing
import os
import pkgutil
import signal
import threading
import time
import warnings
from contextlib import suppress
from importlib import import_module
from typing import Any

import billiard
import django
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready

import worker
from compressweb.jobs import presence
from compressweb.jobs.broker import celery_app
from compressweb.jobs.retiring import Pool, retire_when_idle

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "compressweb.settings")
django.setup()

app = celery_app()
app.conf.worker_pool = Pool
for module in pkgutil.iter_modules(worker.__path__, "worker."):
    import_module(module.name)


def run_supervised(options: list[str]) -> None:
    """Be a worker, in a process group that ends as one when the supervisor does."""
    os.setsid()
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    # As root, Celery advises an option that our command lacks. The messages are JSON, not pickles.
    warnings.simplefilter("ignore", SecurityWarning)
    # On macOS the pool would be spawned, and its processes would start without Django.
    billiard.set_start_method("fork", force=True)
    retire_when_idle()
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", *alone, *options])


def _end_with_supervisor() -> None:
    supervisor = multiprocessing.parent_process()
    assert supervisor
    supervisor.join()
    os.killpg(0, signal.SIGKILL)


@worker_ready.connect
def _start_announcing(sender: Any, **_: object) -> None:
    queues = [queue.name for queue in sender.task_consumer.queues]
    threading.Thread(target=_keep_announcing, args=[queues], daemon=True).start()


def _keep_announcing(queues: list[str]) -> None:
    while True:
        with suppress(OSError):
            presence.announce(queues)
        time.sleep(presence.ANNOUNCE_SECONDS)
