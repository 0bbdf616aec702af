"""Price WIDTH lanes at once. On one board they all share an order of hands, so one sweep serves the batch."""

import numpy as np

from engine.compiled import Floats, inlined, kernel
from solver.postflop.boards import MAX_GROUPS, Boards, Small
from solver.postflop.plan import FIRST_LANE, LANES, MIXED_LANES, VALUE_ROWS, X_ROWS, Y_ROWS, Plan
from solver.postflop.vectors import WIDTH, Vector, load, splat, store, transpose

CARD_TOTALS = 52 * WIDTH


def scratch_size(width: int) -> int:
    return CARD_TOTALS + 3 * (width + 1) * WIDTH


@kernel
def price_lanes(plan: Plan, boards: Boards, player: int, depth: int, board: int, work: Floats, scratch: Floats) -> None:
    street, stride, width = plan.streets[depth], plan.stride, boards.order.shape[2]
    turned = (width + 1) * WIDTH
    xs, ys, values = scratch[CARD_TOTALS:], scratch[CARD_TOTALS + turned :], scratch[CARD_TOTALS + 2 * turned :]
    for lane in range(0, street[LANES], WIDTH):
        mixed = lane < street[MIXED_LANES]
        _turn(work, (street[X_ROWS] + lane) * stride, stride, xs, boards.counts[1 - player])
        if mixed:
            _turn(work, (street[Y_ROWS] + lane) * stride, stride, ys, boards.counts[1 - player])
        _sweep(plan, street[FIRST_LANE] + lane, boards, player, board, mixed, scratch, xs, ys, values)
        for hand in range(0, boards.counts[player], WIDTH):
            transpose(values, hand * WIDTH, WIDTH, work, (street[VALUE_ROWS] + lane) * stride + hand, stride)


@inlined
def _turn(work: Floats, start: int, stride: int, turned: Floats, hands: int) -> None:
    for hand in range(0, hands, WIDTH):
        transpose(work, start + hand, stride, turned, hand * WIDTH, WIDTH)


@inlined
def _add_to_cards(totals: Floats, hands: Small, hand: int, amount: Vector) -> None:
    first, second = hands[hand], hands[np.uint32(hand + 1)]
    store(totals, first, load(totals, first) + amount)
    store(totals, second, load(totals, second) + amount)


@inlined
def _sweep(
    plan: Plan,
    lane: int,
    boards: Boards,
    player: int,
    board: int,
    mixed: bool,
    totals: Floats,
    xs: Floats,
    ys: Floats,
    values: Floats,
) -> None:
    """A hand is worth the running total, less its two cards' totals, just before its ties plus just after them.

    Starting the totals at half of y - x turns that sum into S(x) + F(y).
    """
    rival, groups = 1 - player, boards.groups[board]
    own_hands, own_order = boards.hands[player], boards.order[board, player]
    rival_hands, rival_order = boards.hands[rival], boards.order[board, rival]
    showdown, unblocked, has_y = load(plan.showdown, lane), load(plan.unblocked, lane), load(plan.mixed, lane)
    total, half = splat(0.0), splat(0.5)
    for card in range(0, CARD_TOTALS, WIDTH):
        store(totals, card, total)
    for place in range(groups[0, player]):
        store(values, own_order[np.uint32(place)], total)

    for place in range(groups[0, rival], boards.counts[rival]):
        hand = rival_order[np.uint32(place)]
        x = load(xs, hand)
        y = x * unblocked
        if mixed:
            y += load(ys, hand) * has_y
        store(ys, hand, y)
        start = (y - x * showdown) * half
        total += start
        _add_to_cards(totals, rival_hands, hand, start)

    own_from, rival_from = np.uint32(groups[0, player]), np.uint32(groups[0, rival])
    for group in range(1, groups[MAX_GROUPS - 1, 0] + 1):
        own_to, rival_to = np.uint32(groups[np.uint32(group), player]), np.uint32(groups[np.uint32(group), rival])
        for place in range(own_from, own_to):
            hand = own_order[place]
            first, second = own_hands[hand], own_hands[np.uint32(hand + 1)]
            # The rival's copy of this very hand was taken off twice, once for each card.
            store(
                values,
                hand,
                total - load(totals, first) - load(totals, second) + load(ys, own_hands[np.uint32(hand + 2)]),
            )
        for place in range(rival_from, rival_to):
            hand = rival_order[place]
            x = load(xs, hand) * showdown
            total += x
            _add_to_cards(totals, rival_hands, hand, x)
        for place in range(own_from, own_to):
            hand = own_order[place]
            first, second = own_hands[hand], own_hands[np.uint32(hand + 1)]
            store(values, hand, total - load(totals, first) - load(totals, second) + load(values, hand))
        own_from, rival_from = own_to, rival_to
