"""Wake whoever is waiting on a table, in whichever web process they wait. A ring says when to look, and no more."""

import asyncio
import contextvars
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from channels.layers import get_channel_layer
from django.conf import settings
from django.dispatch import receiver

from league.games import log
from league.games.models import Game
from league.loop import run
from league.minds.kinds import KINDS

GROUP = "bell"
LOOK_ANYWAY_S = 3.0  # Redis may drop a ring, and a turn must not be lost with it.


class Ring(NamedTuple):
    game: str
    awaited: int | None
    closed: bool


_listeners: dict[str, dict[asyncio.Queue[Ring], asyncio.AbstractEventLoop]] = {}
_subscriptions: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Task[None]] = WeakKeyDictionary()


@contextmanager
def listening(game_id: str) -> Iterator[asyncio.Queue[Ring]]:
    """Listen before looking at the table, so that nothing falls between the two."""
    loop, rings = asyncio.get_running_loop(), asyncio.Queue[Ring]()
    if settings.CLUSTER and (loop not in _subscriptions or _subscriptions[loop].done()):
        _subscriptions[loop] = loop.create_task(_subscribe(), context=contextvars.Context())
    _listeners.setdefault(game_id, {})[rings] = loop
    try:
        yield rings
    finally:
        del _listeners[game_id][rings]
        if not _listeners[game_id]:
            del _listeners[game_id]


def ring(news: Ring) -> None:
    if settings.CLUSTER:
        run(get_channel_layer().group_send(GROUP, {"type": "ring", "news": list(news)}))
    else:
        _pass_on(news)


@receiver(log.changed)
def table_moved(before: Game, game: Game, **_: Any) -> None:
    moved = (game.version, game.paused) != (before.version, before.paused)
    if moved and any(KINDS[player.mind].calls_in for player in log.opening(game.id).players):
        ring(Ring(game.id, game.awaited, bool(game.closed_at)))


def _pass_on(news: Ring) -> None:
    for rings, loop in _listeners.get(news.game, {}).copy().items():
        loop.call_soon_threadsafe(rings.put_nowait, news)


async def _subscribe() -> None:
    """One subscription for the process, so that a long poll costs Redis nothing."""
    layer = get_channel_layer()
    channel = await layer.new_channel()
    await layer.group_add(GROUP, channel)
    while True:
        _pass_on(Ring(*(await layer.receive(channel))["news"]))
