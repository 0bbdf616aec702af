"""Draw items in pairs, a person's and a bot's, that stand in the same four situations. Only the choices differ."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.rules.betting import STREETS
from house.integrity.contract import DECISIONS, Decision
from house.integrity.moves import Actor, Move, Pool
from house.integrity.scoring import Numbers, weights_for

Situation = tuple[str, str, str]
TRIES = 20  # Draws in a row that no bot can match, before a person is passed over.


class Drawn(NamedTuple):
    actor: Actor
    moves: tuple[Move, ...]

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(replace(move.decision, decision_number=at) for at, move in enumerate(self.moves, 1))


def situation(decision: Decision) -> Situation:
    return decision.phase, decision.pressure, decision.position_group


def draw(pool: Pool, pairs: int, most_each: int, rng: Random) -> list[Drawn]:
    """Up to so many pairs, shuffled together. Whoever has given least goes next, and no decision is drawn twice."""
    actors = rng.sample(sorted(pool, key=lambda actor: actor.name), len(pool))
    people = {actor: rng.sample(pool[actor], len(pool[actor])) for actor in actors if not actor.bot}
    bots = {actor: _piles(rng.sample(pool[actor], len(pool[actor]))) for actor in actors if actor.bot}
    given: Counter[Actor] = Counter()
    drawn: list[Drawn] = []
    while people and len(drawn) < 2 * pairs:
        person = min(people, key=given.__getitem__)
        free = sorted((bot for bot in bots if given[bot] < most_each), key=given.__getitem__)
        match = _match(people[person], {bot: bots[bot] for bot in free}, rng) if given[person] < most_each else None
        if match is None:
            del people[person]
            continue
        moves, bot = match
        people[person] = [move for move in people[person] if move not in moves]
        drawn += [Drawn(person, moves), Drawn(bot, tuple(bots[bot][situation(move.decision)].pop() for move in moves))]
        given.update((person, bot))
    return rng.sample(drawn, len(drawn))


def unpaired(drawn: Sequence[Drawn], rng: Random) -> list[Drawn]:
    """Deal each actor's decisions again among its items, each of which keeps its streets and pressure.

    Positions and their order would otherwise pick out the two of a pair, of which just one is a bot's.
    """
    piles = defaultdict(list)
    for item in drawn:
        for move in item.moves:
            piles[item.actor, move.decision.phase, move.decision.pressure].append(move)
    for pile in piles.values():
        rng.shuffle(pile)
    dealt = []
    for actor, moves in drawn:
        places = (move.decision for move in rng.sample(moves, DECISIONS))
        dealt.append(Drawn(actor, _by_street(piles[actor, one.phase, one.pressure].pop() for one in places)))
    return dealt


def labelled(drawn: Sequence[Drawn]) -> tuple[list[int], Numbers]:
    """The items' labels and weights."""
    labels = [int(one.actor.bot) for one in drawn]
    return labels, weights_for(labels, [one.actor for one in drawn])


def _piles(moves: list[Move]) -> dict[Situation, list[Move]]:
    piles = defaultdict(list)
    for move in moves:
        piles[situation(move.decision)].append(move)
    return piles


def _match(
    left: list[Move], bots: dict[Actor, dict[Situation, list[Move]]], rng: Random
) -> tuple[tuple[Move, ...], Actor] | None:
    postflop = [move for move in left if move.decision.phase != "preflop"]
    for _ in range(TRIES if postflop and len(left) >= DECISIONS else 0):
        first = rng.choice(postflop)
        moves = [first, *[move for move in rng.sample(left, DECISIONS) if move is not first][: DECISIONS - 1]]
        wanted = Counter(situation(move.decision) for move in moves)
        for bot, piles in bots.items():
            if all(len(piles[where]) >= count for where, count in wanted.items()):
                return _by_street(moves), bot
    return None


def _by_street(moves: Iterable[Move]) -> tuple[Move, ...]:
    return tuple(sorted(moves, key=lambda move: STREETS.index(move.decision.phase)))
