"""Every event type has a schema and declares its scope. Packages above add their own with `register`."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from engine.errors import InputError
from engine.rules.betting import Action, Street, Verb
from engine.rules.structure import Setup, Structure

LOG_VERSION = 1
Scope = Literal["public", "seat", "show", "house"]
Layer = Literal["book", "tuning", "pressure", "exploit"]
Basis = Literal["book", "solved", "ranges assumed"]
How = Literal["clean", "salvaged", "fallback", "chart", "solver"]
SeedReveal = Literal["public", "on_close", "private"]  # After each hand, when the Room closes, or never.
ClockChange = Literal["level", "pause", "resume", "hold", "release", "break", "break begins", "break ends"]


class Event(Struct, frozen=True, tag_field="type"):
    scope: ClassVar[Scope] = "house"

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)


class Ruling(Event, frozen=True):
    """What the engine decided. `verify` derives each of these again from the seed and the actions."""

    scope: ClassVar[Scope] = "public"


E = TypeVar("E", bound=Event)
TYPES: dict[str, type[Event]] = {}


def register(event_type: type[E]) -> type[E]:
    TYPES[event_type.tag()] = event_type
    return event_type


def decode(tag: str, body: str) -> Event:
    return msgspec.json.decode(body, type=TYPES[tag])


def each(events: Iterable[Event], event_type: type[E]) -> list[E]:
    return [event for event in events if isinstance(event, event_type)]


class Player(Struct, frozen=True):
    name: str
    colour: str
    emblem: str
    mind: str  # The kind of mind: chart, model, agent, person.
    label: str  # Which one: the chart's name or the model's.


@register
class GameOpened(Event, frozen=True, tag="game_opened"):
    scope = "public"
    version: int
    game: str
    players: Annotated[tuple[Player, ...], Meta(min_length=2, max_length=10)]
    structure: Structure
    commitment: str  # Of the master seed.
    seed_chosen: bool
    sealed: tuple[int, ...] = ()  # Seats on a sealed chart. Their cards, and the seeds, wait until it is published.
    seed_reveal: SeedReveal | None = None  # Only a Room has a policy. Its audience gets no other `show` event.


@register
class HandOpened(Ruling, frozen=True, tag="hand_opened"):
    hand_id: str
    commitment: str
    setup: Setup


@register
class Posted(Ruling, frozen=True, tag="posted"):
    seat: int
    kind: Literal["ante", "small_blind", "big_blind"]
    amount: int


@register
class HoleCards(Ruling, frozen=True, tag="hole_cards"):
    scope = "seat"
    seat: int
    cards: tuple[str, ...]


@register
class ToAct(Ruling, frozen=True, tag="to_act"):
    seat: int
    to_call: int


@register
class Acted(Ruling, frozen=True, tag="acted"):
    seat: int
    street: Street
    verb: Literal["fold", "check", "call", "bet", "raise"]
    paid: int
    to: int  # The seat's total for the street afterwards.
    all_in: bool

    @property
    def action(self) -> Action:
        return Action("raise", self.to) if self.verb in ("bet", "raise") else Action(self.verb)


@register
class Returned(Ruling, frozen=True, tag="returned"):
    seat: int
    amount: int


@register
class PotsGathered(Ruling, frozen=True, tag="pots_gathered"):
    pots: tuple[int, ...]


@register
class BoardDealt(Ruling, frozen=True, tag="board_dealt"):
    street: Street
    cards: tuple[str, ...]


@register
class Shown(Ruling, frozen=True, tag="shown"):
    seat: int
    cards: tuple[str, ...]


@register
class Mucked(Ruling, frozen=True, tag="mucked"):
    seat: int


@register
class PotAwarded(Ruling, frozen=True, tag="pot_awarded"):
    pot: int  # 0 is the main pot.
    seat: int
    amount: int
    hand: str | None  # The winning hand in words, if it was shown.


@register
class Eliminated(Ruling, frozen=True, tag="eliminated"):
    seat: int
    place: int


@register
class HandClosed(Ruling, frozen=True, tag="hand_closed"):
    stacks: tuple[int, ...]


@register
class SeedRevealed(Ruling, frozen=True, tag="seed_revealed"):
    scope = "show"
    seed: str


@register
class MasterSeedRevealed(Event, frozen=True, tag="master_seed_revealed"):
    scope = "show"
    seed: str


@register
class GameClosed(Event, frozen=True, tag="game_closed"):
    scope = "public"
    reason: Literal["finished", "stopped", "abandoned"]  # Stopping voids a hand in progress.


@register
class Decided(Event, frozen=True, tag="decided"):
    """What a mind chose and why. The action follows once the audience has had time to read it."""

    scope = "show"
    seat: int
    action: Action
    thought: str
    how: How
    note: str = ""  # What the table changed about the answer, or why it fell back.


class Line(Struct, frozen=True):
    """One action in a verdict. `ev` is in chips, counted from folding now."""

    verb: Verb
    to: int
    frequency: float
    ev: float

    @property
    def action(self) -> Action:
        return Action(self.verb, self.to)


@register
class Verdict(Event, frozen=True, tag="verdict"):
    """The price of a decision, given before it is played. A later verdict on the same decision replaces an earlier."""

    scope = "show"
    seat: int
    basis: Basis
    lines: tuple[Line, ...]
    error: float | None  # In chips: what the solve or the table itself may be out by. An estimate cannot say.
    notes: tuple[str, ...] = ()  # How the real hand was mapped onto the one that was solved.
    iterations: int = 0  # Of a solve after the flop, or deals sampled for an estimate.
    exploitability: float | None = None  # Of such a solve, in percent of the street's opening pot.
    equity: float | None = None  # Of an estimate, against the assumed ranges.
    effective: int = 0  # A raise to more than this is the same as a raise to this: nobody can call the rest.
    final: bool = False  # Solved after the game, with the sizes really chosen.


@register
class Receipt(Event, frozen=True, tag="receipt"):
    """How the Engine came to its decision: the layer that moved it, and what the Book alone would have played."""

    scope = "show"
    seat: int
    layer: Layer
    action: Action
    book_action: Action
    reason: str


@register
class Drawn(Event, frozen=True, tag="drawn"):
    """The chances that a solving mind drew its next action from. A match takes the luck of that draw out."""

    seat: int
    chances: tuple[tuple[Action, float], ...]


@register
class WinChances(Event, frozen=True, tag="win_chances"):
    scope = "show"
    chances: tuple[float | None, ...]  # By seat: the share of the pot won if the hand were dealt out now.
    exact: bool


@register
class Alarm(Event, frozen=True, tag="alarm"):
    scope = "show"
    seat: int
    cause: str


@register
class ClockSet(Event, frozen=True, tag="clock_set"):
    """A change of the table clock, and how it then stood. A `break` is called, and begins when the hand is over."""

    scope = "public"
    change: ClockChange
    level: int  # From 1. It means nothing where hands count the levels.
    left_s: int
    break_s: int
    paused: bool
    on_break: bool

    def level_after(self, level: int) -> int:
        if self.level not in (level, level + (self.change == "level")):
            raise InputError(f"the clock goes from level {level} to level {self.level}")
        return self.level


@register
class Paused(Event, frozen=True, tag="paused"):
    scope = "public"
    reason: str


@register
class Resumed(Event, frozen=True, tag="resumed"):
    scope = "public"
