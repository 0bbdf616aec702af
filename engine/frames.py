"""Fold events into the whole table as one audience may see it. Pages draw frames and know no poker."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Literal

from msgspec import Struct

from engine.cards import CARDS, numbers
from engine.evaluator import describe, strength
from engine.grades import Grade, grade
from engine.log import events as ev
from engine.log.audience import Audience
from engine.log.briefed import Briefed
from engine.rules.structure import Stakes

Step = Literal["seated", "deal", "turn", "action", "board", "showdown", "award", "closed"]
# The events that begin a new step of the hand, and how long an audience needs to take that step in.
STEPS: dict[type[ev.Event], tuple[Step, int]] = {
    ev.HandOpened: ("deal", 1200),
    ev.ToAct: ("turn", 0),
    ev.Acted: ("action", 800),
    ev.BoardDealt: ("board", 1400),
    ev.Shown: ("showdown", 1200),
    ev.PotAwarded: ("award", 2800),
    ev.GameClosed: ("closed", 0),
}


class SeatView(Struct):
    player: ev.Player
    stack: int
    status: Literal["in", "all_in", "folded", "out"] = "in"
    position: str = ""
    wager: int = 0
    cards: tuple[str, ...] | None = None  # None where this audience may not see them.
    holding: str = ""
    chance: float | None = None
    last: str = ""  # The seat's last action on this street.
    on_instinct: bool = False
    won: int = 0
    place: int | None = None
    alarm: str = ""


class Thought(Struct, frozen=True):
    seat: int
    text: str
    how: ev.How
    note: str


class Frame(Struct):
    game: str
    kind: str
    seats: list[SeatView]
    stakes: Stakes
    seq: int = 0
    began: int = 0  # The event that began this step. A later frame of the same step replaces an earlier one.
    step: Step = "seated"
    hold_ms: int = 0
    hand: int = 0
    level: int = 0  # Of the blinds, where they rise.
    commitment: str = ""
    button: int | None = None
    street: str = "preflop"
    board: tuple[str, ...] = ()
    pots: tuple[int, ...] = ()
    pot: int = 0  # With the live bets.
    opened: bool = False  # Whether the decision on show faces a bet or a blind, so that betting more is a raise.
    to_act: int | None = None
    to_call: int = 0
    pot_odds: float | None = None  # The share of the pot a call must win to break even.
    chances_exact: bool = True
    thought: Thought | None = None
    verdict: ev.Verdict | None = None
    receipt: ev.Receipt | None = None
    briefed: Briefed | None = None
    grade: Grade | None = None
    subject: int | None = None  # The seat this step is about,
    says: str = "The players are taking their seats"  # what happened,
    amount: int = 0  # and for how many chips.
    paused: str = ""


def frames(events: Iterable[tuple[int, ev.Event]], audience: Audience, after: int = 0) -> Iterator[Frame]:
    """A frame for each step that changed after event number `after`. `events` start with the game's opening."""
    seen = ((seq, event) for seq, event in events if audience.sees(event))
    seq, opening = next(seen)
    if not isinstance(opening, ev.GameOpened):
        raise ValueError("Frames start from a game's opening.")
    seats = [SeatView(player, opening.structure.stack) for player in opening.players]
    table = Frame(opening.game, opening.structure.kind, seats, opening.structure.levels[0], seq)
    started_with: list[int] = []
    for seq, event in seen:
        if step := STEPS.get(type(event)):
            if table.seq > after:
                yield _snapshot(table)
            table.began, (table.step, table.hold_ms) = seq, step
        if isinstance(event, ev.HandOpened):
            started_with, levels = list(event.setup.stacks), opening.structure.levels
            table.level = levels.index(event.setup.stakes) + 1 if event.setup.stakes in levels and levels[1:] else 0
        elif isinstance(event, ev.HandClosed):
            started_with = []
        elif isinstance(event, ev.GameClosed) and started_with:
            _void(table, started_with)
        table.seq = seq
        _apply(table, event)
    if table.seq > after:
        yield _snapshot(table)


def frame(events: Iterable[tuple[int, ev.Event]], audience: Audience) -> Frame:
    """The table as it stands."""
    seen = [(seq, event) for seq, event in events if audience.sees(event)]
    return next(frames(seen, audience, after=seen[-1][0] - 1))


def _snapshot(table: Frame) -> Frame:
    still = copy(table)
    still.seats = [copy(seat) for seat in table.seats]
    for seat in still.seats:
        if seat.cards and table.board and seat.status != "folded":
            seat.holding = describe(strength(numbers(seat.cards + table.board)))
    return still


