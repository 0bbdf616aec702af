"""Append to a game's log, and read it back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import lru_cache

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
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
    with rows.writing():
        game = rows.get(Game, lock=True, id=game_id)
        before = copy(game)
        # Ahead of any task that the change queues, so that its frames cannot be overtaken by the next step's.
        transaction.on_commit(lambda: changed.send(Game, before=before, game=game), robust=True)
        yield game
        rows.update(game, {name for name, value in vars(game).items() if value != getattr(before, name)})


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


def openings(games: Collection[Game]) -> dict[str, ev.GameOpened]:
    """For a list, in one query."""
    found = Event.objects.filter(game__in=[game.id for game in games], seq=1).values_list("game", "body")
    return {game_id: msgspec.json.decode(body, type=ev.GameOpened) for game_id, body in found}


def current_hand(game: Game) -> list[ev.Event]:
    """The latest hand's events, aired or not. For running the table, never for showing it."""
    found = _select("game_id = %s AND hand = %s AND seq <= %s", game.id, game.hand_number, game.seq)
    return [event for _, event in found]


def from_the_deal(game: Game, among: int, through: int) -> list[Numbered]:
    """From the start of the hand that holds event number `among`, without the game's opening or the house's events."""
    where = """game_id = %s AND seq <= %s AND seq >= (
               SELECT MIN(seq) FROM league_event WHERE game_id = %s AND hand = (
               SELECT hand FROM league_event WHERE game_id = %s AND seq = %s))"""
    return [(seq, event) for seq, event in _select(where, game.id, through, game.id, game.id, among) if seq > 1]


def finished_hand(hand: Hand) -> list[ev.Event]:
    return [event for _, event in numbered(aired(hand.game, hand.last_seq).filter(hand=hand.number))]


def finished_hands(game: Game, hands: Collection[Hand]) -> dict[int, list[ev.Event]]:
    """Several of one game's, by number, in one query."""
    ends, found = {hand.number: hand.last_seq for hand in hands}, defaultdict(list)
    shown = _without_the_house(aired(game).filter(hand__in=ends)).order_by("hand", "seq")
    for number, seq, tag, body in shown.values_list("hand", "seq", "type", "body"):
        if seq <= ends[number] and tag in ev.TYPES:
            found[number].append(ev.decode(tag, body))
    return found


def latest_hands(games: Collection[Game]) -> dict[str, list[Numbered]]:
    """What has aired of each game's latest hand, in one query."""
    wanted = [Q(game=game.id, hand=game.hand_number, seq__range=(2, game.aired_through)) for game in games]
    shown = _without_the_house(Event.objects.filter(Q(*wanted, _connector=Q.OR))) if games else Event.objects.none()
    found = defaultdict(list)
    for game_id, seq, tag, body in sorted(shown.values_list("game", "seq", "type", "body")):
        if tag in ev.TYPES:
            found[game_id].append((seq, ev.decode(tag, body)))
    return found


def aired(game: Game, through: int | None = None) -> QuerySet[Event]:
    """Every reader starts here, and then applies an audience's filter.

    To stop sooner, give `through`. Of two upper bounds SQLite may take the further, and read all the way to it.
    """
    last = game.aired_through if through is None else min(through, game.aired_through)
    return Event.objects.filter(game=game, seq__lte=last).order_by("seq")


def audience(
    game: Game, who: Audience = SHOW, own_seat: int | None = None, opened: ev.GameOpened | None = None
) -> Audience:
    """An audience as this game allows it. In a Room that is the same whoever asks, but for the seat they own."""
    opened = opened or opening(game.id)
    if opened.seed_reveal:
        who = in_room(opened.seed_reveal, bool(game.closed_at), own_seat)
    return sealing(who, opened.sealed) if game.sealed else who


def numbered(events: QuerySet[Event]) -> list[Numbered]:
    return _decoded(_without_the_house(events).order_by("seq").values_list("seq", "type", "body"))


def _select(where: str, *values: object) -> list[Numbered]:
    """`numbered` in plain SQL, for what every step reads."""
    house = _house_tags()
    source = f"league_event WHERE {where} AND type NOT IN ({', '.join(['%s'] * len(house))})"
    return _decoded(sorted(rows.select_many(["seq", "type", "body"], source, [*values, *house])))


def _decoded(found: Iterable[tuple[int, str, str]]) -> list[Numbered]:
    return [(seq, ev.decode(tag, body)) for seq, tag, body in found if tag in ev.TYPES]


def _without_the_house(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.exclude(type__in=_house_tags())


def _house_tags() -> list[str]:
    """The house's own events are long, and no table or page needs them."""
    return [tag for tag, known in ev.TYPES.items() if known.scope == "house"]
