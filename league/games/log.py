"""Append to a game's log, and read it back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import lru_cache

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from engine.log import events as ev
from engine.log.audience import SHOW, Audience, in_room, sealing
from engine.log.chain import link
from league import rows
from league.games.models import Event, Game, Hand

Numbered = tuple[int, ev.Event]
changed = Signal()  # Sent after the commit, with the game `before` and as it is now, `game`.


@contextmanager
def locked(game_id: str) -> Iterator[Game]:
    """The game, locked against every other writer and saved on the way out."""
    with transaction.atomic():
        game = rows.get(Game, lock=True, id=game_id)
        before = copy(game)
        yield game
        rows.update(game, {name for name, value in vars(game).items() if value != getattr(before, name)})
        transaction.on_commit(lambda: changed.send(Game, before=before, game=game), robust=True)


def append(game: Game, events: Sequence[ev.Event]) -> None:
    """Chain events onto a locked game."""
    links, now = [], timezone.now()
    for event in events:
        new = link(game.last_hash, game.seq + 1, event)
        game.seq, game.last_hash = new.seq, new.hash
        links.append(
            Event(
                game_id=game.id,
                seq=new.seq,
                hand=game.hand_number,
                type=new.type,
                body=new.body,
                salt=new.salt,
                hash=new.hash,
                at=now,
            )
        )
        if not game.delayed or isinstance(event, ev.GameOpened | ev.SeedRevealed | ev.GameClosed):
            game.aired_through = game.seq
    rows.insert(links)


@lru_cache(maxsize=1024)
def opening(game_id: str) -> ev.GameOpened:
    (opened,) = ev.each([Event.objects.get(game_id=game_id, seq=1).event], ev.GameOpened)
    return opened


def current_hand(game: Game) -> list[ev.Event]:
    """The latest hand's events, aired or not. For running the table, never for showing it."""
    sql = """SELECT type, body FROM league_event WHERE game_id = %s AND hand = %s AND seq <= %s
             AND type <> 'model_call' ORDER BY seq"""
    return [ev.decode(tag, body) for tag, body in rows.select(sql, [game.id, game.hand_number, game.seq])]


def finished_hand(hand: Hand) -> list[ev.Event]:
    return [event for _, event in numbered(aired(hand.game).filter(hand=hand.number, seq__lte=hand.last_seq))]


def aired(game: Game) -> QuerySet[Event]:
    """Every reader starts here, and then applies an audience's filter."""
    return Event.objects.filter(game=game, seq__lte=game.aired_through).order_by("seq")


def played(game: Game) -> QuerySet[Event]:
    """Where a seat's own reader starts: its chair sees a hand before the audience does."""
    return Event.objects.filter(game=game, seq__lte=game.seq).order_by("seq")


def audience(game: Game, who: Audience = SHOW, own_seat: int | None = None) -> Audience:
    """An audience as this game allows it. In a Room that is the same whoever asks, but for the seat they own."""
    opened = opening(game.id)
    if opened.seed_reveal:
        who = in_room(opened.seed_reveal, bool(game.closed_at), own_seat)
    return sealing(who, opened.sealed) if game.sealed else who


def numbered(events: QuerySet[Event]) -> list[Numbered]:
    """The events in these rows, without the house's own: those are long, and no table or page needs them."""
    shown = events.exclude(type__in=[tag for tag, known in ev.TYPES.items() if known.scope == "house"])
    found = shown.order_by("seq").values_list("seq", "type", "body")
    return [(seq, ev.decode(tag, body)) for seq, tag, body in found if tag in ev.TYPES]
