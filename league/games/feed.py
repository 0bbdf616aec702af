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
from engine.log.audience import SHOW
from league.games import log
from league.games.models import Game
from league.loop import run

FEATURED = "featured"


class Update(Struct):
    """One socket message. Each frame is the whole table, so a viewer that misses a message loses nothing."""

    game: str
    frames: list[Frame]
    status: str
    delayed: bool
    pace: float
    draft: str
    clock_s: float | None  # What the thinking seat has left, bank included.


def group(game_id: str) -> str:
    return f"game.{game_id}"


def update(game: Game, after: int) -> str:
    """The frames since event number `after`, as the show's audience sees them."""
    fresh = []
    if after < game.aired_through:
        aired = log.aired(game)
        since = aired.filter(hand__gte=Subquery(aired.filter(seq__gt=after).values("hand")[:1]), seq__gt=1)
        fresh = list(frames([(1, log.opening(game.id)), *log.numbered(since)], SHOW, after))
    live = not game.delayed
    clock_s = (game.clock_ends_at - timezone.now()).total_seconds() if live and game.clock_ends_at else None
    message = Update(game.id, fresh, game.status, game.delayed, game.pace, game.draft if live else "", clock_s)
    return msgspec.json.encode(message).decode()


def snapshot(game: Game) -> str:
    """What a viewer gets on joining."""
    return update(game, after=game.aired_through - 1)


def has_news(before: Game, now: Game) -> bool:
    return any(getattr(before, name) != getattr(now, name) for name in ("aired_through", "draft", "clock_ends_at", "featured"))


def publish(game: Game, after: int) -> None:
    message = {"type": "table.update", "text": update(game, after)}
    for name in [group(game.id), *[FEATURED] * game.featured]:
        run(get_channel_layer().group_send(name, message)).result()


@receiver(log.changed)
def game_changed(before: Game, game: Game, **_: Any) -> None:
    # In the embedded league the relay publishes instead.
    if settings.CLUSTER and has_news(before, game):
        publish(game, after=min(before.aired_through, game.aired_through - (game.featured > before.featured)))


def draft_changed(game_id: str) -> None:
    if settings.CLUSTER:
        game = Game.objects.get(id=game_id)
        publish(game, after=game.aired_through)
