"""A tournament's hands as an audience may see them. Which of them have aired is the caller's to mind."""

from collections import defaultdict
from functools import cached_property

import msgspec
from django.db.models import QuerySet
from msgspec.structs import replace

from engine.frames import Frame, frames
from engine.log import events as ev
from engine.log.audience import SHOW, Audience, sealing
from engine.log.tournament import TournamentOpened, fingerprint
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
        self.tournament, self.hands_read = tournament, 0

    @cached_property
    def field(self) -> list[Contestant]:
        return list(self._contestants())

    def _contestants(self) -> QuerySet[Contestant]:
        return self.tournament.contestants.select_related("resident").defer("recipe", "resident__chart")

    def _seated(self, entrants: list[int]) -> list[Contestant]:
        """A replay reads one hand, and needs only its table. Whoever reads a second is given the whole field."""
        self.hands_read += 1
        if self.hands_read > 1:
            return [self.field[entrant] for entrant in entrants]
        return sorted(self._contestants().filter(number__in=entrants), key=lambda one: entrants.index(one.number))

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

    @property
    def opening(self) -> TournamentOpened:
        tournament = self.tournament
        return TournamentOpened(
            *(ev.LOG_VERSION, tournament.id, tournament.name, tuple(one.player for one in self.field)),
            *(tournament.format, tuple(tournament.ladder), tournament.commitment, tournament.seed_chosen),
            timed=bool(tournament.clock.level_s),
        )

    @property
    def clock(self) -> dict[int, list[ev.ClockSet]]:
        """Its changes, by the number of hands dealt before them."""
        changes = defaultdict(list)
        for hands_dealt, said in self.tournament.clock_changes:
            changes[hands_dealt].append(msgspec.convert(said, ev.ClockSet))
        return changes

    @property
    def fingerprint(self) -> str:
        """Empty until the last hand has aired."""
        return fingerprint(self.opening, self.clock, self.tournament.digest) if self.tournament.finished else ""

    def taped(self, number: int) -> FloorHand:
        """The rulings alone, which is all that the tape holds."""
        tournament, hand = self.tournament, self.tape.hand(number)
        seated = self._seated(hand.seated)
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
            # The game's own id would get round the delay.
            opening = replace(log.opening(hand.game_id), game=self.tournament.id)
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
