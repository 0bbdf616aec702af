"""Build a pack: deal until every stratum has its hands, solve those, and choose spots so that nothing dominates."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle
from pathlib import Path

import msgspec
from msgspec import Struct

from engine import deck
from engine.observation import Observation
from engine.rules.betting import STREETS, Street
from school.bench.pack import Deal, PackFile, Solved, Spot, write_pack
from school.bench.solving import BookHand

# The depth in big blinds and the number of raises before the flop, of each hand solved in turn.
POTS = (
    *((100, 1), (40, 1), (100, 2), (20, 1), (100, 1), (40, 2), (100, 0), (20, 1), (100, 2), (40, 1)),
    *((100, 1), (20, 2), (100, 3), (40, 1), (100, 2), (20, 0), (100, 1), (40, 2), (20, 1), (40, 0)),
)
MOST_FROM_A_HAND: dict[Street, int] = {"preflop": 1, "flop": 1, "turn": 2, "river": 2}
HANDS_PER_POT = 10_000  # Each turn of POTS draws from its own run of hand numbers, so a build can resume at any.


class Batch(Struct):
    """One solved hand, and a few of the hands dealt while waiting for it, for their decisions before the flop."""

    deals: list[Deal]
    solved: list[Solved]


def build_pack(
    path: Path, name: str, size: int, seed: str | None = None, progress: Callable[[int], object] = lambda found: None
) -> None:
    """Each solved hand is saved beside `path` as it ends, so an interrupted build carries on."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    journal = path.with_name(f"{name}.part")
    seed, batches = _resume(journal, seed or deck.fresh_seed())
    wanted = Counter(STREETS[-1 - index % len(STREETS)] for index in range(size))
    candidates = [one for batch in batches for one in _candidates(batch)]
    with journal.open("ab", buffering=0) as saved:
        while (found := (_available(candidates) & wanted).total()) < size:
            progress(found)
            saved.write(line := msgspec.json.encode(_batch(seed, len(batches))) + b"\n")
            batches.append(msgspec.json.decode(line, type=Batch))  # As a resumed build reads it, to the byte.
            candidates += _candidates(batches[-1])
    spots = tuple(_chosen(candidates, size))
    used = {solved.hand for solved in spots}
    deals = tuple(deal for batch in batches for deal in batch.deals if deal.setup.number in used)
    write_pack(PackFile(1, name, deals, spots), path)
    journal.unlink()


def _resume(journal: Path, seed: str) -> tuple[str, list[Batch]]:
    if not journal.exists():
        journal.write_bytes(msgspec.json.encode(seed) + b"\n")
    *lines, torn = journal.read_bytes().split(b"\n")
    os.truncate(journal, journal.stat().st_size - len(torn))
    return msgspec.json.decode(lines[0], type=str), [msgspec.json.decode(line, type=Batch) for line in lines[1:]]


def _batch(seed: str, index: int) -> Batch:
    depth, raises = POTS[index % len(POTS)]
    hands, numbers = [], count(index * HANDS_PER_POT + 1)
    flop: Observation | None = None
    while flop is None or sum(acted.verb == "raise" for acted in flop.history) != raises:
        hands.append(BookHand(seed, next(numbers), depth))
        flop = hands[-1].play_preflop()
    hands[-1].play_out(flop)
    return Batch([hand.deal for hand in hands[-8:]], [solved for hand in hands[-8:] for solved in hand.solved])


def _candidates(batch: Batch) -> list[tuple[Solved, Spot]]:
    deals = {deal.setup.number: deal for deal in batch.deals}
    return [(solved, Spot.of(deals[solved.hand], solved)) for solved in batch.solved]


def _available(candidates: Sequence[tuple[Solved, Spot]]) -> Counter[Street]:
    by_hand = Counter((spot.hand, spot.observation.street) for _, spot in candidates)
    return Counter(street for (_, street), spots in by_hand.items() for _ in range(spots)[: MOST_FROM_A_HAND[street]])


def _chosen(candidates: Sequence[tuple[Solved, Spot]], size: int) -> Iterator[Solved]:
    """A street at a time, the spot whose position, pot, depth and answer are rarest among those taken."""
    left = [(solved, spot, _facets(spot)) for solved, spot in candidates]
    taken, from_hand = Counter[tuple[str, ...]](), Counter[tuple[int, Street]]()
    for _, street in zip(range(size), cycle(reversed(STREETS)), strict=False):
        open_to_us = (
            one
            for one in left
            if one[1].observation.street == street and from_hand[one[1].hand, street] < MOST_FROM_A_HAND[street]
        )
        solved, spot, facets = best = min(open_to_us, key=lambda one: sum(taken[facet] for facet in one[2]))
        left = [one for one in left if one is not best]
        taken.update(facets)
        from_hand[spot.hand, street] += 1
        yield solved


def _facets(spot: Spot) -> list[tuple[str, ...]]:
    street, answer = spot.observation.street, max(spot.verdict.lines, key=lambda line: line.frequency).verb
    facets = spot.strata | {"answer": answer}
    if street == "preflop":  # Only a big blind can check there, so balancing checks would fill the pack with limps.
        move = "call" if answer == "check" else answer
        facets = {"situation": f"{facets['position']}, {facets['pot']}", "depth": facets["depth"], "answer": move}
    return [(street, *facet) for facet in facets.items()]
