"""Whether anyone is serving a queue.

A file and not a row, because a worker's main process forks and must hold no database connection.
"""

import socket
import time
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings

ANNOUNCE_SECONDS = 2
_ABSENT_AFTER_SECONDS = 4 * ANNOUNCE_SECONDS


def announce(queues: Iterable[str]) -> None:
    for queue in queues:
        _marker(queue).touch()
        _marker(f"{queue}@{socket.gethostname()}").touch()  # for a container's health check


def is_present(queue: str) -> bool:
    marker = _marker(queue)
    return marker.exists() and time.time() - marker.stat().st_mtime < _ABSENT_AFTER_SECONDS


def _marker(queue: str) -> Path:
    home: Path = settings.HOME
    return home / "workers" / queue
