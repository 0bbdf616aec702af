"""Everybody in this process who watches one table. They share one subscription, so a message is received once."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Protocol

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)
STALE_S = 1.0  # When a table outruns its audience, a message this old gives way to a later one.


class Watcher(Protocol):
    async def hear(self, text: str) -> None: ...

    async def close(self) -> None: ...


class Gallery:
    def __init__(self, group: str) -> None:
        self.group, self.watchers = group, set[Watcher]()
        self.news = asyncio.Queue[tuple[float, str]]()
        self.opened, self.following = asyncio.Event(), asyncio.create_task(self.follow())

    async def follow(self) -> None:
        layer, channel, telling = get_channel_layer(), None, asyncio.create_task(self.tell())
        try:
            channel = await layer.new_channel()
            await layer.group_add(self.group, channel)
            self.opened.set()
            while True:
                message = await layer.receive(channel)
                self.news.put_nowait((time.monotonic(), message["text"]))
        except Exception as error:
            logger.warning("Viewers were sent away, to connect again: %r", error)
            self.shut()
            for watcher in self.watchers.copy():
                await watcher.close()
        finally:
            telling.cancel()
            self.opened.set()
            with suppress(Exception):  # Redis may be down, and then it has forgotten us already.
                await layer.group_discard(self.group, channel)

    async def tell(self) -> None:
        while True:
            came_at, text = await self.news.get()
            if time.monotonic() - came_at > STALE_S and not self.news.empty():
                continue
            for watcher in self.watchers.copy():
                try:
                    await watcher.hear(text)
                except Exception:
                    logger.exception("A viewer could not be shown a frame.")
                    await watcher.close()
            await asyncio.sleep(0)  # Nothing above waits, and the server has other work.

    def shut(self) -> None:
        if _galleries.get(self.group) is self:
            del _galleries[self.group]


_galleries: dict[str, Gallery] = {}


@asynccontextmanager
async def seated(watcher: Watcher, group: str) -> AsyncIterator[None]:
    if group not in _galleries:
        _galleries[group] = Gallery(group)
    gallery = _galleries[group]
    gallery.watchers.add(watcher)
    try:
        await gallery.opened.wait()
        yield
    finally:
        gallery.watchers.remove(watcher)
        if not gallery.watchers:
            gallery.shut()
            gallery.following.cancel()
