"""One player's pass over the tree: the rival's reach goes down, lanes are priced, and values come back up.

Training is DCFR+ (Xu and others, IJCAI 2024) with alternating updates. Strategies are never stored: they are matched
from regrets, or normalised from the average, as they are needed.
"""

from typing import NamedTuple

import numpy as np

from engine.compiled import Ints, inlined, kernel
from solver.postflop import plan as at
from solver.postflop.passes import Pass
from solver.postflop.terminals import price_lanes
from solver.postflop.vectors import WIDTH, Shares, is_nothing, larger, load, splat, store

TRAIN, BEST, AVERAGE = range(3)


class Mode(NamedTuple):
    play: int  # How the player plays: by its regrets while updating them, at best, or by its average.
    discount: float  # What is kept of earlier regrets.
    weight: float  # This iteration's part in the rival's average.


RESPOND, EVALUATE = Mode(BEST, 0.0, 0.0), Mode(AVERAGE, 0.0, 0.0)


@kernel
def training(iteration: int) -> Mode:
    """The paper discounts by t^1.5 / (t^1.5 + 1.5); this takes a tenth fewer iterations. The average is by t^5."""
    age = float(iteration - 1) ** 2
    return Mode(TRAIN, age / (age + 5), 1 - (1 - 1 / iteration) ** 6)


@kernel
def traverse(one: Pass, mode: Mode) -> None:
    begin(one, mode)
    if len(one.plan.streets) > 1:
        deal(one, mode, one.boards.children[0], one.boards.children[1])
    ascend(one, mode, 0, 0)


@kernel
def train(first: Pass, second: Pass, done: int, iterations: int) -> None:
    for iteration in range(done + 1, done + iterations + 1):
        traverse(first, training(iteration))
        traverse(second, training(iteration))


@kernel
def begin(one: Pass, mode: Mode) -> None:
    for hand in range(0, len(one.reach), WIDTH):
        store(one.work, at.ROOT_REACH * one.plan.stride + hand, load(one.reach, hand))
        store(one.work, at.ROOT_VALUE * one.plan.stride + hand, splat(0.0))
    _descend(one, mode, 0, 0)


@kernel
def deal(one: Pass, mode: Mode, first: int, last: int) -> None:
    """Add these boards of the second street, and all that follow them, into the first street's values."""
    for board in range(first, last):
        _descend(one, mode, 1, board)
        if len(one.plan.streets) > 2:
            for river in range(one.boards.children[board], one.boards.children[board + 1]):
                _descend(one, mode, 2, river)
                ascend(one, mode, 2, river)
        ascend(one, mode, 1, board)


@kernel
def _descend(one: Pass, mode: Mode, depth: int, board: int) -> None:
    street, weight = one.plan.streets[depth], mode.weight
    for index in range(street[at.DOWN], street[at.UP]):
        step = one.plan.steps[index]
        start, actions = one.storage[board] + step[at.STORAGE], step[at.ACTIONS]
        # Naming the common counts lets the compiler unroll their loops.
        if actions == 1:
            _pass_reach_on(one, step)
        elif mode.play != TRAIN:
            _split_reach(one, step, actions, start, one.averages, 0.0)
        elif actions == 2:
            _split_reach(one, step, 2, start, one.regrets, weight)
        elif actions == 3:
            _split_reach(one, step, 3, start, one.regrets, weight)
        else:
            _split_reach(one, step, actions, start, one.regrets, weight)
    price_lanes(one, depth, board)


@kernel
def ascend(one: Pass, mode: Mode, depth: int, board: int) -> None:
    street = one.plan.streets[depth]
    if board < len(one.boards.symmetry) and one.boards.symmetry[board] >= 0:
        _share_between_twins(one, street, one.boards.symmetry[board])
    discount = mode.discount
    for index in range(street[at.UP], street[at.END]):
        step = one.plan.steps[index]
        start, actions = one.storage[board] + step[at.STORAGE], step[at.ACTIONS]
        chance = one.boards.chances[board] if step[at.CROSSES] else 1.0
        if step[at.LOCKED]:
            _mix_values(one, step, actions, start, one.regrets, False, 0.0, chance)
        elif actions == 1 or mode.play == BEST:
            _take_best(one, step, chance)
        elif mode.play == AVERAGE:
            _mix_values(one, step, actions, start, one.averages, False, 0.0, chance)
        elif actions == 2:
            _mix_values(one, step, 2, start, one.regrets, True, discount, chance)
        elif actions == 3:
            _mix_values(one, step, 3, start, one.regrets, True, discount, chance)
        else:
            _mix_values(one, step, actions, start, one.regrets, True, discount, chance)


