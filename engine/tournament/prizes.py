"""Prizes that add up to the chip."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil


def prize_ladder(pool: int, entrants: int, places: int | None = None) -> list[int]:
    """The prize for each paid place: about a sixth of the field, with each place worth the first over its number."""
    places = min(entrants, places or max(ceil(entrants / 6), 1 + (entrants > 3)))
    weights = [10**9 // place for place in range(1, places + 1)]
    prizes = [pool * weight // sum(weights) for weight in weights]
    prizes[0] += pool - sum(prizes)
    return prizes


def ticket_ladder(pool: int, ticket: int) -> list[int]:
    """A satellite pays as many whole tickets as it can, and what is left to the next place."""
    tickets, rest = divmod(pool, ticket)
    return [ticket] * tickets + [rest]


def payouts(places: Sequence[int], ladder: Sequence[int]) -> list[int]:
    """By entrant. Players who tie share the prizes of the places they cover; odd chips go to the earliest entrants."""
    tied = defaultdict(list)
    for entrant, place in enumerate(places):
        tied[place].append(entrant)
    paid = [0] * len(places)
    for place, entrants in tied.items():
        last = place - 1 + len(entrants)
        each, odd = divmod(sum(ladder[place - 1 : last if last < len(places) else None]), len(entrants))
        for number, entrant in enumerate(entrants):
            paid[entrant] = each + (number < odd)
    return paid
