"""In a sit-n-go, chips lost cost more of the ladder than chips won gain."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.log.events import Line
from engine.observation import Observation
from solver.icm import bubble_factor, ladder_for


def pressure(observation: Observation, lines: Sequence[Line]) -> tuple[list[Line], str] | None:
    """Charge each line for the chips it can be expected to lose, at the bubble factor against the main rival."""
    ladder, table = ladder_for(observation.game), observation.table
    if not ladder or len(table) < 3:
        return None
    stacks = [observation.setup.stacks[chair.seat] for chair in table]
    actor = observation.setup.order.index(observation.seat)
    rivals = [player for player, chair in enumerate(table) if chair.status != "folded" and player != actor]
    rival = max(rivals, key=lambda player: (table[player].wager, stacks[player]))
    factor, at_stake = bubble_factor(stacks, ladder, actor, rival), min(stacks[actor], stacks[rival])

    def charged(line: Line) -> Line:
        cost = observation.legal.to_call if line.verb == "call" else max(0, line.to - table[actor].wager)
        cost = min(cost, at_stake)
        # Read the line as a gamble that wins the pot and the rival's call, or loses its cost.
        wins = observation.pot + max(0, cost - observation.legal.to_call)
        losing = min(1, max(0, (wins - line.ev) / (wins + cost)))
        # The factor is that of an all-in; a part of the stack bends the ladder by that part of it.
        return replace(line, ev=line.ev - (factor - 1) * cost / at_stake * losing * cost)

    return [charged(line) for line in lines], f"The bubble factor against seat {table[rival].seat + 1} is {factor:.2f}."
