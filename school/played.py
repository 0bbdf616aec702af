"""The pros' decisions on the record, each as its own seat saw it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from engine.grades import grade
from engine.log import events as ev
from engine.memory import Memory
from engine.observation import Observation, observe
from league.games import log
from league.games.models import Game, Seat
from league.minds.cast import cast
from school import record

NEEDED = (ev.HandOpened, ev.HoleCards, ev.ToAct, ev.Acted, ev.BoardDealt, ev.Verdict, ev.Decided, ev.HandClosed)


@dataclass
class Played:
    game: Game
    hand: int
    pro: str
    turn: record.Turn
    events: list[ev.Event]

    @cached_property
    def seen(self) -> Observation:
        """Through the chair's own filter, so that nothing made from it can hold another seat's cards or thoughts."""
        at = next(at for at, event in enumerate(self.events) if event is self.turn.acted)
        return observe(log.opening(self.game.id).structure.played_as, self.events[:at], Memory())

    @cached_property
    def loss_bb(self) -> float:
        """Nothing, where only an estimate priced it."""
        verdict = self.turn.verdict
        if not verdict or verdict.basis == "ranges assumed":
            return 0
        big_blind = ev.each(self.events[:1], ev.HandOpened)[0].setup.stakes.big_blind
        given = grade(verdict, self.turn.acted.action, big_blind)
        return 0 if given.name == "best" else given.loss_bb or 0


def open_games() -> QuerySet[Game]:
    """Those that the School may quote from."""
    return Game.objects.filter(listed=True, seed_reveal="")


def pros_at(game: Game) -> dict[str, list[Seat]]:
    keys = {(pro.name, pro.colour, str(pro.emblem)): key for key, pro in cast().items()}
    seats: dict[str, list[Seat]] = {}
    for seat in game.seats.filter(owner=None):
        name = seat.name.removesuffix(f" {seat.number + 1}")
        if key := keys.get((seat.name, seat.colour, seat.emblem)) or keys.get((name, seat.colour, seat.emblem)):
            seats.setdefault(key, []).append(seat)
    return seats


def played_in(game: Game, only: str = "", hands: Collection[int] | None = None) -> Iterator[Played]:
    """The latest block first. A fallback is not the pro's own play, and a sealed seat's is not on show."""
    audience = log.audience(game)
    pros = {seat.number: key for key, seats in pros_at(game).items() for seat in seats if only in ("", key)}
    pros = {number: key for number, key in pros.items() if number not in audience.sealed}
    blocks = record.blocks(game) if hands is None else sorted({number // record.BLOCK for number in hands})
    for block in reversed(blocks) if pros else ():
        finals = record.final_verdicts(game, block, audience)
        for number, hand in record.read(game, block, NEEDED, audience).items():
            for turn in record.turns(hand, finals[number]):
                own = turn.acted.seat in pros and turn.decided and turn.decided.how != "fallback"
                if own and (hands is None or number in hands):
                    yield Played(game, number, pros[turn.acted.seat], turn, hand)
