"""The field as the last aired round left it."""

from typing import NamedTuple

from engine.rules.structure import Stakes
from house.tournaments.models import Contestant, Tournament


class Runner(NamedTuple):
    who: Contestant
    rank: int  # Its place, or where its stack stands while it has one.
    stack: int
    big_blinds: float
    share: float  # Of the leader's stack, in percent.


class Field(NamedTuple):
    left: list[Runner]  # The leader first.
    fallen: list[Runner]  # The latest first.
    level: int
    stakes: Stakes
    average: int

    @property
    def everyone(self) -> list[Runner]:
        return [*self.left, *self.fallen]

    @property
    def pros(self) -> list[Runner]:
        return [runner for runner in self.everyone if runner.who.origin != "field"]


def field_of(tournament: Tournament, entered: list[Contestant] | None = None) -> Field:
    entered = entered or list(tournament.contestants.defer("recipe"))
    aired = tournament.rounds.filter(number=tournament.aired_rounds)
    stacks, level = aired.values_list("stacks", "level").first() or ([tournament.format.stack] * len(entered), 1)
    stakes, most = tournament.format.levels[level - 1], max(stacks)
    ranks = {stack: rank for rank, stack in reversed(list(enumerate(sorted(stacks, reverse=True), 1)))}

    def runner(who: Contestant) -> Runner:
        stack = stacks[who.number]
        # A round may air between two queries. Its places wait for its stacks.
        place = who.place if who.place and (who.out_in or 0) <= tournament.aired_rounds else 0
        return Runner(who, place or ranks[stack], stack, stack / stakes.big_blind, round(100 * stack / most, 1))

    runners = sorted(map(runner, entered), key=lambda one: one.rank)
    left = [one for one in runners if one.stack]
    return Field(left, runners[len(left) :], level, stakes, sum(stacks) // len(left))
