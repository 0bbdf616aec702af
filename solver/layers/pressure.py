"""In a sit-n-go, chips lost cost more of the ladder than chips won gain."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.log.events import Line
from engine.observation import Observation
from solver.book.verdicts import first_verdict
from solver.icm import bubble_factor, ladder_for


def pressure(observation: Observation, lines: Sequence[Line]) -> tuple[list[Line], str] | None:
    """Before the flop, take the ladder's own table. After it, charge each line for the chips it stands to lose."""
    ladder, table = ladder_for(observation.game), observation.table
    if not ladder or len(table) < 3:
        return None
    if not observation.board:
        return list(first_verdict(observation).lines), "The table that plays for the ladder prices it otherwise."
    stacks = [observation.setup.stacks[chair.seat] for chair in table]
    actor = observation.setup.order.index(observation.seat)
    rivals = [player for player, chair in enumerate(table) if chair.status != "folded" and player != actor]
    rival = max(rivals, key=lambda player: (table[player].wager, stacks[player]))
    factor, at_stake = bubble_factor(stacks, ladder, actor, rival), min(stacks[actor], stacks[rival])

    def charged(line: Line) -> Line:
        cost = observation.legal.to_call if line.verb == "call" else max(0, line.to - table[actor].wager)
        cost = min(cost, at_stake)
        # Read the line as a gamble: a raise takes the pot as often as a bluff must, and otherwise it wins or loses.
        pot, raised = observation.pot, max(0, cost - observation.legal.to_call)
        contested = pot / (pot + cost) if raised else 1
        when_contested = (line.ev - (1 - contested) * pot) / contested
        losing = contested * min(1, max(0, (pot + raised - when_contested) / (pot + raised + cost)))
        # The factor is that of an all-in; a part of the stack bends the ladder by that part of it.
        return replace(line, ev=line.ev - (factor - 1) * cost / at_stake * losing * cost)

    return [charged(line) for line in lines], f"The bubble factor against seat {table[rival].seat + 1} is {factor:.2f}."
