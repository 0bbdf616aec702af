"""The hands that a video may be made from. Each has been through the audience filter, so nothing later needs it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from engine.errors import InputError
from engine.frames import Frame, frames
from engine.log import events as ev
from engine.log.audience import SHOW, Audience
from engine.rules.structure import Setup
from league.games import log
from league.games.models import Game
from league.grading.models import Grade
from school.record import with_verdicts

MOST_HANDS = 600  # Of a longer game, the biggest pots.
OFF_TAPE = ev.ClockSet | ev.Paused | ev.Resumed | ev.Alarm | ev.GameClosed


@dataclass
class Played:
    opening: ev.GameOpened
    events: list[ev.Event]
    wall: str = ""
    places: dict[int, int] | None = None  # By seat, of those who left a tournament in it. Its table does not know.

    @cached_property
    def setup(self) -> Setup:
        return ev.each(self.events, ev.HandOpened)[0].setup

    @cached_property
    def frames(self) -> list[Frame]:
        return self.seen_by(SHOW)

    def seen_by(self, audience: Audience) -> list[Frame]:
        told = [event for event in self.events if not isinstance(event, OFF_TAPE)]
        return list(frames(enumerate([self.opening, *told], 1), audience, after=1))

    @property
    def stacks(self) -> tuple[int, ...]:
        return ev.each(self.events, ev.HandClosed)[0].stacks

    @property
    def fallen(self) -> dict[int, int]:
        return self.places or {out.seat: out.place for out in ev.each(self.events, ev.Eliminated)}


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
    opening, audience = replace(log.opening(game.id), game=game.id if game.listed else ""), log.audience(game)
    played = []
    for number, last_seq in sorted(ends.items()):
        events = [event for _, event in log.numbered(log.aired(game).filter(hand=number, seq__lte=last_seq))]
        played.append(Played(opening, audience.filter(with_verdicts(events, finals[number]))))
    return played


def firm_loss(frame: Frame) -> float | None:
    """What this frame's action lost, in big blinds, if a solve says so. An estimate convicts nobody."""
    if frame.grade is None or frame.verdict is None or frame.verdict.basis == "ranges assumed":
        return None
    return 0 if frame.grade.name == "best" else frame.grade.loss_bb
