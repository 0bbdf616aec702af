from typing import NamedTuple

from engine.compiled import Floats, Ints
from solver.postflop.boards import Boards
from solver.postflop.plan import Plan
from solver.postflop.vectors import Shares


class Pass(NamedTuple):
    """Everything one thread needs to update one player."""

    player: int
    plan: Plan
    boards: Boards
    storage: Ints  # Where each board's regrets and averages start.
    regrets: Floats
    averages: Shares
    reach: Floats  # The rival's range.
    work: Floats
    scratch: Floats
