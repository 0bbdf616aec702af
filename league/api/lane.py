"""The way in for a seat on the clock.

Django gives each request a new thread and a new database connection, which cost more than an action does, and its
middleware would hold that thread through a long poll. Here a poll waits on the event loop, and the same views run on
a few threads that keep their connections.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, TypeVar, cast

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.core.handlers.exception import convert_exception_to_response
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.security import SecurityMiddleware

from league import rows
from league.accounts import tokens
from league.api import rest
from league.api.operation import Asking, Operation
from league.rooms import bell
from league.rooms.refusals import RefusedError

Result = TypeVar("Result")
View = Callable[[HttpRequest], HttpResponse]
# SQLite has one writer at a time, and a second would only sleep between its tries.
WIDTH = 2 if settings.CLUSTER else 1
THREADS = ThreadPoolExecutor(WIDTH, "lane")
# Looks wait here rather than in the threads' queue, so on a busy server an action goes ahead of them.
LOOKING = asyncio.Semaphore(WIDTH)


async def in_lane(job: Callable[[], Result], acts: bool = False) -> Result:
    def run() -> Result:
        try:
            return job()
        finally:
            if connection.errors_occurred:
                connection.close_if_unusable_or_obsolete()

    async with nullcontext() if acts else LOOKING:
        return await asyncio.get_running_loop().run_in_executor(THREADS, run)


async def until_due(authorization: str, room_id: str, asked: Asking) -> None:
    """Return once it is this owner's turn, the Room has closed, or the `wait` that they asked for is up."""
    if not (wait_s := getattr(asked, "wait", 0)):
        return
    with bell.listening(room_id) as rings, suppress(TimeoutError):
        async with asyncio.timeout(wait_s):
            while (seat := await in_lane(partial(_idle_seat, authorization, room_id))) is not None:
                with suppress(TimeoutError):
                    async with asyncio.timeout(bell.LOOK_ANYWAY_S):
                        while (ring := await rings.get()).awaited != seat and not ring.closed:
                            pass
                        return


def _idle_seat(authorization: str, room_id: str) -> int | None:
    """The owner's seat, if it has something to wait for. Anyone else is answered at once."""
    sql = """SELECT number FROM league_place JOIN league_room room ON room.id = room_id
             LEFT JOIN league_game game ON game.id = room.game_id WHERE room_id = %s AND owner_id = %s
             AND room.closed_at IS NULL AND game.closed_at IS NULL AND (awaited IS NULL OR awaited <> number)"""
    found = rows.select(sql, [room_id, tokens.bearer(authorization)])
    return int(found[0][0]) if found else None


class Lane(ASGIHandler):
    def __init__(self, operation: Operation) -> None:
        self.operation, self.view = operation, rest.routes([operation])[0].callback
        self.respond = cast(View, convert_exception_to_response(SecurityMiddleware(self._call_view)))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            request, response = self.create_request(scope, body)
            if request:
                await self._wait(request, receive)
                response = await in_lane(partial(self.respond, request), acts=request.method == "POST")
            await self.send_response(cast(HttpResponseBase, response), send)

    async def _wait(self, request: ASGIRequest, receive: Any) -> None:
        if request.method != "GET":
            return
        try:
            asked = rest.read(self.operation, request)
        except RefusedError:
            return  # The view says why.
        room_id = request.scope["url_route"]["kwargs"]["room_id"]
        due = asyncio.ensure_future(until_due(request.META.get("HTTP_AUTHORIZATION", ""), room_id, asked))
        hung_up = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([due, hung_up], return_when=asyncio.FIRST_COMPLETED)
            if not due.done():
                raise RequestAborted
        finally:
            due.cancel()
            hung_up.cancel()

    def _call_view(self, request: HttpRequest) -> HttpResponse:
        request.get_host()  # Refuses a host that the site does not answer to.
        response: HttpResponse = self.view(request, **cast(ASGIRequest, request).scope["url_route"]["kwargs"])
        if render := getattr(response, "render", None):
            render()
        response["Content-Length"] = len(response.content)
        return response
