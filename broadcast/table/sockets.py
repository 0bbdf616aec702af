import asyncio
from collections import deque
from contextlib import AsyncExitStack
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from broadcast.table import gallery
from league.games import feed, show
from league.games.models import Game
from league.server.together import read_together

MOST_HELD = 64


class Viewer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Watches one game, or whichever is featured. Anything a viewer sends asks for the table as it stands."""

    channel_layer_alias = None  # The gallery listens for it.

    async def __call__(self, *asgi: Any) -> None:
        self.catching_up, self.held = asyncio.Lock(), deque[str](maxlen=MOST_HELD)
        async with AsyncExitStack() as self.leaving:  # A consumer that fails is never told to disconnect.
            await super().__call__(*asgi)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Without Channels' trip to the database's thread, which a crowd would queue for."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.game_id = game_id = self.scope["url_route"]["kwargs"].get("game_id")
        if game_id and not await read_together(_exists, game_id):
            await self.close()
            return
        await self.accept()
        async with self.catching_up:
            # Join before reading, so that nothing falls between the two.
            await self.leaving.enter_async_context(
                gallery.seated(self, feed.group(game_id) if game_id else feed.FEATURED)
            )
        await self.catch_up()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        async with self.catching_up:
            await self.show(await read_together(_snapshot, self.game_id))
            while self.held:
                await self.show(self.held.popleft())

    async def hear(self, text: str) -> None:
        if self.catching_up.locked():
            self.held.append(text)
        else:
            await self.show(text)

    async def show(self, text: str) -> None:
        await self.send(text)


def _exists(game_id: str) -> bool:
    return Game.objects.filter(id=game_id).exists()


def _snapshot(game_id: str | None) -> str:
    game = Game.objects.get(id=game_id) if game_id else show.featured()
    return feed.update(game, after=None) if game else "null"
