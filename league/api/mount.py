"""The routes that are served beside Django's own handler."""

import asyncio
import contextvars
from importlib import import_module
from typing import Any

from django.urls import path

from league.api.lane import Lane
from league.api.rooms import OPERATIONS


class LazyMCP:
    """Daphne sends no lifespan events, so the SDK starts with the first request, in a task that outlives it."""

    def __init__(self) -> None:
        self.task: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if self.task is None:
            self.manager: asyncio.Future[Any] = asyncio.Future()
            self.task = asyncio.create_task(self._hold(), context=contextvars.Context())
        await (await asyncio.shield(self.manager)).handle_request(scope, receive, send)

    async def _hold(self) -> None:
        # The SDK takes a second to import, which neither the server's start nor a table in play should wait for.
        manager = (await asyncio.to_thread(import_module, "league.api.tools")).session_manager()
        async with manager.run():
            self.manager.set_result(manager)
            await asyncio.Future()


_apps: dict[str, Any] = {f"api/v1/{one.path}": Lane(one) for one in OPERATIONS if one.urgent}
_apps |= dict.fromkeys(["mcp", "mcp/"], LazyMCP())
routes = [path(at, app) for at, app in _apps.items()]
