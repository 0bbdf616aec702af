"""The hands that a video may be made from. Each has been through the audience filter and the word filter here."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from broadcast.booth.censor import Censor
from broadcast.overlay import studio
from engine.errors import InputError
from engine.frames import Frame, SeatView, frames
from engine.log import events as ev
from engine.log.audience import SHOW, Audience, sealing
from engine.rules.structure import Setup
from house.floor import record as floor
from house.floor.models import Room
from house.tournaments.models import Tournament
from house.tournaments.record import Record
from league.games import log
from league.games.models import Game
from league.grading.models import Grade
from school.record import with_verdicts

MOST_HANDS = 600  # Of a longer game, the biggest pots.
OFF_TAPE = ev.ClockSet | ev.Paused | ev.Resumed | ev.Alarm | ev.GameClosed
Source = Game | Tournament | Room


@dataclass(eq=False)
class Played:
    opening: ev.GameOpened
    events: list[ev.Event]
    censor: Censor
    wall: str = ""
    places: dict[int, int] = field(default_factory=dict)  # By seat. A tournament's table does not know them itself.

    @cached_property
    def setup(self) -> Setup:
        return ev.each(self.events, ev.HandOpened)[0].setup

    @cached_property
    def players(self) -> list[ev.Player]:
        return [self.censor.player(player, seat) for seat, player in enumerate(self.opening.players)]

    @cached_property
    def frames(self) -> list[Frame]:
        return self._seen_by(SHOW)

    def frames_from(self, seat: int) -> list[Frame]:
        """With this seat's cards and thoughts alone."""
        return self._seen_by(sealing(SHOW, tuple(other for other in range(len(self.players)) if other != seat)))

    def at_rest(self, after: bool = False) -> Frame:
        """The table with no cards on it, before the deal or after the pot is paid."""
        seats = [
            SeatView(player, stack, "in" if stack else "out")
            for player, stack in zip(self.players, self.stacks if after else self.setup.stacks, strict=True)
        ]
        return replace(self.frames[0], step="seated", seats=seats, pot=0, pots=(), says="", hold_ms=0)

    @property
    def stacks(self) -> tuple[int, ...]:
        return ev.each(self.events, ev.HandClosed)[0].stacks

    @property
    def pot(self) -> int:
        return sum(award.amount for award in ev.each(self.events, ev.PotAwarded))

    @property
    def fallen(self) -> dict[int, int]:
        return self.places or {out.seat: out.place for out in ev.each(self.events, ev.Eliminated)}

    def _seen_by(self, audience: Audience) -> list[Frame]:
        told = [event for event in self.events if not isinstance(event, OFF_TAPE)]
        return [self.censor.frame(one) for one in frames(enumerate([self.opening, *told], 1), audience, after=1)]


def hands_of(game: Game, numbers: Collection[int] | None = None) -> list[Played]:
    if game.is_room:
        raise InputError(f"{game} is private to its players, so no video is made of it.")
    aired = game.hands.aired() if numbers is None else game.hands.aired().filter(number__in=numbers)
    ends = dict(aired.order_by("-pot_bb", "number").values_list("number", "last_seq")[:MOST_HANDS])
    if not ends:
        raise InputError(f"{game} has no {'hand' if numbers is None else 'such hand'} that has aired.")
    finals: dict[int, dict[int, ev.Verdict]] = defaultdict(dict)
    for grade in Grade.objects.filter(hand__game=game, hand__number__in=ends).select_related("hand"):
        finals[grade.hand.number][grade.number] = grade.verdict
    # An unlisted game's id is its only lock, and a video travels.
    opening, audience = replace(log.opening(game.id), game=game.id * game.listed), log.audience(game)
    played, censor = [], studio.censor()
    for number, last_seq in sorted(ends.items()):
        events = [event for _, event in log.numbered(log.aired(game).filter(hand=number, seq__lte=last_seq))]
        played.append(Played(opening, audience.filter(with_verdicts(events, finals[number])), censor))
    return played


def hand_of(source: Source, number: int) -> Played:
    if isinstance(source, Game):
        return hands_of(source, [number])[0]
    if not 1 <= number <= (source.aired_hands if isinstance(source, Tournament) else source.hands):
        raise InputError(f"{source} has no such hand that has aired.")
    if isinstance(source, Tournament):
        dealt = Record(source).hand(number)
    else:
        dealt = floor.Record(source).hand(number, chances=True)
    return Played(dealt.opening, dealt.events, studio.censor())


def name_of(source: Source) -> str:
    """With no id in it."""
    if not isinstance(source, Game) or source.occasion:
        return str(source)
    return f"{'Cash game' if source.kind == 'cash' else 'Sit-n-go'} of {source.opened_at.day} {source.opened_at:%B %Y}"


def firm_loss(frame: Frame) -> float | None:
    """What this frame's action lost, in big blinds, if a solve says so. An estimate convicts nobody."""
    if frame.grade is None or frame.verdict is None or frame.verdict.basis == "ranges assumed":
        return None
    return 0 if frame.grade.name == "best" else frame.grade.loss_bb
