"""Everybody in this process who watches one table. They share one subscription, so a message is received once."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Protocol

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)


class Watcher(Protocol):
    async def hear(self, text: str) -> None: ...

    async def close(self) -> None: ...


class Gallery:
    def __init__(self, group: str) -> None:
        self.group, self.watchers = group, set[Watcher]()
        self.opened, self.following = asyncio.Event(), asyncio.create_task(self.follow())

    async def follow(self) -> None:
        layer, channel = get_channel_layer(), None
        try:
            channel = await layer.new_channel()
            await layer.group_add(self.group, channel)
            self.opened.set()
            while True:
                await self.tell((await layer.receive(channel))["text"])
        except Exception as error:
            logger.warning("Viewers were sent away, to connect again: %r", error)
            self.shut()
            for watcher in self.watchers.copy():
                await watcher.close()
        finally:
            self.opened.set()
            with suppress(Exception):  # Redis may be down, and then it has forgotten us already.
                await layer.group_discard(self.group, channel)

    async def tell(self, text: str) -> None:
        for watcher in self.watchers.copy():
            try:
                await watcher.hear(text)
            except Exception:
                logger.exception("A viewer could not be shown a frame.")
                await watcher.close()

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
