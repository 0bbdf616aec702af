"""An amount as real chips: exact, in a few colours, and taller the more of the table's chips it is."""

from functools import lru_cache
from typing import NamedTuple

# Each is a whole number of the one before, so any of them can be changed up.
DENOMINATIONS = (1, 5, 25, *(value * 1000**power for power in range(5) for value in (100, 500, 1000, 5000, 25_000)))
COLUMN = 20
SHALLOWEST, DEEPEST = 4, 60  # How many of a colour a rack keeps before it changes up.
VARIETY = 400  # However high the blinds, chips as small as this part of the table stay in use.
SPREAD = 2000  # A rack keeps no working chips smaller than this part of itself.


class Column(NamedTuple):
    value: int
    tier: int  # Its place among the denominations, which sets its colour.
    chips: int


@lru_cache(maxsize=4096)
def rack(amount: int, small_blind: int, in_play: int) -> tuple[Column, ...]:
    """The tallest columns come first. `in_play` is every chip at the table."""
    depth = SHALLOWEST + round((DEEPEST - SHALLOWEST) * (amount / in_play) ** 0.6)
    smallest = max(min(small_blind, in_play / VARIETY), amount / SPREAD)
    columns, left = [], amount
    for tier, (value, above) in enumerate(zip(DENOMINATIONS, [*DENOMINATIONS[1:], None], strict=True)):
        chips = left // value
        if above:
            ratio = above // value
            odd = chips % ratio
            chips = min(chips, odd + max(0, depth - odd) // ratio * ratio) if above > smallest else odd
        left -= chips * value
        columns += [Column(value, tier, min(COLUMN, chips - done)) for done in range(0, chips, COLUMN)]
    return tuple(sorted(columns, key=lambda column: (-column.chips, -column.value)))
