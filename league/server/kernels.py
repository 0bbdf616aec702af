"""Load compiled code before it is needed, so that no decision waits for it."""

import numpy as np

from engine.cards import numbers
from engine.charts.chart import machine
from engine.charts.holdings import describe_holding
from engine.charts.play import mix, pick
from engine.charts.spots import CHOICES
from engine.dealer import CommittedHand
from engine.log.events import Ruling
from engine.memory import Memory
from engine.observation import observe
from engine.rules.structure import cash
from engine.tapes.recorder import load_kernels
from solver.book.verdicts import first_verdict
from solver.equity import win_chances
from solver.icm import LADDER, icm
from solver.luck.aivat import Adjuster, Copy
from solver.postflop.solve import Solver
from solver.postflop.spots import WrittenSpot
from solver.preflop.formats import Format
from solver.preflop.matchups import count_wins
from solver.preflop.realisation import against_both
from solver.preflop.solve import solve


def load_all() -> None:
    """Call every kernel in every way that a command or a page does."""
    load_table()
    load_solver()
    load_solver(precise=True)
    load_kernels()
    solve(Format(2, 2, push_fold=True))
    count_wins(cards=5)
    plays_anything = np.full_like(machine().cells, 1 / len(CHOICES))
    Adjuster([None, plays_anything]).results([Copy(_checked_down(), 0)])


def load_table() -> None:
    _checked_down()
    icm([1, 1], LADDER)
    against_both(0.5, 0.5)


def _checked_down() -> list[Ruling]:
    structure = cash(1)
    hand = CommittedHand(structure, structure.first_hand(2), "warm-up")
    while not hand.dealer.over:
        observation = observe("cash", hand.events, Memory())
        win_chances(hand.events)
        first_verdict(observation)
        hole, board = numbers(observation.cards), numbers(observation.board)
        pick(mix(machine().cells, observation.betting(), hole, board), "warm-up")
        if board:
            describe_holding(hole, board)
        hand.dealer.act(observation.legal.passive)
    return hand.events


def load_solver(precise: bool = False) -> None:
    for board in ("Ks8s3c2h7d", "Ks8s3c2h"):
        for threads in (1, 2):
            solver = Solver(WrittenSpot(board, "AA,54s", "KK,QJs", 10, 5).spot(), threads, precise=precise)
            solver.solve(target=100)
            solver.value()
