"""What a stack is worth when places are paid: the Malmuth-Harville independent chip model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.compiled import kernel
from engine.errors import InputError
from engine.rules.kernel import MAX_PLAYERS

LADDER: tuple[float, ...] = (10.0, 6.0, 4.0, 3.0, 2.0, 1.0)  # The league's points, from first place down.


def ladder_for(game: str) -> tuple[float, ...]:
    """A sit-n-go is played for the ladder, and a cash game for chips."""
    return LADDER if game == "sit-n-go" else ()


def icm(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Each player's expected prize. Those without chips share the last places."""
    if not 1 <= len(stacks) <= MAX_PLAYERS or min(stacks) < 0:
        raise InputError(f"ICM takes 1 to {MAX_PLAYERS} stacks, none of them negative.")
    chips = np.array(stacks, dtype=np.float64)
    paid = np.array([*prizes, *[0] * len(chips)][: len(chips)], dtype=np.float64)
    alive = int(np.count_nonzero(chips))
    shares = np.zeros(alive)
    _award(chips[chips > 0], paid, np.zeros(1 << alive), shares)
    worth = np.full(len(chips), paid[alive:].sum() / max(1, len(chips) - alive))
    worth[chips > 0] = shares
    values: list[float] = worth.tolist()
    return values


def bubble_factor(stacks: Sequence[float], prizes: Sequence[float], player: int, rival: int) -> float:
    """What losing an all-in to the rival costs, over what winning it gains."""

    def worth(won: float) -> float:
        after = list(stacks)
        after[player] += won
        after[rival] -= won
        return icm(after, prizes)[player]

    at_risk, now = min(stacks[player], stacks[rival]), worth(0)
    gain = worth(at_risk) - now
    return round((now - worth(-at_risk)) / gain, 9) if gain > 1e-12 else 1.0


def chip_worth(stacks: Sequence[float], prizes: Sequence[float], player: int) -> float:
    """The prize money in one more chip, won from the others in proportion to their stacks."""
    sliver, others = 1e-4 * min(stacks[player], sum(stacks) - stacks[player]), sum(stacks) - stacks[player]
    after = [stack + sliver if each == player else stack * (1 - sliver / others) for each, stack in enumerate(stacks)]
    gain = icm(after, prizes)[player] - icm(stacks, prizes)[player]
    return gain / sliver if gain > 1e-13 * max(prizes) else 0.0


@kernel
def _award(
    chips: NDArray[np.float64], paid: NDArray[np.float64], chances: NDArray[np.float64], worth: NDArray[np.float64]
) -> None:
    """`chances[placed]` is how likely that set of players is to take the top places, in any order."""
    chances[0] = 1
    for placed in range(len(chances)):
        place, left = 0, 0.0
        for player in range(len(chips)):
            if placed >> player & 1:
                place += 1
            else:
                left += chips[player]
        for player in range(len(chips)):
            if not placed >> player & 1:
                chance = chances[placed] * chips[player] / left
                chances[placed | 1 << player] += chance
                worth[player] += chance * paid[place]
