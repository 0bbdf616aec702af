"""One event loop for the process's outgoing calls, so that their connections outlive any one turn."""

import asyncio
import os
from collections.abc import Coroutine
from concurrent.futures import Future
from functools import cache
from threading import Lock, Thread
from typing import Any, TypeVar

Result = TypeVar("Result")
_starting = Lock()


def run(call: Coroutine[Any, Any, Result]) -> Future[Result]:
    with _starting:
        loop = _loop(os.getpid())
    return asyncio.run_coroutine_threadsafe(call, loop)


@cache
def _loop(process_id: int) -> asyncio.AbstractEventLoop:
    """Keyed by process, because a forked worker does not inherit the thread."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="calls", daemon=True).start()
    return loop
