"""The preflop betting tree, grown by the engine's own rules and laid out as arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Floats, Ints
from engine.rules import kernel as rules
from solver.preflop.formats import BIG_BLIND, Format
from solver.preflop.payoffs import payoffs
from solver.preflop.realisation import depth

MOST_ENTRANTS = 3  # Once this many have put chips in by choice, the others fold.
COMMITTED = 0.4  # A raise to more of the stack than this is made all-in.


class Tree(NamedTuple):
    """A node is the table after an action, and node 0 the deal. Siblings are adjacent, as are each player's actions."""

    upward: Ints  # Every node, children before parents.
    parent: Ints
    children: Ints  # How many.
    actor: Ints  # Who is to act, or NOBODY.
    move: Ints  # What led here.
    to: Ints  # The mover's wager afterwards.
    folded: NDArray[np.bool_]  # [node, player]
    lose: Floats  # [node, player]: at an ending, the result of not winning the pot, in big blinds.
    win: Floats  # What winning it adds.
    depth: Floats  # How much play is left after the flop, from 0 to 1.


def grow(format: Format) -> Tree:
    states, entrants, parents, moves = [format.setup.betting().state], [0], [0], [(rules.FOLD, 0)]
    for node, state in enumerate(states):
        actor = int(state[rules.ACTOR])
        for move, to in _menu(state, format) if actor != rules.NOBODY else ():
            after, entered = state.copy(), entrants[node] | (move != rules.FOLD) << actor
            rules.act(after, move, to)
            while entered.bit_count() == MOST_ENTRANTS and _is_outsider(int(after[rules.ACTOR]), entered):
                rules.act(after, rules.FOLD, 0)
            states.append(after)
            entrants.append(entered)
            parents.append(node)
            moves.append((move, int(after[rules.WAGER + actor])))

    table, parent = np.array(states), np.array(parents)
    order = np.array([0, *1 + np.argsort(table[parent[1:], rules.ACTOR], kind="stable")])
    renumbered = np.argsort(order)
    table, parent, (move, to) = table[order], renumbered[parent[order]], np.array(moves)[order].T.copy()
    actor, folded = table[:, rules.ACTOR].copy(), table[:, rules.FOLDED :][:, : format.players] > 0
    stacks = table[:, rules.STACK :][:, : format.players] / BIG_BLIND
    pots, endings = sum(format.setup.stacks) / BIG_BLIND - stacks.sum(axis=1), actor == rules.NOBODY
    lose, win = np.zeros((2, *stacks.shape), np.float32)
    lose[endings], win[endings] = payoffs(format, stacks[endings], pots[endings], folded[endings])
    behind = np.where(folded, np.inf, stacks).min(axis=1)
    left = np.where(endings, depth(behind / pots), 0).astype(np.float32)
    children = np.bincount(parent[1:], minlength=len(parent))
    return Tree(renumbered[::-1].copy(), parent, children, actor, move, to, folded, lose, win, left)


def _is_outsider(actor: int, entered: int) -> bool:
    return actor != rules.NOBODY and not entered >> actor & 1


def _menu(state: Ints, format: Format) -> list[tuple[int, int]]:
    actor, raises = int(state[rules.ACTOR]), int(state[rules.RAISES])
    small_blind = actor == (format.players == 2)
    menu = [(rules.FOLD, 0)] if rules.to_call(state, actor) else []
    if raises or not menu or (small_blind and not format.push_fold):
        menu.append((rules.CALL, 0))
    least, all_in = rules.raise_bounds(state, actor)
    if not all_in:
        return menu
    size = max(least, _raise_size(state, format))
    sized = not format.push_fold and raises < 3 and size <= COMMITTED * all_in
    shoves = not sized or all_in <= (16 if raises else 25) * state[rules.BET]
    return menu + [(rules.RAISE, size)] * sized + [(rules.RAISE, all_in)] * bool(shoves)


def _raise_size(state: Ints, format: Format) -> int:
    actor, raises, callers = int(state[rules.ACTOR]), state[rules.RAISES], state[rules.CALLS]
    deep, in_position = format.stack > 40, actor > state[rules.AGGRESSOR]
    if raises > 1:
        times = (2.2 if in_position else 2.5) + 0.5 * callers
    elif raises:
        times = (3 if in_position else 4 if deep else 3.5) + callers
    elif callers:
        times = 3.5 if deep else 3
    else:
        times = (2.5 if deep else 2) + 0.5 * (actor == 0)  # The small blind will be out of position.
    return round(float(times * state[rules.BET]) / 10) * 10
