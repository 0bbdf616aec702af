"""Push frames to the sockets that are watching."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings
from django.dispatch import receiver
from django.utils import timezone
from msgspec import Struct

from engine.frames import Frame, frames
from engine.log.audience import Audience
from engine.log.events import How
from engine.tournament.clock import Reading
from league import rows
from league.games import log
from league.games.models import Game

FEATURED = "featured"
NEWS = ("aired_through", "draft", "clock_ends_at", "table_clock", "featured")


class Update(Struct, kw_only=True):
    """One socket message. Each frame is the whole table, so a viewer that misses a message loses nothing."""

    game: str
    frames: list[Frame]
    whole_hand: bool  # The frames are the hand so far, for a viewer who has just joined; only the last is news.
    status: str
    delayed: bool
    room: bool
    pace: float
    draft: str
    clock_s: float | None  # What the thinking seat has left, bank included.
    occasion: str = ""
    table_clock: Reading | None = None


def group(game_id: str) -> str:
    return f"game.{game_id}"


def update(game: Game, after: int | None) -> str:
    """The frames since event number `after`, or of the latest hand, as the show's audience sees them."""
    fresh = frames_since(game, game.aired_through, after, log.audience(game))
    live = not game.delayed
    if not live:  # The table did not wait on a thought for this audience, so each frame has to.
        hold_for_thoughts(fresh)
    if game.occasion and fresh and fresh[-1].step == "closed" and fresh[-1].subject is not None:
        fresh[-1].says = "takes the title"
    message = Update(
        game=game.id,
        frames=fresh,
        whole_hand=after is None,
        status=game.status,
        delayed=game.delayed,
        room=game.is_room,
        pace=game.pace if live and not game.is_room else settings.LEAGUE_PACE,
        draft=game.draft if live and not game.sealed and not game.is_room else "",
        clock_s=game.clock_left_s if live else None,
        occasion=game.occasion,
        table_clock=game.clock.reading(timezone.now().timestamp()) if game.table_clock and not game.closed_at else None,
    )
    return msgspec.json.encode(message).decode()


def frames_since(game: Game, last: int, after: int | None, audience: Audience) -> list[Frame]:
    """Through event number `last`: an audience stops at `aired_through`, and a chair at the latest."""
    if after == last:
        return []
    events = log.from_the_deal(game, last if after is None else after + 1, last)
    return list(frames([(1, log.opening(game.id)), *events], audience, after or 0))


def hold_for_thoughts(shown: list[Frame]) -> None:
    for frame in shown:
        if frame.step == "turn" and frame.thought:
            frame.hold_ms = round(1000 * reading_s(frame.thought.text, frame.thought.how, frame.thought.note))


def reading_s(thought: str, how: How, note: str) -> float:
    """How long an audience needs to read a thought."""
    return 0.9 if how in ("chart", "solver") and not note else min(6.0, 1.2 + len(thought) / 35)


def has_news(before: Game, now: Game) -> bool:
    return any(getattr(before, name) != getattr(now, name) for name in NEWS)


def groups_of(game: Game) -> list[str]:
    return [group(game.id), *[FEATURED] * game.featured]


def message(game: Game, before: Game | None) -> dict[str, str]:
    """What has changed since then. A table that has just taken the stage is new to most, so it goes whole."""
    after = before.aired_through if before and before.featured == game.featured else None
    return {"type": "table.update", "text": update(game, after)}


@receiver(log.changed)
def game_changed(before: Game, game: Game, **_: Any) -> None:
    # In the embedded league the relay publishes instead.
    if settings.CLUSTER and has_news(before, game):
        _publish(game, lambda: message(game, before))


def draft_changed(seen: Game) -> None:
    def draft() -> dict[str, str]:
        game = rows.get(Game, id=seen.id)
        return message(game, before=game)

    if settings.CLUSTER:
        _publish(seen, draft)


def _publish(game: Game, make: Callable[[], dict[str, str]]) -> None:
    """Straight to the channels that channels-redis gives the groups. Its own sends would queue, one table at a time."""
    from redis import RedisError

    channels = [f"asgi__group__{name}" for name in groups_of(game)]
    with suppress(RedisError):  # A turn goes on while Redis is down, and the next frame is the whole table.
        # Frames cost more than the actions they show, so a table that nobody watches gets none.
        if watched := [channel for channel, listeners in _redis().pubsub_numsub(*channels) if listeners]:
            packed = get_channel_layer().serialize(make())
            for channel in watched:
                _redis().publish(channel, packed)


@cache
def _redis() -> Any:
    from redis import Redis  # Slow to load, and only a cluster has one.

    return Redis.from_url(settings.CELERY_BROKER_URL, max_connections=256)  # As many as a worker may have threads.
