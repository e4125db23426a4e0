"""kombu's filesystem transport, mended so that no process that dies can stop the others."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    # Fanout keeps routing tables in files that can be read, or left for good, half written.
    supports_fanout = False

    def _put(self, queue: str, payload: Any, **_: Any) -> None:  # type: ignore[override]
        # A reader takes the files that end in ".<queue>.msg", in the order of their names, and
        # takes no lock. So a message gets that name only when it is complete.
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.draft")
        draft.write_text(dumps(payload))
        draft.replace(draft.with_suffix(f".{queue}.msg"))


class Transport(filesystem.Transport):
    """Polled from Celery's event loop, since that gives each process of the pool its own pipe.

    Without the loop they share one under a lock, and if the idle process that holds the lock is
    killed, the worker never runs another task.
    """

    Channel = Channel
    implements = filesystem.Transport.implements.extend(asynchronous=True)

    def register_with_event_loop(self, connection: Any, loop: Any) -> None:
        def deliver_waiting() -> None:
            with suppress(Empty):
                while True:
                    connection.cycle.get(connection._deliver)

        loop.call_repeatedly(self.polling_interval, deliver_waiting)
