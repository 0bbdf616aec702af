"""Each known hand's share of the pot, were the board dealt out with no more betting."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from engine.cards import mask, numbers
from engine.compiled import Ints, inlined, kernel
from engine.dice import Dice, dice_from, draw
from engine.evaluator import BITS, KEYS, lookup, summed
from engine.log import events as ev

SAMPLES = 10_000  # A standard error of at most half a point.


def equities(
    holes: Sequence[Sequence[int]], board: Sequence[int] = (), dead: Sequence[int] = (), samples: int | None = None
) -> list[float]:
    """Exact, unless `samples` says how many boards to draw instead."""
    gone = mask([*board, *dead, *(card for hole in holes for card in hole)])
    hands = np.array([summed(np.array([*hole, *board], dtype=np.int64)) for hole in holes], dtype=np.int64)
    shares = np.zeros(len(holes))
    if samples:
        _sample(hands, gone, 5 - len(board), samples, dice_from(str(gone)), shares)
    else:
        deck = np.array([card for card in range(52) if not gone >> card & 1], dtype=np.int64)
        _enumerate(hands, deck, np.arange(5 - len(board), dtype=np.int64), shares)
    equity: list[float] = (shares / shares.sum()).tolist()
    return equity


def win_chances(hand: Sequence[ev.Event]) -> ev.WinChances:
    """What television shows. Folded cards are out of the deck. Before the flop only an all-in is exact."""
    dealt = {event.seat: numbers(event.cards) for event in ev.each(hand, ev.HoleCards)}
    dead = [card for acted in ev.each(hand, ev.Acted) if acted.verb == "fold" for card in dealt.pop(acted.seat)]
    board = [card for event in ev.each(hand, ev.BoardDealt) for card in numbers(event.cards)]
    exact = bool(board or ev.each(hand, ev.Shown))
    chances = dict(zip(dealt, equities(list(dealt.values()), board, dead, None if exact else SAMPLES), strict=True))
    seats = range(len(ev.each(hand, ev.HandOpened)[0].setup.stacks))
    return ev.WinChances(tuple(round(chances[seat], 4) if seat in chances else None for seat in seats), exact)


def with_win_chances(hand: Sequence[ev.Event], start: int = 0) -> Iterator[ev.Event]:
    """The hand's events from `start`, with fresh chances after each deal, fold and tabling of cards."""
    for index in range(start, len(hand)):
        event = hand[index]
        yield event
        last_of_its_kind = not ev.each(hand[index + 1 : index + 2], type(event))
        folded = isinstance(event, ev.Acted) and event.verb == "fold"
        if (
            folded
            or isinstance(event, ev.BoardDealt)
            or (isinstance(event, ev.HoleCards | ev.Shown) and last_of_its_kind)
        ):
            yield win_chances(hand[: index + 1])


@inlined
def _score(hands: Ints, key: int, bits: int, shares: NDArray[np.float64]) -> None:
    best = winners = count = 0
    for player in range(len(hands)):
        strength = lookup(key + hands[player, 0], bits + hands[player, 1])
        if strength > best:
            best, winners, count = strength, 0, 0
        winners |= (strength == best) << player
        count += strength == best
    for player in range(len(hands)):
        shares[player] += (winners >> player & 1) / count


@kernel
def _enumerate(hands: Ints, deck: Ints, picks: Ints, shares: NDArray[np.float64]) -> None:
    while True:
        key = bits = 0
        for pick in picks:
            key += KEYS[deck[pick]]
            bits += BITS[deck[pick]]
        _score(hands, key, bits, shares)
        place = len(picks) - 1
        while place >= 0 and picks[place] == len(deck) - len(picks) + place:
            place -= 1
        if place < 0:
            return
        picks[place] += 1
        for later in range(place + 1, len(picks)):
            picks[later] = picks[later - 1] + 1


@kernel
def _sample(hands: Ints, gone: int, cards: int, samples: int, dice: Dice, shares: NDArray[np.float64]) -> None:
    for _ in range(samples):
        key, bits, taken = 0, 0, gone
        for _ in range(cards):
            card = draw(dice, taken)
            taken |= 1 << card
            key += KEYS[card]
            bits += BITS[card]
        _score(hands, key, bits, shares)
