"""The range grids of a lesson. None takes a solve."""

import numpy as np

from engine.cards import COMBO_MASKS, HAND_OF_COMBO, mask, numbers
from engine.compiled import Floats
from engine.observation import Observation
from school import walk, words
from school.classroom.models import Plate
from solver.book.narrowing import charted_ranges
from solver.grid import COMBOS_PER_HAND, Grid, labels
from solver.icm import ladder_for
from solver.preflop.formats import BIG_BLIND
from solver.preflop.reading import moments, read
from solver.preflop.tables import Table

FROM_TABLES = "From the preflop tables."
ASSUMED = "Ranges assumed: the preflop tables, narrowed by The Machine's chart."


def plates_for(seen: Observation) -> list[Plate]:
    """The actor's side of the spot, and then its main rival's."""
    weights = charted_ranges(seen) * (COMBO_MASKS & mask(numbers(seen.board)) == 0)
    rivals = [chair.seat for chair in seen.table if chair.status != "folded" and chair.seat != seen.seat]
    acted = sorted((one for one in seen.history if one.seat in rivals), key=lambda one: bool(one.action.to))
    theirs = [_range(seen, one.seat, weights) for one in acted[-1:]]
    if seen.board:
        return [_range(seen, seen.seat, weights), *theirs]
    *_, moment = moments(seen)
    table, node, _, _ = read(moment, ladder_for(seen.game))
    own = _strategy(f"How the Book plays {words.position(seen, seen.seat)}", table, node, words.starting_hand(seen))
    return [own, *(theirs or _defence(table, node))]


def _defence(table: Table, node: int) -> list[Plate]:
    """With nobody in the pot yet, the rival who matters is the big blind."""
    raises = [choice for choice in table.choices(node) if table.action(choice).to]
    for at in raises[:1]:
        while table.tree.children[at]:
            if table.format.setup.positions[int(table.tree.actor[at])] == "BB":
                return [_strategy("How the big blind answers a raise", table, at)]
            at = table.choices(at)[0]
    return []


def _strategy(title: str, table: Table, node: int, marked: str = "") -> Plate:
    actions, frequencies = [table.action(choice) for choice in table.choices(node)], table.frequencies(node)
    grid = Grid(actions, table.reach(node, int(table.tree.actor[node])), frequencies, table.evs(node))
    drawn = walk.drawn(grid, labels(actions, BIG_BLIND, opened=True), frequencies[:, HAND_OF_COMBO])
    cells = [(cell["height"], cell["stops"]) for cell in drawn["cells"]]
    key = [(action["label"], action["colour"]) for action in drawn["actions"]]
    return Plate(title, f"The nearest table: {table.format}.", cells, key, marked)


def _range(seen: Observation, seat: int, weights: Floats) -> Plate:
    held = np.bincount(HAND_OF_COMBO, weights[seen.setup.order.index(seat)]) / COMBOS_PER_HAND
    colour = "--call" if seat == seen.seat else "--raise"
    cells = [(round(100 * float(share)), f"var({colour}) 0 100%") for share in held / max(held.max(), 1e-12)]
    marked = words.starting_hand(seen) if seat == seen.seat else ""
    return Plate(
        f"What {words.position(seen, seat)} gets here with", ASSUMED if seen.board else FROM_TABLES, cells, [], marked
    )
