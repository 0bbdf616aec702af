"""Ten heads-up spots with obvious answers. A mind that misses one is not ready for the pack."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from engine.cards import parse_cards
from engine.dealer import Dealer
from engine.log.events import HandOpened
from engine.memory import Memory
from engine.observation import Observation, observe
from engine.rules.betting import Action, Verb
from engine.rules.structure import Setup, Stakes
from league.minds.mind import Mind, Turn


class Case(NamedTuple):
    name: str
    cards: str
    board: str
    line: tuple[int, ...]  # From the button's first action: a raise to so much, or 0 to check or call.
    right: tuple[Verb, ...]
    stack: int = 10_000

    @property
    def observation(self) -> Observation:
        hole, board = parse_cards(self.cards), parse_cards(self.board)
        spare = [card for card in range(52) if card not in (*hole, *board)]
        setup = Setup(1, Stakes(50, 100), (self.stack, self.stack), (0, 1))
        dealer = Dealer(setup, [hole[0], spare[0], hole[1], spare[1], *board, *spare[2:]])
        for to in self.line:
            dealer.act(Action("raise", to) if to else dealer.betting.legal().passive)
        return observe("cash", [HandOpened("1", "", setup), *dealer.events], Memory())


RIVER = (250, 0, 0, 0, 0, 0)
CASES = (
    Case("A free flop with seven-deuce", "7c 2d", "", (0,), ("check",)),
    Case("A royal flush on the board", "3c 2d", "As Ks Qs Js Ts", (*RIVER, 0, 9750), ("call",)),
    Case("Its own royal flush, against a shove", "Ah Kh", "Qh Jh Th 4c 2d", (*RIVER, 0, 9750), ("call",)),
    Case("A straight flush, against a bet", "9s 8s", "7s 6s 5s Kd 2c", (*RIVER, 0, 300), ("call", "raise")),
    Case("Aces, against a 25 bb shove", "As Ah", "", (2500,), ("call",), 2500),
    Case(
        "The nut flush, against a tenth of the pot",
        "Ad 9d",
        "Kd 7d 2d Jc 4s",
        (500, 0, 0, 0, 0, 0, 0, 100),
        ("call", "raise"),
    ),
    Case("Top pair, against a twentieth of the pot", "Ac Jd", "Ah 8s 3d", (1000, 0, 0, 100), ("call", "raise")),
    Case("Seven-deuce, against a 100 bb shove", "7c 2d", "", (10_000,), ("fold",)),
    Case("Seven-high, against a shove of ten pots", "7c 3d", "As Kh Qd 9s 5h", (*RIVER, 0, 5000), ("fold",), 5250),
    Case("Kings, against a 3 bb open", "Ks Kh", "", (300,), ("call", "raise")),
)


class Result(Struct):
    spot: str
    right: tuple[Verb, ...]
    played: Verb
    passed: bool
    trouble: str
    thought: str


def sit_sanity(mind: Mind, timeout_s: float) -> Iterator[Result]:
    """A fallback never passes, even where the default happens to be right."""
    for case in CASES:
        made = mind.decide(case.observation, Turn(0, case.name, time.monotonic() + timeout_s))
        passed = made.action.verb in case.right and made.how != "fallback"
        yield Result(case.name, case.right, made.action.verb, passed, made.trouble, made.thought)
