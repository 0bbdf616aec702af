"""Which decision of which shipped table stands for a real one. docs/preflop.md states the rule."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.compiled import Ints
from engine.observation import Observation
from engine.rules import kernel as rules
from engine.rules.betting import CALL, Action
from engine.rules.structure import Setup
from solver.icm import LADDER
from solver.preflop.formats import BIG_BLIND, MOST_PLAYERS, Format
from solver.preflop.tables import Table, shipped, table_for
from solver.preflop.tree import COMMITTED, MOST_ENTRANTS

NOTED, LOOSE = 1.25, 1.6  # How many times over a size or a depth may be off before it is named, and is too far off.
BLINDS = ["read as a battle of the blinds"]


class Step(NamedTuple):
    """A call or a raise. Folds need no step: whoever is passed over has folded."""

    player: int
    to: float = 0  # A raise's size in big blinds, or 0 for a call.
    commits: bool = False  # The raise is as good as all-in.
    strays: bool = False  # It is a limp, and not the one the tables have: the small blind's, first in.


class Moment(NamedTuple):
    """A real decision before the flop."""

    state: Ints
    steps: tuple[Step, ...]
    taken: Action | None

    @property
    def actor(self) -> int:
        return int(self.state[rules.ACTOR])

    @property
    def big_blind(self) -> int:
        return int(self.state[rules.BIG_BLIND])

    @property
    def players(self) -> int:
        return int(self.state[rules.PLAYERS])

    @property
    def rivals(self) -> list[int]:
        return [other for other in range(self.players) if other != self.actor and not self.state[rules.FOLDED + other]]

    def depth(self, player: int) -> float:
        """The big blinds that this player and the actor can play for."""
        chips = (self.state[rules.STACK + each] + self.state[rules.WAGER + each] for each in (player, self.actor))
        return max(1, int(min(chips))) / self.big_blind

    def step(self, action: Action) -> Step:
        most = rules.effective_stack(self.state, self.actor)
        limps = action == CALL and not self.state[rules.RAISES]
        strays = limps and (bool(self.steps) or self.actor != (self.players == 2))
        return Step(self.actor, min(action.to, most) / self.big_blind, action.to > COMMITTED * most, strays)


class Note(NamedTuple):
    text: str
    loose: bool


class Reading(NamedTuple):
    table: Table
    node: int
    seats: dict[int, int]  # The table's player for each real one who is in the line.
    notes: list[Note]


def moments(observation: Observation) -> Iterator[Moment]:
    """Each decision before the flop, ending with the one at hand if it is among them."""
    steps: tuple[Step, ...] = ()
    for betting, acted in observation.retrace():
        if betting.street != rules.PREFLOP or betting.actor is None:
            return
        moment = Moment(betting.state.copy(), steps, acted.action if acted else None)
        yield moment
        if acted and acted.verb not in ("fold", "check"):
            steps = (*steps, moment.step(acted.action))


def read(moment: Moment, ladder: tuple[float, ...]) -> Reading:
    table, notes = _nearest_table(moment, ladder)
    for steps, actor, liberty in _tellings(moment):
        seats = _seating(moment.players, {actor, *(step.player for step in steps)})
        if found := _follow(table, steps, actor, seats):
            node, sizes = found
            seats = {} if liberty == BLINDS else seats
            return Reading(table, node, seats, [*notes, *(Note(text, True) for text in liberty), *sizes])
    raise AssertionError("Every table has a big blind who faces a raise from the small blind.")


def nearest_raise(table: Table, node: int, step: Step) -> int | None:
    """The all-in for a raise that commits, and otherwise the closest size by ratio."""
    raises = [choice for choice in table.choices(node) if table.tree.move[choice] == rules.RAISE]
    if raises and step.commits and table.is_all_in(raises[-1]):
        return raises[-1]
    return min(raises, key=lambda choice: _ratio(int(table.tree.to[choice]) / BIG_BLIND, step.to), default=None)


def open_tables(setup: Setup, ladder: tuple[float, ...]) -> None:
    """Load the tables that a hand may be read onto. The first use of one takes too long for the middle of a hand."""
    betting, blind = setup.betting(), setup.stakes.big_blind
    ante = (betting.pot - sum(betting.wagers)) / blind
    for chips in sorted(map(sum, zip(betting.stacks, betting.wagers, strict=True)))[:-1]:
        table_for(_nearest_format(min(betting.players, MOST_PLAYERS), max(1, chips) / blind, ante, ladder)).evs(0)


def _nearest_format(players: int, depth: float, ante: float, ladder: tuple[float, ...]) -> Format:
    alike = (each for each in shipped() if (each.players, bool(each.ladder)) == (players, bool(ladder)))
    return min(alike, key=lambda each: math.log(_ratio(each.stack, depth)) + abs(each.ante - ante) / 2)


def _nearest_table(moment: Moment, ladder: tuple[float, ...]) -> tuple[Table, list[Note]]:
    state, rivals = moment.state, moment.rivals
    entered = [step.player for step in moment.steps if step.player in rivals]
    depth = max(map(moment.depth, entered or rivals))
    ante = (rules.pot(state) - int(state[rules.WAGER :][: moment.players].sum())) / moment.big_blind
    players = min(moment.players, MOST_PLAYERS)
    format = _nearest_format(players, depth, ante, ladder)
    off, ante_off = _ratio(format.stack, depth), abs(format.ante - ante)
    notes = [Note("ten seats read as nine", False)] * (moment.players > players)
    if off > NOTED:
        notes.append(Note(f"{depth:.3g} bb stacks read as {format.stack:g} bb", off > LOOSE))
    if any(_ratio(moment.depth(rival), depth) > LOOSE for rival in rivals):
        short_entrant = any(_ratio(moment.depth(rival), depth) > LOOSE for rival in entered)
        notes.append(Note("unequal stacks read as equal", short_entrant))
    if ante_off > 0.25:
        notes.append(Note(f"{ante:.2g} bb of antes read as {format.ante:g} bb", ante_off > 0.6))
    if ladder and players > 2 and tuple(ladder[:players]) != LADDER[:players]:
        notes.append(Note("the prizes read as the league's ladder", True))
    return table_for(format), notes


def _tellings(moment: Moment) -> Iterator[tuple[Sequence[Step], int, list[str]]]:
    """Lines to try, each with its actor and the liberties it takes, from the most faithful to the least."""
    actor, steps = moment.actor, moment.steps
    small, big = (1, 0) if moment.players == 2 else (0, 1)
    yield steps, actor, []

    raisers, liberties = [step.player for step in reversed(steps) if step.to], []
    entrants = list(dict.fromkeys([actor, *raisers, *(step.player for step in steps)]))
    if raisers and not steps[0].to:
        first_raise = next(index for index, step in enumerate(steps) if step.to)
        if limpers := {step.player for step in steps[:first_raise]} - {actor, *raisers}:
            entrants = [player for player in entrants if player not in limpers]
            liberties.append("a limp read as a fold")
    if len(entrants) > MOST_ENTRANTS:
        liberties.append(f"{len(entrants)} players in the pot read as {MOST_ENTRANTS}")
    kept = [step for step in steps if step.player in entrants[:MOST_ENTRANTS]]
    if kept and kept[0].strays and kept[0].player != small:
        kept[0] = Step(kept[0].player, 1)
        liberties.append("a limp read as a raise")
    yield kept, actor, liberties

    rival = next((player for player in (*raisers, *entrants) if player != actor), small)
    last = next((step for step in reversed(steps) if step.to and step.player == rival), Step(rival, 1))
    duel = ["read as a duel with the last raiser"]
    for count in (*range(min(4, max(1, len(raisers))), 0, -1), 2):
        yield [*(Step((rival, actor)[back % 2], 1) for back in range(count - 1, 0, -1)), last], actor, duel
    yield [last._replace(player=small)], big, BLINDS


def _seating(players: int, involved: set[int]) -> dict[int, int]:
    """At a table of ten, the first seat to act that has no part in the line is left out."""
    seated = list(range(players))
    if players > MOST_PLAYERS:
        seated.remove(next((player for player in seated[2:] if player not in involved), 2))
    return {player: seat for seat, player in enumerate(seated) if player in involved}


def _follow(table: Table, steps: Sequence[Step], actor: int, seats: dict[int, int]) -> tuple[int, list[Note]] | None:
    node: int | None = 0
    notes, last_raise = [], max((index for index, step in enumerate(steps) if step.to), default=0)
    for index, step in enumerate(steps):
        node = _fold_to(table, node, seats.get(step.player))
        if node is None:
            return None
        if not step.to:
            node = table.passive(node)
            continue
        # Only the last raise can be the all-in, or there would be no room for those after it.
        node = nearest_raise(table, node, step if index == last_raise else Step(step.player, 1))
        size = table.tree.to[node] / BIG_BLIND if node else step.to
        shoves = node and step.commits and table.is_all_in(node)
        if step.to > 1 and not shoves and _ratio(size, step.to) > NOTED:
            notes.append(Note(f"a raise to {step.to:.3g} bb read as {size:g} bb", _ratio(size, step.to) > LOOSE))
    node = _fold_to(table, node, seats.get(actor))
    return None if node is None else (node, notes)


def _fold_to(table: Table, node: int | None, seat: int | None) -> int | None:
    while node is not None and table.tree.children[node]:
        if table.tree.actor[node] == seat:
            return node
        first = int(table.first[node])
        node = first if table.tree.move[first] == rules.FOLD else None
    return None


def _ratio(one: float, other: float) -> float:
    return float(max(one / other, other / one))
