"""Price WIDTH lanes at once. On one board they all share an order of hands, so one sweep serves the batch."""

import numpy as np

from engine.compiled import Floats, Ints, inlined, kernel
from solver.postflop import plan as at
from solver.postflop.boards import MAX_GROUPS, Small
from solver.postflop.passes import Pass
from solver.postflop.vectors import WIDTH, Vector, load, prefetch, splat, store, transpose

CARD_TOTALS = 52 * WIDTH


def scratch_size(width: int) -> int:
    return CARD_TOTALS + 3 * (width + 1) * WIDTH


@kernel
def price_lanes(one: Pass, depth: int, board: int) -> None:
    street, stride, work, turned = one.plan.streets[depth], one.plan.stride, one.work, (len(one.reach) + 1) * WIDTH
    xs, ys, values = (
        one.scratch[CARD_TOTALS:],
        one.scratch[CARD_TOTALS + turned :],
        one.scratch[CARD_TOTALS + 2 * turned :],
    )
    for lane in range(0, street[at.LANES], WIDTH):
        _turn(work, (street[at.X_ROWS] + lane) * stride, stride, xs, one.boards.counts[1 - one.player])
        if lane < street[at.MIXED_LANES]:
            _turn(work, (street[at.Y_ROWS] + lane) * stride, stride, ys, one.boards.counts[1 - one.player])
        _sweep(one, street, lane, board, xs, ys, values)
        for hand in range(0, one.boards.counts[one.player], WIDTH):
            transpose(values, hand * WIDTH, WIDTH, work, (street[at.VALUE_ROWS] + lane) * stride + hand, stride)


@inlined
def _turn(work: Floats, start: int, stride: int, turned: Floats, hands: int) -> None:
    for hand in range(0, hands, WIDTH):
        transpose(work, start + hand, stride, turned, hand * WIDTH, WIDTH)


@inlined
def _about(hands: Small, hand: int, field: int) -> int:
    return int(hands[np.uint32(hand // (WIDTH // 4) + field)])


@inlined
def _add_to_cards(totals: Floats, hands: Small, hand: int, amount: Vector) -> None:
    first, second = _about(hands, hand, 0), _about(hands, hand, 1)
    store(totals, first, load(totals, first) + amount)
    store(totals, second, load(totals, second) + amount)


@inlined
def _without_cards(total: Vector, totals: Floats, hands: Small, hand: int) -> Vector:
    return total - load(totals, _about(hands, hand, 0)) - load(totals, _about(hands, hand, 1))


@inlined
def _stretch(start: int, size: int, lane: int, lanes: int, hands: int) -> tuple[int, int]:
    """This batch's part of a run of memory, and how much of that falls to each hand."""
    batches = (lanes + WIDTH - 1) // WIDTH
    return start + size * (lane // WIDTH) // batches, size // batches // hands + 1


@inlined
def _sweep(one: Pass, street: Ints, lane: int, board: int, xs: Floats, ys: Floats, values: Floats) -> None:
    """A hand is worth the running total, less its two cards' totals, just before its ties plus just after them.

    Starting the totals at half of y - x turns that sum into S(x) + F(y). The sweep leaves memory idle, so it also
    fetches what is read next: the player's regrets on this board, and the rival's regrets and averages on the next.
    """
    boards, player, rival, totals = one.boards, one.player, 1 - one.player, one.scratch
    groups, first = boards.groups[board], street[at.FIRST_LANE] + lane
    own_hands, own_order = boards.hands[player], boards.order[board, player]
    rival_hands, rival_order = boards.hands[rival], boards.order[board, rival]
    showdown, unblocked, has_y = (
        load(one.plan.showdown, first),
        load(one.plan.unblocked, first),
        load(one.plan.mixed, first),
    )
    mixed, here, lanes = lane < street[at.MIXED_LANES], one.storage[board], street[at.LANES]
    following = here + street[at.OWN_SIZE] + street[at.RIVAL_SIZE] + street[at.RIVAL]
    own_at, own_step = _stretch(here + street[at.OWN], street[at.OWN_SIZE], lane, lanes, boards.counts[player])
    rival_at, rival_step = _stretch(following, street[at.RIVAL_SIZE], lane, lanes, boards.counts[rival])

    total, half = splat(0.0), splat(0.5)
    for card in range(0, CARD_TOTALS, WIDTH):
        store(totals, card, total)
    for place in range(groups[0, player]):
        store(values, own_order[np.uint32(place)], total)
    for place in range(groups[0, rival], boards.counts[rival]):
        prefetch(one.regrets, rival_at + place * rival_step)
        prefetch(one.averages, rival_at + place * rival_step)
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
            prefetch(one.regrets, own_at + int(np.int64(place)) * own_step)
            hand = own_order[place]
            # The rival's copy of this very hand is taken off twice, once for each card.
            store(values, hand, _without_cards(total, totals, own_hands, hand) + load(ys, _about(own_hands, hand, 2)))
        for place in range(rival_from, rival_to):
            prefetch(one.regrets, rival_at + int(np.int64(place)) * rival_step + rival_step // 2)
            hand = rival_order[place]
            x = load(xs, hand) * showdown
            total += x
            _add_to_cards(totals, rival_hands, hand, x)
        for place in range(own_from, own_to):
            prefetch(one.regrets, own_at + int(np.int64(place)) * own_step + own_step // 2)
            hand = own_order[place]
            store(values, hand, _without_cards(total, totals, own_hands, hand) + load(values, hand))
        own_from, rival_from = own_to, rival_to
