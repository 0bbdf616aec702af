"""The solved verdict on a heads-up decision after the flop, improving for as long as the seat thinks."""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from engine.cards import COMBO_INDEX, HAND_OF_COMBO, numbers
from engine.log.events import Basis, Line, Verdict
from engine.observation import Observation
from engine.rules.betting import STREETS
from solver.postflop.solve import OverBudgetError, Solver, Spot
from solver.postflop.spots import DEFAULT_SIZES
from solver.postflop.tree import Round, StreetSizes, sized_tree
from solver.verdicts.assumed import assumed_ranges

LIVE_BUDGET = 1 << 30
USEFUL, TARGET = (
    10.0,
    0.5,
)  # Exploitability, in percent of the pot, at which a solve is first shown and at which it ends.
RARE_LINE = 0.02  # Where less of the rival's range than this gets to the decision, the solve says little about it.
LEAST_WEIGHT, VANISHING = 0.03, 1e-4
# One size on the flop, since a seat may think for only seconds.
LIVE_SIZES = DEFAULT_SIZES | {3: [StreetSizes((0.4,), (0.6,)), *DEFAULT_SIZES[3][1:]]}


def solvable(observation: Observation) -> bool:
    """Whether two players, and only two, saw this street."""
    folded_here = any(acted.verb == "fold" and acted.street == observation.street for acted in observation.history)
    return bool(observation.board) and not folded_here and sum(c.status != "folded" for c in observation.table) == 2


def solved_verdicts(observation: Observation, stop: Callable[[], bool]) -> Iterator[Verdict]:
    """Ever closer verdicts, until the target is met or `stop` says the seat has acted."""
    if not (yield from _refine(observation, stop, assume_line=False)):
        yield from _refine(observation, stop, assume_line=True)


def _refine(observation: Observation, stop: Callable[[], bool], assume_line: bool) -> Generator[Verdict, None, bool]:
    """Solve from the start of the street. Returns False if the solve does not take the line that was played."""
    solver = _solver(observation, assume_line)
    if solver is None:
        return True
    line, node = [], solver.spot.tree
    for acted in observation.history:
        if acted.street == observation.street:
            same = [index for index, edge in enumerate(node.edges) if edge.action.verb == acted.action.verb]
            line.append(min(same, key=lambda index: abs(node.edges[index].action.to - acted.to)))
            node = node.edges[line[-1]].child or node
    combo, legal, shown_at = COMBO_INDEX[tuple(numbers(observation.cards))], observation.legal, 2 * USEFUL
    for progress in solver.run(TARGET, stop):
        if progress.exploitability > max(TARGET, shown_at / 2):
            continue
        strategy, shown_at = solver.strategy(line), progress.exploitability
        if strategy.rival_share < RARE_LINE:
            return False
        (hand,) = np.flatnonzero(strategy.combos == combo)
        lines = (
            Line(
                action.verb, action.to and max(action.to, legal.min_raise_to or 0), round(frequency, 3), round(value, 1)
            )
            for action, frequency, value in zip(
                strategy.actions, strategy.frequencies[:, hand].tolist(), strategy.evs[:, hand].tolist(), strict=True
            )
            if action.verb in legal.actions
        )
        basis: Basis = "ranges assumed" if assume_line else "solved"
        yield Verdict(
            observation.seat, basis, tuple(lines), None, progress.iterations, round(progress.exploitability, 2)
        )
    return True


def _solver(observation: Observation, assume_line: bool) -> Solver | None:
    """With `assume_line` the street's actions so far are forced, and the chart narrows the ranges through them."""
    played = [acted.action for acted in observation.history if acted.street == observation.street]
    players = [player for player, chair in enumerate(observation.table) if chair.status != "folded"]
    ranges = assumed_ranges(observation, None if assume_line else len(observation.history) - len(played))
    ranges[ranges < LEAST_WEIGHT] = 0
    # The actor's hand needs a value even from outside its range. Its other suits come too, to keep suits alike.
    board, combo = numbers(observation.board), COMBO_INDEX[tuple(numbers(observation.cards))]
    own = ranges[observation.setup.order.index(observation.seat)]
    own[(HAND_OF_COMBO[combo] == HAND_OF_COMBO) & (own == 0)] = VANISHING

    chairs = [observation.table[player] for player in players]
    pot = observation.pot - sum(chair.wager for chair in chairs)
    stack = min(chair.stack + chair.wager for chair in chairs)
    start = Round(STREETS.index(observation.street), pot, stack, observation.setup.stakes.big_blind)
    tree = sized_tree(start, LIVE_SIZES[6 - len(board)], played, assume_line)
    try:
        return Solver(Spot(board, (ranges[players[0]], ranges[players[1]]), pot, tree), budget=LIVE_BUDGET)
    except OverBudgetError:
        return None