def _apply(table: Frame, event: ev.Event) -> None:
    seats = table.seats
    match event:
        case ev.HandOpened(setup=setup):
            positions = setup.positions
            table.seats = [
                SeatView(seat.player, stack, "in" if stack else "out", positions.get(number, ""))
                for number, (seat, stack) in enumerate(zip(seats, setup.stacks, strict=True))
            ]
            table.hand, table.stakes, table.button = setup.number, setup.stakes, setup.button
            table.commitment, table.street = event.commitment, "preflop"
            table.board, table.pots, table.pot = (), (), 0
            _tell(table, None, f"Hand {setup.number} is dealt")
        case ev.Posted():
            _pay(table, event.seat, event.amount)
            if event.kind == "ante":
                seats[event.seat].wager = 0
                table.pots = (sum(table.pots) + event.amount,)
        case ev.HoleCards():
            seats[event.seat].cards = _high_first(event.cards)
        case ev.ToAct():
            _tell(table, event.seat, "to act")
            table.to_act, table.to_call = event.seat, event.to_call
            table.opened = any(seat.wager for seat in seats)
            table.pot_odds = _pot_odds(table, event) if event.to_call else None
        case ev.Acted():
            _act(table, event)
        case ev.Returned():
            _pay(table, event.seat, -event.amount)
        case ev.PotsGathered():
            table.pots = event.pots
            for seat in seats:
                seat.wager = 0
        case ev.BoardDealt():
            table.street, table.board = event.street, table.board + event.cards
            _tell(table, None, f"The {event.street}")
            for seat in seats:
                seat.last = "fold" if seat.status == "folded" else ""
        case ev.Shown():
            seats[event.seat].cards, seats[event.seat].last = _high_first(event.cards), "shows"
            _tell(table, event.seat, "shows")
        case ev.Mucked():
            seats[event.seat].last = "mucks"
        case ev.PotAwarded():
            seats[event.seat].stack += event.amount
            seats[event.seat].won += event.amount
            table.pots = tuple(size - event.amount * (pot == event.pot) for pot, size in enumerate(table.pots))
            table.pot -= event.amount
            _tell(table, event.seat, "wins a side pot of" if event.pot else "wins", event.amount)
        case ev.Eliminated():
            seats[event.seat].place = event.place
        case ev.GameClosed():
            _close(table, event)
        case _:
            _comment(table, event)


def _comment(table: Frame, event: ev.Event) -> None:
    """What is said around the play, and moves no chips."""
    match event:
        case ev.Decided():
            table.thought = Thought(event.seat, event.thought, event.how, event.note)
            table.seats[event.seat].on_instinct = event.how == "fallback"
        case ev.Verdict():
            table.verdict = event
        case ev.Receipt():
            table.receipt = event
        case Briefed():
            table.briefed = event
        case ev.WinChances():
            table.chances_exact = event.exact
            for seat, chance in zip(table.seats, event.chances, strict=True):
                seat.chance = chance
        case ev.Alarm():
            table.seats[event.seat].alarm = event.cause
        case ev.Paused():
            table.paused = event.reason
        case ev.Resumed():
            table.paused = ""
        case ev.ClockSet(change="pause" | "resume" | "break begins" | "break ends"):
            table.paused = "The clock is stopped." if event.paused else "The players are on a break." * event.on_break


def _high_first(cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=CARDS.__getitem__, reverse=True))


def _tell(table: Frame, subject: int | None, says: str, amount: int = 0) -> None:
    """Start a step, which clears the last decision away."""
    table.subject, table.says, table.amount = subject, says, amount
    table.to_act = table.pot_odds = table.thought = table.verdict = table.receipt = table.briefed = table.grade = None
    table.to_call = 0


def _pay(table: Frame, number: int, chips: int) -> None:
    seat = table.seats[number]
    seat.stack -= chips
    seat.wager += chips
    seat.status = "folded" if seat.status == "folded" else "in" if seat.stack else "all_in"
    table.pot += chips


def _pot_odds(table: Frame, turn: ev.ToAct) -> float:
    matched = table.seats[turn.seat].wager + turn.to_call
    beyond = sum(max(0, seat.wager - matched) for seat in table.seats)
    return round(turn.to_call / (table.pot - beyond + turn.to_call), 3)


def _act(table: Frame, acted: ev.Acted) -> None:
    seat = table.seats[acted.seat]
    _pay(table, acted.seat, acted.paid)
    seat.last = "all in" if acted.all_in else acted.verb
    if acted.verb == "fold":
        seat.status, seat.chance = "folded", None
    table.to_act, table.subject = None, acted.seat
    table.says = "raises to" if acted.verb == "raise" else f"{acted.verb}s"
    table.amount = acted.action.to or acted.paid
    if table.verdict:
        table.grade = grade(table.verdict, acted.action, table.stakes.big_blind)


def _close(table: Frame, closed: ev.GameClosed) -> None:
    left = [number for number, seat in enumerate(table.seats) if seat.stack]
    if closed.reason == "finished" and table.kind == "sit-n-go" and len(left) == 1:
        _tell(table, left[0], "wins the sit-n-go")
    else:
        _tell(table, None, "The game is over" if closed.reason == "finished" else f"The game was {closed.reason}")
    table.paused, table.board = "", ()
    table.seats = [
        SeatView(seat.player, seat.stack, "in" if seat.stack else "out", place=seat.place) for seat in table.seats
    ]


def _void(table: Frame, stacks: list[int]) -> None:
    table.pots, table.pot = (), 0
    for seat, stack in zip(table.seats, stacks, strict=True):
        seat.stack, seat.wager = stack, 0
