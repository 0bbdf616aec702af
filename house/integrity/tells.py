"""What a long record gives away: sizing habits, consistency in like spots, and agreement with the Book."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.cards import numbers
from engine.charts.holdings import DRAWS
from engine.charts.play import cell_of, page
from engine.log import events as ev
from engine.memory import Memory
from engine.observation import Observation, observe
from engine.rules.betting import Betting
from engine.rules.structure import GameKind
from house.integrity.moves import Actor, Hand, pot_share
from league.rooms.challenge import presets
from solver.preflop.lookup import advice
from solver.preflop.matchups import standing

SAME_SIZE = 0.025  # In pots.
PLAYED = 0.01  # The Book plays a line that it takes at least this often.
BANDS = 7  # Of starting hands, narrower towards the best.
MEASURES = {
    "sizes": "Two bets after the flop are the same share of the pot",
    "preflop": "Like hands in a like spot get the same action, before the flop",
    "postflop": "Like hands in a like spot get the same action, after it",
    "book": "The action is one that the Book plays, before the flop",
}


class Tell(NamedTuple):
    """One decision. Where the cards are not known, only its size tells anything."""

    preflop: bool
    verb: str
    with_cards: bool
    size: float | None = None  # Of a bet or raise after the flop, short of all in, in pots.
    on_button: bool = False  # That size is one click on the seat's page.
    spot: Hashable = None
    by_the_book: bool | None = None


class Count(NamedTuple):
    hits: float
    sample: int


def records(hands: Iterable[Hand], kind: GameKind = "cash") -> dict[Actor, list[Tell]]:
    found = defaultdict(list)
    for hand in hands:
        places = [at for at, event in enumerate(hand.events) if isinstance(event, ev.Acted)]
        known = {dealt.seat for dealt in ev.each(hand.events, ev.HoleCards)}
        for number, actor, acted, betting in hand.actions():
            unknown = [] if acted.seat in known else [ev.HoleCards(acted.seat, ())]
            seen = observe(kind, [*hand.events[: places[number]], *unknown], Memory())
            found[actor].append(_tell(seen, acted, betting))
    return dict(found)


def measured(tells: Sequence[Tell]) -> dict[str, Count]:
    booked = [tell.by_the_book for tell in tells if tell.by_the_book is not None]
    return {
        "sizes": _repeats([tell for tell in tells if tell.size is not None]),
        "preflop": _consistency(tell for tell in tells if tell.preflop),
        "postflop": _consistency(tell for tell in tells if not tell.preflop),
        "book": Count(sum(booked), len(booked)),
    }


def _tell(seen: Observation, acted: ev.Acted, betting: Betting) -> Tell:
    tell = Tell(not seen.board, acted.action.verb, bool(seen.cards))
    if seen.board and acted.action.to and not acted.all_in:
        tell = tell._replace(size=pot_share(acted, betting), on_button=acted.to in presets(seen).values())
    if not seen.cards:
        return tell
    first = page(betting.state)
    row = cell_of(betting, numbers(seen.cards), numbers(seen.board)) - first
    if seen.board:
        return tell._replace(spot=(bool(seen.legal.to_call), row // len(DRAWS)))
    # Everybody folds rubbish, so neither measure counts that.
    if (behind := _standing()[row]) < 0.5:
        tell = tell._replace(spot=(first, int(BANDS * behind**0.5)))
    book = advice(seen)
    chance = sum(line.frequency for line in book.lines if line.verb == tell.verb)
    telling = book.in_tree and (tell.verb != "fold" or chance < 1 - PLAYED)
    return tell._replace(by_the_book=chance >= PLAYED) if telling else tell


def _repeats(bets: Sequence[Tell]) -> Count:
    """A person who clicks the same button twice is no machine, so that is never a repeat."""
    if len(bets) < 2:
        return Count(0, 0)
    typed = np.sort([bet.size or 0 for bet in bets if not bet.on_button])
    pairs = int((np.searchsorted(typed, typed + SAME_SIZE, "right") - np.arange(1, len(typed) + 1)).sum())
    return Count(2 * pairs / (len(bets) - 1), len(bets))


def _consistency(tells: Iterable[Tell]) -> Count:
    """The chance that two decisions in one spot agree. A spot counts once for each return to it."""
    spots: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for tell in tells:
        if tell.spot is not None:
            spots[tell.spot][tell.verb] += 1
    hits = sum(times * (times - 1) / verbs.total() for verbs in spots.values() for times in verbs.values())
    return Count(hits, sum(verbs.total() - 1 for verbs in spots.values()))


@cache
def _standing() -> list[float]:
    return list(standing().tolist())
