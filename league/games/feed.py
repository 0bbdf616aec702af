"""Push frames to the sockets that are watching."""

from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings
from django.db.models import Subquery
from django.dispatch import receiver
from django.utils import timezone
from msgspec import Struct

from engine.frames import Frame, frames
from league.games import log
from league.games.models import Game
from league.loop import run

FEATURED = "featured"


class Update(Struct):
    """One socket message. Each frame is the whole table, so a viewer that misses a message loses nothing."""

    game: str
    frames: list[Frame]
    whole_hand: bool  # The frames are the hand so far, for a viewer who has just joined; only the last is news.
    status: str
    delayed: bool
    pace: float
    draft: str
    clock_s: float | None  # What the thinking seat has left, bank included.


def group(game_id: str) -> str:
    return f"game.{game_id}"


def update(game: Game, after: int | None) -> str:
    """The frames since event number `after`, or of the latest hand, as the show's audience sees them."""
    fresh = []
    if after != game.aired_through:
        aired = log.aired(game)
        first_hand = aired.filter(seq=game.aired_through if after is None else after + 1).values("hand")
        events = log.numbered(aired.filter(hand__gte=Subquery(first_hand), seq__gt=1))
        fresh = list(frames([(1, log.opening(game.id)), *events], log.audience(game), after or 0))
    live = not game.delayed
    clock_s = (game.clock_ends_at - timezone.now()).total_seconds() if live and game.clock_ends_at else None
    message = Update(
        game.id,
        fresh,
        after is None,
        game.status,
        game.delayed,
        game.pace,
        game.draft if live and not game.sealed else "",
        clock_s,
    )
    return msgspec.json.encode(message).decode()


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
