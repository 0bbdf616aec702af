"""Each free resident reads the lobby and decides. The House only keeps the waiting lists."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, cos, pi
from random import Random
from typing import NamedTuple

from house.floor.offers import CHEAPEST, EVENTS, MAIN_EVENT, STAKES, TABLES, Offer, stake_for
from house.residents.habits import Habits

# The share of a day's visits that falls in each hour after a resident's peak.
RHYTHM = [(1 + 0.8 * cos(2 * pi * hour / 24)) / 24 for hour in range(24)]
LADDER = list(STAKES)
NEARLY_BROKE = 1000  # These may play the freeroll too, or one broke resident would have nobody to play.


class Visitor(NamedTuple):
    id: int
    bankroll: int
    habits: Habits
    plan: str = ""  # A pro's word at the desk: a stake and a game, or "rest".
    ticket: bool = False  # It has just won a satellite.


def choose(visitor: Visitor, hour: int, rng: Random) -> Offer | None:
    """What this resident wants to play at this hour of the day, if anything."""
    habits, event = visitor.habits, EVENTS.get(hour)
    if event and event.game == "freeroll" and visitor.bankroll < NEARLY_BROKE:
        return event
    if visitor.bankroll < CHEAPEST:
        return None
    if visitor.ticket and event == MAIN_EVENT and visitor.bankroll >= event.cost:
        return event
    if visitor.plan == "rest":
        return None
    if event and event.game != "freeroll" and rng.random() < habits.tournaments and _suits(visitor, event):
        return event
    if rng.random() >= habits.visits * RHYTHM[hour - habits.peak_hour]:
        return None
    game = visitor.plan.partition(" ")[2] or ("cash" if rng.random() < habits.cash else "sit-n-go")
    return TABLES[_stake(visitor), game]


def fill_rooms(visitors: Sequence[Visitor], hour: int, rng: Random) -> Iterator[tuple[Offer, list[Visitor]]]:
    """The rooms that find enough players. Whoever is left on a table's list tries the stake below."""
    lists: dict[Offer, list[Visitor]] = defaultdict(list)
    for visitor in visitors:
        if offer := choose(visitor, hour, rng):
            lists[offer].append(visitor)
    if (event := EVENTS.get(hour)) and len(waiting := lists[event]) >= event.least:
        rng.shuffle(waiting)
        yield event, sorted(waiting, key=lambda visitor: not visitor.ticket)[: event.most]
    for (stake, game), offer in reversed(TABLES.items()):
        waiting = lists[offer]
        rng.shuffle(waiting)
        tables = min(ceil(len(waiting) / offer.most), len(waiting) // offer.least)
        seated = waiting[: tables * offer.most]
        yield from ((offer, seated[table::tables]) for table in range(tables))
        if stake != LADDER[0]:
            lists[TABLES[LADDER[LADDER.index(stake) - 1], game]] += waiting[len(seated) :]


def _stake(visitor: Visitor) -> str:
    if not visitor.plan:
        return stake_for(visitor.bankroll, visitor.habits.buy_ins)
    # A pro keeps to its word for as long as it can pay.
    planned = LADDER[: LADDER.index(visitor.plan.partition(" ")[0]) + 1]
    return next(stake for stake in reversed(planned) if visitor.bankroll >= TABLES[stake, "sit-n-go"].cost)


def _suits(visitor: Visitor, event: Offer) -> bool:
    """An event at its own stake or the one below. A satellite is for those whom the Main Event is beyond."""
    above = LADDER.index(_stake(visitor)) - LADDER.index(event.stake)
    return visitor.bankroll >= event.cost and above in ((-1, 0) if event.game == "satellite" else (0, 1))
