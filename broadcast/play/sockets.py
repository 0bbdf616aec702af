"""The table from one chair, as it is played. Every frame here has passed that chair's filter."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from msgspec import Struct

from engine.log import audience
from engine.memory import Memory
from league.games import feed
from league.games.models import Game
from league.rooms import bell, chair, challenge
from league.rooms.moves import LegalMove

logger = logging.getLogger(__name__)


class Result(Struct):
    hand: int
    net: int
    total: int


class SeatUpdate(feed.Update):
    version: int
    legal_actions: list[LegalMove]
    presets: dict[str, int]
    results: list[Result]  # Of the last few hands.
    missed: int  # Turns in a row that the clock has played.


class Player(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Anything the page sends asks for the table as it stands. Actions are posted, so that each gets an answer."""

    following: asyncio.Task[None] | None = None
    is_over = False

    async def __call__(self, *asgi: Any) -> None:
        try:
            await super().__call__(*asgi)
        finally:  # A consumer that fails is never told to disconnect.
            if self.following:
                self.following.cancel()

    async def connect(self) -> None:
        self.game_id, self.owner_id = self.scope["url_route"]["kwargs"]["game_id"], self.scope["user"].pk
        headers = dict(self.scope["headers"])
        # A page on another port of this host is sent our cookie too.
        same_site = urlsplit(headers.get(b"origin", b"")).netloc == headers.get(b"host")
        if not same_site or not await database_sync_to_async(chair.seat_of)(self.game_id, self.owner_id):
            await self.close()
            return
        await self.accept()
        self.sent_through: int | None = None
        self.sending = asyncio.Lock()
        self.following = asyncio.create_task(self.follow())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.push()

    async def follow(self) -> None:
        try:
            with bell.listening(self.game_id) as rings:
                while not self.is_over:
                    await self.push()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(rings.get(), bell.LOOK_ANYWAY_S)
        except Exception:
            logger.exception("A player could not be shown the table.")
            await self.close()  # The page connects again, where a silent socket would let the clock play its turns.

    async def push(self) -> None:
        async with self.sending:
            await self.send(await database_sync_to_async(self.news)())

    def news(self) -> str:
        game = Game.objects.get(id=self.game_id)
        seat, after, self.sent_through = game.seats.get(owner=self.owner_id), self.sent_through, game.seq
        seen, self.is_over = chair.look(game, seat), bool(game.closed_at)
        update = SeatUpdate(
            game=game.id,
            frames=feed.frames_since(game, game.seq, after, audience.chair(seat.number)),
            whole_hand=after is None,
            status=game.status,
            delayed=False,
            room=game.is_room,
            pace=challenge.PACE * settings.LEAGUE_PACE,
            draft="",
            clock_s=seen.clock_s,
            version=game.version,
            legal_actions=seen.legal_actions,
            presets=challenge.presets(seen.turn) if seen.turn else {},
            results=_results(game.recall(), seat.number),
            missed=seat.missed,
        )
        return msgspec.json.encode(update).decode()


def _results(memory: Memory, seat: int) -> list[Result]:
    """The latest first."""
    results, total = [], memory.habits[seat].net if memory.recent else 0
    for past in reversed(memory.recent):
        results.append(Result(past.number, past.net.get(seat, 0), total))
        total -= results[-1].net
    return results
