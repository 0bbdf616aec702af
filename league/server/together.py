"""Do once what a crowd asks for at the same time."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from asgiref.sync import sync_to_async

from league.connections import drop_if_dead

Result = TypeVar("Result")
REST, LONGEST_REST_S = 4, 1.0  # In a crowd a job rests this many times as long as it ran, which leaves time for frames.

_waiting: dict[Hashable, list[asyncio.Future[Any]]] = {}
_serving: set[asyncio.Task[None]] = set()


async def together(key: Hashable, job: Callable[[], Awaitable[Result]]) -> Result:
    """Callers with one key share the next run of the job. It begins after they asked, so no answer is stale."""
    answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
    if key not in _waiting:
        _waiting[key] = []
        _serving.add(task := asyncio.create_task(_serve(key, job)))
        task.add_done_callback(_serving.discard)
    _waiting[key].append(answer)
    return await answer


async def read_together(read: Callable[..., Result], *arguments: Hashable) -> Result:
    """The same for a function that reads the database."""

    def job() -> Result:
        drop_if_dead()
        return read(*arguments)

    return await together((read, *arguments), lambda: sync_to_async(job)())


async def _serve(key: Hashable, job: Callable[[], Awaitable[Any]]) -> None:
    try:
        while askers := _waiting[key]:
            _waiting[key], began = [], time.monotonic()
            (outcome,) = await asyncio.gather(job(), return_exceptions=True)
            for answer in askers:
                if not answer.done():
                    (answer.set_exception if isinstance(outcome, BaseException) else answer.set_result)(outcome)
            if len(askers) + len(_waiting[key]) > 1:
                await asyncio.sleep(min(LONGEST_REST_S, REST * (time.monotonic() - began)))
    finally:
        del _waiting[key]
