"""The threads that keep games moving inside the server."""

import gc
import logging
import sys
import time
from collections.abc import Callable
from threading import Thread

from django.db import connection
from django.dispatch import Signal

logger = logging.getLogger(__name__)
WORKER_THREADS = 64  # A table takes one while its model thinks. They are started only as they are needed.
opened = Signal()  # The server is listening at `site`. Packages above start their own threads on it.
closing = Signal()  # It is about to exit.


def keep_pauses_short() -> None:
    """For a process with many threads, once it has loaded."""
    gc.freeze()  # A collection stops them all, and need not look through what was loaded.
    sys.setswitchinterval(0.001)  # Each write or query may wait this long for a thread that is computing.


def start_worker() -> None:
    from league.celery import QUEUES, app  # Slow to load, and every command imports the signals above.

    worker = app.WorkController(
        pool_cls="threads",
        concurrency=2 * WORKER_THREADS,  # It also takes each table's solves.
        queues=QUEUES,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    Thread(target=worker.start, name="worker", daemon=True).start()


def repeat(job: Callable[[], None], every_s: float) -> None:
    def loop() -> None:
        while True:
            try:
                job()
            except Exception:
                logger.exception("%s failed, and will run again.", job.__qualname__)
                connection.close()
                time.sleep(1)
            time.sleep(every_s)

    Thread(target=loop, name=job.__qualname__, daemon=True).start()
