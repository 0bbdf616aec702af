"""The shape of a game: its stakes, who is dealt in, where the button goes, and when it is over."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from engine.compiled import Ints
from engine.rules import seating
from engine.rules.betting import MAX_CHIPS, Betting

Chips = Annotated[int, Meta(ge=0, le=MAX_CHIPS)]
Count = Annotated[int, Meta(ge=1)]
# The last is one table of several, where nobody knows their place.
GameKind = Literal["cash", "sit-n-go", "tournament"]


class Stakes(Struct, frozen=True):
    small_blind: Chips
    big_blind: Chips
    ante: Chips = 0
    big_blind_ante: bool = False  # The big blind pays one ante for the table.

    def array(self) -> Ints:
        return np.array([self.small_blind, self.big_blind, self.ante, self.big_blind_ante], dtype=np.int64)


class Setup(Struct, frozen=True):
    """How one hand starts. `stacks` is by seat; `order` lists the seats dealt in, from the button's left."""

    number: int
    stakes: Stakes
    stacks: tuple[int, ...]
    order: tuple[int, ...]

    @property
    def button(self) -> int:
        return self.order[-1]

    @property
    def blind_players(self) -> tuple[int, int]:
        """Who posts the small blind and who the big, as indexes into `order`."""
        return seating.blind_players(len(self.order))

    @property
    def positions(self) -> dict[int, str]:
        players = len(self.order)
        if players == 2:
            return dict(zip(self.order, ("BB", "BTN"), strict=True))
        late = ["LJ", "HJ", "CO"][max(0, 7 - players) :] if players > 4 else []
        early = ["UTG", "UTG+1", "UTG+2", "UTG+3"][: players - 3 - len(late)]
        return dict(zip(self.order, ["SB", "BB", *early, *late, "BTN"], strict=True))

    def forced_bets(self) -> tuple[list[int], list[int]]:
        """The ante and the blind that each player owes."""
        stacks, antes, blinds = np.array([[self.stacks[seat] for seat in self.order]] * 3, dtype=np.int64)
        seating.forced_bets(stacks, self.stakes.array(), antes, blinds)
        return antes.tolist(), blinds.tolist()

    def betting(self) -> Betting:
        stacks = [self.stacks[seat] for seat in self.order]
        return Betting(stacks, *self.forced_bets(), self.stakes.big_blind, self.stakes.big_blind_ante)


class Structure(Struct, frozen=True):
    """In a sit-n-go stacks carry over until one player has them all. In a cash game they may reset each hand."""

    kind: GameKind
    stack: Chips
    levels: Annotated[tuple[Stakes, ...], Meta(min_length=1)]
    hands_per_level: Count = 1
    hand_limit: Count | None = None
    freezeout: bool = False  # A cash game whose stacks carry over: it is played for chips, and nobody buys in again.
    timed: bool = False  # The table clock calls the levels, and the hands do not count them.
    directed: bool = False  # A tournament's director calls each hand, and keeps the master seed until its own end.
    winner_takes_all: bool = False

    @property
    def played_as(self) -> GameKind:
        """What a seat is told, and is priced for. With one prize no ladder bends a chip's worth, as in a tournament."""
        return "tournament" if self.winner_takes_all else self.kind

    def stakes_at(self, level: int) -> Stakes:
        """Levels count from 1, and the last goes on for ever."""
        return self.levels[min(level, len(self.levels)) - 1]

    def first_hand(self, seats: int) -> Setup:
        return Setup(1, self.levels[0], (self.stack,) * seats, tuple(range(seats)))

    def next_hand(self, last: Setup, stacks: tuple[int, ...], clock_level: int = 1) -> Setup | None:
        """The hand after `last`, which left these stacks, or None when the game is over."""
        if self.kind == "cash" and not self.freezeout:
            stacks = (self.stack,) * len(stacks)
        order = deal_order(stacks, last.button, last.order[last.blind_players[1]])
        if len(order) < 2 or last.number == self.hand_limit:
            return None
        level = clock_level if self.timed else last.number // self.hands_per_level + 1
        return Setup(last.number + 1, self.stakes_at(level), stacks, order)

    def knocked_out(self, hand: Setup, stacks: tuple[int, ...]) -> list[tuple[int, int]]:
        """The seats this hand eliminated, with their places. The larger starting stack places higher; ties share."""
        out = [seat for seat in hand.order if not stacks[seat]] if self.kind == "sit-n-go" else []
        best = len(hand.order) - len(out) + 1
        return [(seat, best + sum(hand.stacks[other] > hand.stacks[seat] for other in out)) for seat in out]


def deal_order(stacks: Sequence[int], last_button: int, last_big_blind: int) -> tuple[int, ...]:
    order = np.empty(len(stacks), dtype=np.int64)
    players = seating.deal_order(np.array(stacks, dtype=np.int64), last_button, last_big_blind, order)
    return tuple(order[:players].tolist())


def cash(hands: int) -> Structure:
    return Structure("cash", 10_000, (Stakes(50, 100),), hand_limit=hands)


def sit_n_go(hand_limit: int | None = None, timed: bool = False) -> Structure:
    big_blinds = (100, 150, 200, 300, 400, 600, 800, 1200, 1600, 2400, 4000, 6000, 10_000, 20_000)
    levels = tuple(Stakes(big // 2, big, big if big >= 200 else 0, big >= 200) for big in big_blinds)
    return Structure("sit-n-go", 10_000, levels, hands_per_level=10, hand_limit=hand_limit, timed=timed)
