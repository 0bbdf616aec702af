"""Load compiled code before it is needed, so that no decision waits for it."""

from engine.dealer import CommittedHand
from engine.memory import Memory
from engine.observation import observe
from engine.rules.structure import cash
from solver.book.verdicts import first_verdict
from solver.equity import win_chances
from solver.postflop.solve import Solver
from solver.postflop.spots import WrittenSpot


def load_table() -> None:
    structure = cash(1)
    hand = CommittedHand(structure, structure.first_hand(2), "warm-up")
    while not hand.dealer.over:
        observation = observe("cash", hand.events, Memory())
        win_chances(hand.events)
        first_verdict(observation)
        hand.dealer.act(observation.legal.passive)


def load_solver(precise: bool = False) -> None:
    for board in ("Ks8s3c2h7d", "Ks8s3c2h"):
        for threads in (1, 2):
            solver = Solver(WrittenSpot(board, "AA,54s", "KK,QJs", 10, 5).spot(), threads, precise=precise)
            solver.solve(target=100)
            solver.value()
