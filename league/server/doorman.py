"""Stands before Django, which gives each request a thread and a database connection, however many come at once."""

import asyncio
from contextlib import nullcontext
from functools import lru_cache, partial
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve

from league.server.together import together

MOST_READS, MOST_WRITES = 24, 16  # At once. They queue apart, so that a player's action never waits behind a crowd.
# A shared page is made from its address and these headers alone, so it can hold nothing of any one visitor's.
TELLING_HEADERS = (b"host", b"x-forwarded-proto", b"hx-request")

Message = dict[str, Any]


class Doorman:
    """Lets requests in a few at a time, and makes a `shared` page once for all the strangers who are waiting for it."""

    def __init__(self, pages: Any, shared: set[str]) -> None:
        self.pages, self.shared = pages, shared
        self.reading, self.writing = asyncio.Semaphore(MOST_READS), asyncio.Semaphore(MOST_WRITES)
        self.refreshing = asyncio.Semaphore(2)  # Nobody is waiting for a part of a page that refreshes itself.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] == "GET" and _name_of(scope["path"]) in self.shared and _is_anonymous(scope):
            headers = tuple(header for header in scope["headers"] if header[0] in TELLING_HEADERS)
            key = scope["path"], scope["query_string"], headers
            answer = await together(key, partial(self.make, scope | {"headers": headers}))
            if not any(name.lower() == b"set-cookie" for name, _ in answer[0]["headers"]):
                for message in answer:
                    await send(message.copy())
                return
        # A busy server is not a dead one.
        await (self.pages if scope["path"] == "/healthz" else self.admit)(scope, receive, send)

    async def admit(self, scope: Any, receive: Any, send: Any) -> None:
        room, inside = self.reading if scope["method"] in ("GET", "HEAD") else self.writing, True

        def leave() -> None:
            nonlocal inside
            if inside:
                inside = False
                room.release()

        async def answer(message: Message) -> None:
            leave()  # A long download keeps nobody waiting.
            await send(message)

        await room.acquire()
        try:
            await self.pages(scope, receive, answer)
        finally:
            leave()

    async def make(self, scope: Any) -> list[Message]:
        asked, answer = asyncio.Queue[Message](), asyncio.Queue[Message]()
        asked.put_nowait({"type": "http.request"})
        async with self.refreshing if b"hx-request" in dict(scope["headers"]) else nullcontext():
            await self.admit(scope, asked.get, answer.put)
        return [answer.get_nowait() for _ in range(answer.qsize())]


@lru_cache(maxsize=512)
def _name_of(path: str) -> str:
    try:
        return resolve(path).view_name
    except Resolver404:
        return ""


def _is_anonymous(scope: Any) -> bool:
    cookies = b";".join(value for name, value in scope["headers"] if name == b"cookie")
    return settings.SESSION_COOKIE_NAME.encode() not in cookies and b"messages" not in cookies
