"""How soon a live table has its solves, with wide ranges and two threads: python -m benchmarks.live

The button opens 100 bb deep, the big blind calls, and both check. Each street is timed from observation to verdict.
"""

import time
from statistics import median

from engine.dealer import CommittedHand
from engine.memory import Memory
from engine.observation import observe
from engine.rules.betting import CALL, CHECK, FOLD, Action
from engine.rules.structure import cash
from solver.book.verdicts import live_verdicts

WANTED = {"flop": 5.0, "turn": 1.0, "river": 0.5}  # Percent of the pot.
BOARDS = 8

seconds: dict[str, list[float]] = {street: [] for street in WANTED}
for seed in range(BOARDS + 1):
    hand = CommittedHand(cash(1), cash(1).first_hand(6), str(seed), [FOLD] * 3 + [Action("raise", 250), FOLD, CALL])
    for street, wanted in WANTED.items():
        started = time.perf_counter()
        verdicts = live_verdicts(observe("cash", hand.events, Memory()), lambda: False)
        next(verdict for verdict in verdicts if (verdict.exploitability or 0) <= wanted)
        seconds[street].append(time.perf_counter() - started)
        hand.dealer.act(CHECK)
        hand.dealer.act(CHECK)
for street, (_loading, *timed) in seconds.items():
    print(
        f"{street} to {WANTED[street]}%: median {median(timed):.3f} s, slowest {max(timed):.3f} s, of {BOARDS} boards"
    )