@inlined
def _row(one: Pass, step: Ints, action: int) -> int:
    return int(one.plan.rows[np.uint32(step[at.EDGES] + action)] * one.plan.stride)


@inlined
def _pass_reach_on(one: Pass, step: Ints) -> None:
    work, stride, mix = one.work, one.plan.stride, splat(one.plan.mixes[step[at.EDGES]])
    source, row, y_row = step[at.REACH] * stride, _row(one, step, 0), step[at.TARGET] * stride
    for hand in range(0, one.boards.counts[1 - one.player], WIDTH):
        reach = load(work, source + hand)
        store(work, row + hand, reach)
        store(work, y_row + hand, reach * mix)


@inlined
def _split_reach(one: Pass, step: Ints, actions: int, start: int, shares: Shares, weight: float) -> None:
    work, stride, edges = one.work, one.plan.stride, step[at.EDGES]
    source, y_row = step[at.REACH] * stride, step[at.TARGET] * stride
    for hand in range(0, one.boards.counts[1 - one.player], WIDTH):
        block = start + hand * actions
        total = load(shares, block)
        for action in range(1, actions):
            total += load(shares, block + action * WIDTH)
        even = is_nothing(total)  # A hand with no preference plays every action alike.
        scale = load(work, source + hand) / (total + even * splat(actions))
        y = splat(0.0)
        for action in range(actions):
            place = block + action * WIDTH
            reach = (load(shares, place) + even) * scale
            store(work, _row(one, step, action) + hand, reach)
            y += reach * splat(one.plan.mixes[np.uint32(edges + action)])
            if weight:
                average = load(one.averages, place)
                store(one.averages, place, average + (reach - average) * splat(weight))
        store(work, y_row + hand, y)


@inlined
def _mix_values(
    one: Pass, step: Ints, actions: int, start: int, shares: Shares, learns: bool, discount: float, chance: float
) -> None:
    work, target = one.work, step[at.TARGET] * one.plan.stride
    for hand in range(0, one.boards.counts[one.player], WIDTH):
        block = start + hand * actions
        total = load(shares, block)
        for action in range(1, actions):
            total += load(shares, block + action * WIDTH)
        even = is_nothing(total)
        value = splat(0.0)
        for action in range(actions):
            value += (load(shares, block + action * WIDTH) + even) * load(work, _row(one, step, action) + hand)
        value /= total + even * splat(actions)
        if learns:
            for action in range(actions):
                place = block + action * WIDTH
                regret = load(shares, place) * splat(discount) + load(work, _row(one, step, action) + hand) - value
                store(shares, place, larger(regret, splat(0.0)))
        store(work, target + hand, load(work, target + hand) + value * splat(chance))


@inlined
def _take_best(one: Pass, step: Ints, chance: float) -> None:
    work, target, first = one.work, step[at.TARGET] * one.plan.stride, _row(one, step, 0)
    for hand in range(0, one.boards.counts[one.player], WIDTH):
        best = load(work, first + hand)
        for action in range(1, step[at.ACTIONS]):
            best = larger(best, load(work, _row(one, step, action) + hand))
        store(work, target + hand, load(work, target + hand) + best * splat(chance))


@inlined
def _share_between_twins(one: Pass, street: Ints, symmetry: int) -> None:
    """Averaging over hands that differ by a swap of suits stands in for the cards that were not dealt."""
    twins, hands = one.boards.twins[symmetry, one.player], one.boards.counts[one.player]
    sums, counts = one.scratch, one.scratch[hands:]
    for lane in range(street[at.LANES]):
        values = one.work[(street[at.VALUE_ROWS] + lane) * one.plan.stride :]
        sums[: 2 * hands] = 0
        for hand in range(hands):
            sums[twins[hand]] += values[hand]
            counts[twins[hand]] += 1
        for hand in range(hands):
            values[hand] = sums[twins[hand]] / counts[twins[hand]]
