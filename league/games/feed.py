"""Push frames to the sockets that are watching."""

from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings
from django.db.models import QuerySet, Subquery
from django.dispatch import receiver
from msgspec import Struct

from engine.frames import Frame, frames
from engine.log.audience import Audience
from engine.log.events import How
from league.games import log
from league.games.models import Event, Game
from league.loop import run

FEATURED = "featured"


class Update(Struct):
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


def group(game_id: str) -> str:
    return f"game.{game_id}"


def update(game: Game, after: int | None) -> str:
    """The frames since event number `after`, or of the latest hand, as the show's audience sees them."""
    fresh = frames_since(game, log.aired(game), game.aired_through, after, log.audience(game))
    live = not game.delayed
    if not live:  # The table did not wait on a thought for this audience, so each frame has to.
        for frame in fresh:
            if frame.step == "turn" and frame.thought:
                frame.hold_ms = round(1000 * reading_s(frame.thought.text, frame.thought.how, frame.thought.note))
    message = Update(
        game.id,
        fresh,
        after is None,
        game.status,
        game.delayed,
        game.is_room,
        game.pace if live and not game.is_room else settings.LEAGUE_PACE,
        game.draft if live and not game.sealed and not game.is_room else "",
        game.clock_left_s if live else None,
    )
    return msgspec.json.encode(message).decode()


def frames_since(game: Game, rows: QuerySet[Event], last: int, after: int | None, audience: Audience) -> list[Frame]:
    """`rows` end at event number `last`."""
    if after == last:
        return []
    first_hand = rows.filter(seq=last if after is None else after + 1).values("hand")
    events = log.numbered(rows.filter(hand__gte=Subquery(first_hand), seq__gt=1))
    return list(frames([(1, log.opening(game.id)), *events], audience, after or 0))


def reading_s(thought: str, how: How, note: str) -> float:
    """How long an audience needs to read a thought."""
    return 0.9 if how in ("chart", "solver") and not note else min(6.0, 1.2 + len(thought) / 35)


def has_news(before: Game, now: Game) -> bool:
    return any(
        getattr(before, name) != getattr(now, name) for name in ("aired_through", "draft", "clock_ends_at", "featured")
    )


def publish(game: Game, after: int | None) -> None:
    message = {"type": "table.update", "text": update(game, after)}
    for name in [group(game.id), *[FEATURED] * game.featured]:
        run(get_channel_layer().group_send(name, message)).result()


@receiver(log.changed)
def game_changed(before: Game, game: Game, **_: Any) -> None:
    # In the embedded league the relay publishes instead.
    if settings.CLUSTER and has_news(before, game):
        publish(game, after=before.aired_through if game.featured == before.featured else None)


def draft_changed(game_id: str) -> None:
    if settings.CLUSTER:
        game = Game.objects.get(id=game_id)
        publish(game, after=game.aired_through)
