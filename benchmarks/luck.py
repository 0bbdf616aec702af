"""What luck removal saves, and whether it tells the truth: `python -m benchmarks.luck [saving|coverage]`.

Charts play every seat, so that the true win rate can be simulated. The estimator is not told a chart marked `?`.
"""

import sys
from collections.abc import Iterator

import numpy as np

from engine import deck
from engine.cards import COMBOS
from engine.charts.chart import library_text, parse_chart
from engine.charts.play import mix, pick
from engine.compiled import ROOT, Floats
from engine.dealer import CommittedHand
from engine.dice import dice_from
from engine.rules import kernel as rules
from engine.rules.betting import BOARD_SIZES
from engine.rules.structure import Setup, cash
from solver.intervals import Sums
from solver.luck.aivat import Adjuster, Copy
from solver.luck.rollouts import NO_MOVE, roll_out

STRUCTURE = cash(1)
PAIRS = (
    *("always-call? machine", "rose? machine", "moose? machine", "petey? machine", "random? machine"),
    *("moose? petey?", "always-call? rose?"),
)


def chart(name: str) -> Floats:
    control = ROOT / "league/minds/controls" / f"{name.rstrip('?')}.toml"
    return parse_chart(control.read_text() if control.exists() else library_text(name.rstrip("?"))).cells


def played(charts: list[Floats], seed: str, number: int) -> CommittedHand:
    setup = Setup(number, STRUCTURE.levels[0], (STRUCTURE.stack,) * 2, (number % 2, 1 - number % 2))
    hand = CommittedHand(STRUCTURE, setup, deck.hand_seed(seed, str(number)))
    dealer, actions = hand.dealer, 0
    while (player := dealer.betting.actor) is not None:
        board = dealer.board[: BOARD_SIZES[dealer.betting.street]]
        chances = mix(charts[setup.order[player]], dealer.betting, dealer.holes[player], board)
        dealer.act(pick(chances, deck.derive(seed, f"mix:{number}:{actions}")))
        actions += 1
    return hand


def match(pair: str, seed: str, hands: int) -> tuple[Sums, Sums, Sums]:
    """Raw, duplicate and adjusted, in chips."""
    names = pair.split()
    charts, raw, duplicate, adjusted = [chart(name) for name in names], Sums(), Sums(), Sums()
    adjuster = Adjuster([None if name.endswith("?") else cells for name, cells in zip(names, charts, strict=True)])
    for number in range(hands // 2):
        copies = played(charts, seed, number), played(charts[::-1], seed, number)
        won = [hand.dealer.stacks[seat] - STRUCTURE.stack for seat, hand in enumerate(copies)]
        for one in won:
            raw.add(one)
        duplicate.add(sum(won), 2)
        adjuster.add([Copy(hand.events, seat) for seat, hand in enumerate(copies)], adjusted)
    return raw, duplicate, adjusted


def true_rate(pair: str, deals: int) -> float:
    """The first chart's chips a hand, over this many deals from each side of the table."""
    charts, stacks = np.array([chart(name) for name in pair.split()]), np.zeros((2, 1))
    start, ranges = STRUCTURE.first_hand(2).betting().state, np.ones((2, len(COMBOS))).cumsum(axis=1)
    for side, seated in enumerate((charts, charts[::-1].copy())):
        board, scratch = np.zeros(5, dtype=np.int64), np.zeros((6, rules.SIZE), dtype=np.int64)
        dice = dice_from(f"truth:{side}")
        roll_out(seated, start, np.array([(NO_MOVE, 0)]), ranges, board, 0, deals, dice, scratch, stacks[side])
    return float(stacks[0, 0] - stacks[1, 0]) / 2


def saving(hands: int = 4000) -> Iterator[str]:
    for pair in PAIRS:
        raw, *others = (sums.stderr or 0 for sums in match(pair, "saving", hands))
        yield f"{pair:24}" + "duplicate {:6.1f}x   adjusted {:6.1f}x".format(*((raw / one) ** 2 for one in others))


def coverage(matches: int = 200, hands: int = 200) -> Iterator[str]:
    for pair in ("petey? machine", "always-call? machine", "moose? petey?"):
        truth, errors, covered = true_rate(pair, 10_000_000), Sums(), 0
        for number in range(matches):
            estimate = match(pair, f"coverage:{number}", hands)[2].mean
            errors.add((estimate.value or 0) - truth)
            covered += (estimate.low or 0) <= truth <= (estimate.high or 0)
        bias = f"{errors.mean.value:+.2f} ± {errors.mean.margin:.2f}"
        yield f"{pair:24}true {truth:+.1f} bb/100   bias {bias}   covered {covered} of {matches}"


if __name__ == "__main__":
    for study in sys.argv[1:] or ("saving", "coverage"):
        for line in {"saving": saving, "coverage": coverage}[study]():
            print(line, flush=True)
