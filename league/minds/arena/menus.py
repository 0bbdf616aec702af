"""The actions on offer: families, and the sizes within the aggressive one."""

from math import floor
from typing import NamedTuple

from engine.observation import Observation
from engine.rules.betting import Action

SIZING_FORM = "choose_bet_size"
# Of the pot, on top of the highest bet. A shorter menu keeps the first few; the arena's own is the first four.
SIZES = {"medium": 0.67, "all_in": float("inf"), "small": 0.33, "large": 1.0, "half": 0.5, "overbet": 1.5}


class Offer(NamedTuple):
    family: str
    action: Action
    description: str


def highest_bet(seen: Observation) -> int:
    return seen.betting().bet


def aggressive_family(seen: Observation) -> str:
    return "raise" if highest_bet(seen) else "bet"


def passive_offers(seen: Observation) -> list[Offer]:
    words = {"fold": "Fold", "check": "Check", "call": f"Call {seen.legal.to_call}"}
    return [Offer(verb, Action(verb), words[verb]) for verb in seen.legal.actions if verb != "raise"]


def sized_offers(seen: Observation, most_sizes: int = 4) -> dict[str, Offer]:
    """By size name, from the smallest."""
    least, most = seen.legal.min_raise_to, seen.legal.max_raise_to
    if not least or not most:
        return {}
    family, bet, kept = aggressive_family(seen), highest_bet(seen), dict[str, int]()
    apart = max(2, _half_up(0.15 * min(seen.setup.stakes.big_blind, seen.pot)))
    for name in sorted(list(SIZES)[:most_sizes], key=SIZES.__getitem__):
        to = min(most, max(least, bet + _half_up(min(most, seen.pot * SIZES[name]))))
        if all(abs(to - other) > apart for other in kept.values()):
            kept["all_in" if to == most else name] = to
    verb = "Bet" if family == "bet" else "Raise to"
    return {
        name: Offer(family, Action("raise", to), f"{verb} {to}{', all in' * (to == most)}") for name, to in kept.items()
    }


def flat_offers(seen: Observation, most_sizes: int = 4) -> dict[str, Offer]:
    offers = [*passive_offers(seen), *sized_offers(seen, most_sizes).values()]
    return {f"A{index}": offer for index, offer in enumerate(offers)}


def _half_up(chips: float) -> int:
    return floor(round(chips, 6) + 0.5)
