"""From a verdict and the action taken to the EV lost. docs/book.md publishes these thresholds."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from msgspec import Struct

from engine.log.events import Line, Verdict
from engine.rules.betting import Action

Mix = dict[Action, float]
Name = Literal["best", "inaccuracy", "mistake", "blunder", "no solution"]
MISTAKE_BB, BLUNDER_BB = 0.5, 3.0
MIXED = 0.1  # An action that the solution takes this often is part of it.
NEAR_SIZE = 1.25  # How many times larger or smaller a size may be than the one it is read as.


class Grade(Struct, frozen=True):
    name: Name
    line: int | None  # The verdict's line that the action is read as.
    loss_bb: float | None = None
    error_bb: float | None = None


def grade(verdict: Verdict, action: Action, big_blind: int) -> Grade:
    def apart(index: int) -> float:
        sizes = [min(to, verdict.effective or to) + 1 for to in (verdict.lines[index].to, action.to)]
        return max(sizes) / min(sizes)

    alike = [at for at, line in enumerate(verdict.lines) if line.verb == action.verb]
    index = alike[0] if len(alike) == 1 else min(alike, key=apart, default=None)
    if index is None or verdict.error is None or (action.to and apart(index) > NEAR_SIZE):
        return Grade("no solution", index)
    line, error = verdict.lines[index], verdict.error / big_blind
    loss = 0 if line.frequency >= MIXED else (max(other.ev for other in verdict.lines) - line.ev) / big_blind
    name: Name = "blunder" if loss >= BLUNDER_BB else "mistake" if loss >= MISTAKE_BB else "inaccuracy"
    return Grade("best" if loss <= error else name, index, round(loss, 3), round(error, 3))


def ev_lost(verdict: Verdict, action: Action) -> float:
    """In chips, with nothing forgiven, for a verdict that prices every verb and all-in.

    A size between two of the verdict's is valued on the straight line between them, and a smaller one as the smallest.
    """
    same = [line for line in verdict.lines if line.verb == action.verb]
    value = np.interp(action.to, [line.to for line in same], [line.ev for line in same])
    return max(line.ev for line in verdict.lines) - float(value)


def mix_of(lines: Sequence[Line]) -> Mix:
    whole = sum(line.frequency for line in lines)
    return {line.action: line.frequency / whole for line in lines if line.frequency}


def give_or_take(margin: float | None, digits: int) -> str:
    """What follows a figure of so many decimals: nothing, if the margin would show as zero."""
    return f" ± {margin:.{digits}f}" if margin and round(margin, digits) else ""
