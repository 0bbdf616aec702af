"""Hands from the league's own log."""

from collections.abc import Collection, Iterator

from engine.log import events as ev
from house.integrity.moves import Actor, Hand
from league.accounts.dataset import owner_of
from league.games import log
from league.games.models import Game, Seat
from league.minds.kinds import KINDS
from school import record

NEEDED = (ev.HandOpened, ev.HoleCards, ev.ToAct, ev.Decided, ev.Acted, ev.BoardDealt, ev.HandClosed)
HOUSE_HANDS = 3000  # The house's minds play without end, and a window needs only their latest.


def hands_of(game: Game, actors: dict[int, Actor]) -> Iterator[Hand]:
    """Aired hands, oldest first, with only the cards that the game's audience may see."""
    for block in record.blocks(game):
        yield from _block(game, block, actors)


def usable(consenting: Collection[int]) -> Iterator[Hand]:
    """All that consenting owners' seats have played, and the latest play of the minds that the house runs."""
    house_hands = 0
    for game in Game.objects.filter(hand_number__gt=0).prefetch_related("seats").iterator(200):
        actors = {seat.number: actor for seat in game.seats.all() if (actor := _actor(seat, consenting))}
        owned = any(actor.owner_id for actor in actors.values())
        for block in reversed(record.blocks(game)) if actors else ():
            if owned or house_hands < HOUSE_HANDS:
                hands = _block(game, block, actors)
                house_hands += len(hands) * (not owned)
                yield from hands


def _actor(seat: Seat, consenting: Collection[int]) -> Actor | None:
    if not KINDS[seat.mind].outside:
        return Actor(f"mind:{seat.label}", True)
    if (owner := owner_of(seat)) not in consenting:
        return None
    return Actor(f"{seat.mind}:{owner}", seat.mind != "person", owner)


def _block(game: Game, block: int, actors: dict[int, Actor]) -> list[Hand]:
    audience, hands = log.audience(game), []
    for events in record.read(game, block, NEEDED).values():
        # Whether a seat ran out of time is read before the filter, and used only to leave that action out.
        turns = record.turns(events, {})
        defaulted = {turn.number for turn in turns if turn.decided and turn.decided.how == "fallback"}
        hands.append(Hand(ev.each(events, ev.HandOpened)[0].commitment, audience.filter(events), actors, defaulted))
    return hands
