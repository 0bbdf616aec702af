"""The Book before the flop: advice on any real decision, and the ranges a line leaves, from the shipped tables."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.cards import COMBO_INDEX, HAND_OF_COMBO, numbers
from engine.compiled import Floats, Ints
from engine.errors import InputError
from engine.log.events import Line
from engine.observation import Observation
from engine.rules import kernel as rules
from engine.rules.betting import FOLD, Action
from solver.preflop.formats import BIG_BLIND, Format
from solver.preflop.matchups import CLASSES, standing
from solver.preflop.pricing import Pricer
from solver.preflop.profile import slips
from solver.preflop.reading import Moment, Reading, moments, nearest_raise, read
from solver.preflop.tree import COMMITTED

Ranges = dict[int, Floats]
MARGIN_BB, MARGIN_OF_POT = 0.05, 0.01  # An action further than both behind the best gives up its frequency to it.


class Advice(NamedTuple):
    lines: tuple[Line, ...]  # In real chips, counted from folding.
    table: Format
    error_bb: float
    notes: tuple[str, ...]  # Each liberty taken in reading the hand onto the table.
    in_tree: bool  # False where one of them is so large that the ranges are only assumed.


def advice(observation: Observation, ladder: tuple[float, ...] = ()) -> Advice:
    decision = _Decision(observation, ladder)
    legal, (table, node, _, notes) = observation.legal, decision.reading
    # The tables have no open limp, for one, but a seat may still want to know its price.
    actions = {FOLD if legal.to_call else legal.passive, legal.passive, *decision.mix}
    if legal.max_raise_to and not any(action.to for action in actions):
        actions.add(decision.raise_to(2.5 * decision.moment.state[rules.BET]))
    evs = {action: decision.price(action) for action in sorted(actions, key=lambda each: (each != FOLD, each.to))}
    best = max(decision.mix, key=evs.__getitem__)
    best = FOLD if FOLD in evs and evs[best] < 0 else best
    margin = max(MARGIN_BB * decision.moment.big_blind, MARGIN_OF_POT * observation.pot)
    mix = {action: decision.mix.get(action, 0) * (ev >= evs[best] - margin) for action, ev in evs.items()}
    mix = {action: round(frequency, 3) for action, frequency in mix.items()}
    likeliest = best if sum(mix.values()) < 0.99 else max(mix, key=mix.__getitem__)
    mix[likeliest] = round(mix[likeliest] + 1 - sum(mix.values()), 3)
    lines = tuple(Line(action.verb, action.to, float(mix[action]), ev) for action, ev in evs.items())
    texts = tuple(dict.fromkeys(note.text for note in notes))
    return Advice(lines, table.format, table.error_bb(node), texts, not any(note.loose for note in notes))


def price(observation: Observation, action: Action, ladder: tuple[float, ...] = ()) -> float:
    """The EV of any legal action, of any size, on the same scale as the advice's lines."""
    return _Decision(observation, ladder).price(action)


def ranges(observation: Observation, ladder: tuple[float, ...] = ()) -> Floats:
    """[player, combo]: each seat's weights after the preflop actions so far, scaled so that the largest is 1."""
    weights = np.ones((len(observation.setup.order), CLASSES))
    for moment in moments(observation):
        if moment.taken:
            held = weights[moment.actor]
            held *= _likelihood(moment, moment.taken, ladder) + slips()
            held /= held.max()
    return weights[:, HAND_OF_COMBO].astype(np.float32)


def is_guesswork(observation: Observation, ladder: tuple[float, ...] = ()) -> bool:
    """Whether `ranges` had to read an action loosely, for any seat that is still in the hand."""
    return any(
        moment.step(moment.taken).strays or any(note.loose for note in read(moment, ladder).notes)
        for moment in moments(observation)
        if moment.taken and observation.table[moment.actor].status != "folded"
    )


def _wide_range() -> Floats:
    """For a limper, or a caller who was left out of the line: about a third of all hands, mostly the better ones."""
    weights: Floats = np.exp(-3 * standing())
    return weights


def _likelihood(moment: Moment, action: Action, ladder: tuple[float, ...]) -> Floats:
    """How often each hand takes the action, or anything that would have had to be played as it."""
    if moment.step(action).strays:
        return _wide_range()
    reading = read(moment, ladder)
    table, node = reading.table, reading.node
    choices, same = table.choices(node), _counterpart(moment, action, reading)
    can_raise = rules.raise_bounds(moment.state, moment.actor)[1]
    stands_for = {rules.FOLD: action.verb == "check", rules.CALL: False, rules.RAISE: action != FOLD and not can_raise}
    taken = [choice == same or stands_for[table.tree.move[choice]] for choice in choices]
    likelihood: Floats = table.frequencies(node)[taken].sum(axis=0)
    return likelihood


def _counterpart(moment: Moment, action: Action, reading: Reading) -> int:
    """The table's action that is most like the real one."""
    table, node = reading.table, reading.node
    if action == FOLD:
        return table.choices(node)[0]
    passive, raised = table.passive(node), nearest_raise(table, node, moment.step(Action("raise", action.to or 1)))
    return ((raised or passive) if action.to else (passive or raised)) or table.choices(node)[0]


