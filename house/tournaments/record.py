"""A tournament's hands as an audience may see them. Which of them have aired is the caller's to mind."""

from functools import cached_property

from msgspec.structs import replace

from engine.frames import Frame, frames
from engine.log import events as ev
from engine.log.audience import SHOW, Audience, sealing
from engine.rules.structure import Structure
from engine.tapes.tape import Tape
from house.floor.record import FloorHand
from house.tournaments.models import Contestant, Tournament
from league.games import feed, log
from league.games.models import Hand
from solver.equity import with_win_chances

CHART_TURN_MS = 700  # A compiled chart has no thought to read.


class Record:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def field(self) -> list[Contestant]:
        found = self.tournament.contestants.select_related("resident")
        return list(found.defer("recipe", "resident__chart"))

    @cached_property
    def tape(self) -> Tape:
        return Tape(bytes(self.tournament.tape))

    @property
    def sealed(self) -> bool:
        return any(contestant.sealed for contestant in self.field)

    @property
    def seed(self) -> str:
        """Empty until it may be revealed."""
        return self.tournament.seed if self.tournament.finished and not self.sealed else ""

    def taped(self, number: int) -> FloorHand:
        """The rulings alone, which is all that the tape holds."""
        tournament, hand = self.tournament, self.tape.hand(number)
        seated = [self.field[entrant] for entrant in hand.seated]
        structure = Structure("tournament", tournament.format.stack, tournament.format.levels)
        sealed = tuple(seat for seat, contestant in enumerate(seated) if contestant.sealed)
        terms = structure, tournament.commitment, tournament.seed_chosen, sealed
        opening = ev.GameOpened(ev.LOG_VERSION, tournament.id, tuple(one.player for one in seated), *terms)
        rulings = hand.expand(structure, tournament.seed, hand.seated).events
        return FloorHand(opening, sealing(SHOW, sealed).filter(rulings), hand.table)

    def hand(self, number: int, chances: bool = True) -> FloorHand:
        """With the thoughts and verdicts of a table that took turns."""
        if hand := self.played_in_turns(number):
            events = log.audience(hand.game).filter(log.finished_hand(hand))
            opening = replace(
                log.opening(hand.game_id), game=self.tournament.id
            )  # Its own id would get round the delay.
            return FloorHand(opening, events, self.tape.hand(number).table)
        dealt = self.taped(number)
        if chances and not dealt.opening.sealed:
            return dealt._replace(events=list(with_win_chances(dealt.events)))
        return dealt

    def played_in_turns(self, number: int) -> Hand | None:
        return (
            Hand.objects.filter(game__table__tournament=self.tournament, number=number).select_related("game").first()
        )

    def frames(self, number: int, chances: bool = True) -> list[Frame]:
        """Each held for as long as the rail shows it, at a pace of 1."""
        return paced(self.hand(number, chances))


def paced(dealt: FloorHand, audience: Audience = SHOW) -> list[Frame]:
    told = [event for event in dealt.events if not isinstance(event, ev.ClockSet | ev.Paused | ev.Resumed)]
    shown = list(frames(enumerate([dealt.opening, *told], 1), audience, after=1))
    feed.hold_for_thoughts(shown)
    for frame in shown:
        frame.hold_ms = frame.hold_ms or CHART_TURN_MS
    return shown
