from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from league.games import feed, show
from league.games.models import Game


class Viewer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Watches one game, or whichever is featured. Anything a viewer sends asks for the table as it stands."""

    async def connect(self) -> None:
        self.game_id = self.scope["url_route"]["kwargs"].get("game_id")
        if self.game_id and not await Game.objects.filter(id=self.game_id).aexists():
            await self.close()
            return
        # Join before reading, so that nothing falls between the two.
        self.groups = [feed.group(self.game_id) if self.game_id else feed.FEATURED]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.receive()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(await database_sync_to_async(self.snapshot)())

    async def table_update(self, message: dict[str, Any]) -> None:
        await self.send(message["text"])

    def snapshot(self) -> str:
        game = Game.objects.get(id=self.game_id) if self.game_id else show.featured()
        return feed.update(game, after=None) if game else "null"