class _Decision:
    """One hand at a real decision, beside the table's."""

    def __init__(self, observation: Observation, ladder: tuple[float, ...]) -> None:
        if observation.street != "preflop":
            raise InputError("The preflop tables have no advice after the flop.")
        *_, self.moment = moments(observation)
        self.legal, self.reading = observation.legal, read(self.moment, ladder)
        self.hand = int(HAND_OF_COMBO[COMBO_INDEX[tuple(numbers(observation.cards))]])
        table, node, _, _ = self.reading
        self.solved_state = table.state(node)
        solved_ranges = {rival: table.reach(node, rival) for rival in _in_pot(self.solved_state)}
        real_ranges = {rival: self._range_of(rival) for rival in _in_pot(self.moment.state)}
        self.real, self.solved = self._pricers(real_ranges, solved_ranges, ladder)
        self.ladder, self.defenders = ladder, self._defenders(real_ranges, solved_ranges)
        self.mix: dict[Action, float] = {}
        for choice, frequency in zip(table.choices(node), table.frequencies(node)[:, self.hand].tolist(), strict=True):
            action = self._played(choice)
            self.mix[action] = self.mix.get(action, 0) + frequency
        self.evs = {action: self._corrected(action) for action in self.mix}
        # The rough price knows too little about folds to start a bluff that the table does not make.
        if not any(frequency for action, frequency in self.mix.items() if action.to) and not self.real.is_ahead():
            quiet = max(ev for action, ev in self.evs.items() if not action.to)
            self.evs = {action: min(ev, quiet) for action, ev in self.evs.items()}

    def price(self, action: Action) -> float:
        """An action that the table does not have is only estimated, so it is never allowed to come out best."""
        ev = self.evs[action] if action in self.evs else min(self._corrected(action), max(self.evs.values()))
        return round(ev * self.moment.big_blind, 3)

    def raise_to(self, size: float) -> Action:
        least, most = self.legal.min_raise_to or 0, self.legal.max_raise_to or 0
        return Action("raise", most if size > COMMITTED * most else max(least, round(float(size))))

    @cached_property
    def _raise_pricers(self) -> list[tuple[Pricer, Pricer]]:
        """The rough price has rivals call as if for chips, so real prizes may lower a raise's worth, never lift it."""
        return [self._pricers(*self.defenders, prizes) for prizes in {self.ladder, ()}]

    def _pricers(self, real: Ranges, solved: Ranges, ladder: tuple[float, ...]) -> tuple[Pricer, Pricer]:
        prizes = self.reading.table.format.ladder if ladder else ()
        return Pricer(self.moment.state, self.hand, real, ladder), Pricer(self.solved_state, self.hand, solved, prizes)

    def _defenders(self, real: Ranges, solved: Ranges) -> tuple[Ranges, Ranges]:
        """An opening raise risks most against the deepest rival, for whom the table was chosen."""
        moment, (table, node, seats, _) = self.moment, self.reading
        deepest = max(moment.rivals, key=lambda rival: (moment.depth(rival), rival in real))
        if moment.steps or not seats or deepest in real:
            return real, solved
        left_out = moment.players - table.format.players
        seat = deepest if deepest < 2 else max(seats[moment.actor] + 1, deepest - left_out)
        all_in = {rival: held for rival, held in real.items() if not moment.state[rules.STACK + rival]}
        return all_in | {deepest: self._range_of(deepest)}, {seat: table.reach(node, seat)}

    def _range_of(self, rival: int) -> Floats:
        table, node, seats, _ = self.reading
        steps = [step for step in self.moment.steps if step.player == rival]
        if not steps:
            return np.ones(CLASSES, np.float32)
        return table.reach(node, seats[rival]) if rival in seats and not steps[-1].strays else _wide_range()

    def _played(self, choice: int) -> Action:
        """The table's action as the real seat can play it."""
        table, state = self.reading.table, self.moment.state
        action = table.action(choice)
        if action == FOLD:
            return self.legal.default
        if not action.to or not self.legal.max_raise_to:
            return self.legal.passive
        if table.is_all_in(choice):
            defenders, _ = self.defenders
            return self.raise_to(max(map(self.moment.depth, defenders)) * self.moment.big_blind)
        return self.raise_to(action.to / self.solved_state[rules.BET] * state[rules.BET])

    def _corrected(self, action: Action) -> float:
        """The rough price in the real chips, plus what the rough price misses of the table's nearest action."""
        if action == FOLD:
            return 0.0
        table, node, _, _ = self.reading
        same = _counterpart(self.moment, action, self.reading)
        in_table = float(table.evs(node)[same - table.first[node], self.hand])
        pots = rules.pot(self.moment.state) / self.moment.big_blind / (rules.pot(self.solved_state) / BIG_BLIND)
        ev = min(
            real.price(action) + (in_table - solved.price(table.action(same))) * min(1, pots)
            for real, solved in (self._raise_pricers if action.to else [(self.real, self.solved)])
        )
        return ev if action.to or table.format.ladder else max(ev, -self.legal.to_call / self.moment.big_blind)


def _in_pot(state: Ints) -> list[int]:
    """The rivals who have called or raised and are still in, and the big blind until somebody raises."""
    players = int(state[rules.PLAYERS])
    rivals = [each for each in range(players) if each != state[rules.ACTOR] and not state[rules.FOLDED + each]]
    waiting = -1 if state[rules.RAISES] else int(players > 2)
    settled = [
        each
        for each in rivals
        if state[rules.ACTED_AT + each] != rules.NOBODY or not state[rules.STACK + each] or each == waiting
    ]
    return settled or rivals[:1]
