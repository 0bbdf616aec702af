"""What lies on the felt in a frame, and how it got there from the frame before."""

from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from broadcast.stage.racks import Column, rack
from broadcast.tape.edit import EditList
from engine.frames import Frame, SeatView

Held = Literal["", "down", "tabled", "mucked"]
Coin = Literal["in", "folded", "felted", "out"]  # A seat is felted from losing its last chip until the next deal.


class Spot(NamedTuple):
    kind: Literal["stack", "bet", "pot"]
    number: int


class Pile(NamedTuple):
    at: Spot
    to: Spot
    columns: tuple[Column, ...]


class Felt(Struct):
    piles: list[Pile]
    sliding: list[Pile]  # The same chips while some are on their way. Empty if none moved.
    pots: int
    deal: list[int]  # The seat that each hole card went to, in order.
    dealing: bool
    held: list[Held]
    held_before: list[Held]
    turned: int  # How many of the board's cards are new.
    coins: list[Coin]


def felts(edit: EditList) -> list[Felt]:
    """One for each beat."""
    return [felt(frame, before) for before, frame in pairwise([None, *(beat.frame for beat in edit.beats)]) if frame]


def felt(frame: Frame, before: Frame | None = None) -> Felt:
    if before is None or not _follows(frame, before):
        before = frame
    amounts, in_hand = _amounts(frame), frame.step not in ("seated", "closed")
    in_play = sum(amounts.values())

    def piles(moves: list[tuple[Spot, Spot, int]]) -> list[Pile]:
        return [Pile(at, to, rack(chips, frame.stakes.small_blind, in_play)) for at, to, chips in moves if chips]

    clockwise = [((frame.button or 0) + step + 1) % len(frame.seats) for step in range(len(frame.seats))]
    return Felt(
        piles=piles([(spot, spot, chips) for spot, chips in amounts.items()]),
        sliding=piles(_moves(_amounts(before), amounts)),
        pots=max(1, len(frame.pots)),
        deal=2 * [number for number in clockwise if in_hand and frame.seats[number].status != "out"],
        dealing=frame.step == "deal",
        held=[_held(frame, seat) for seat in frame.seats],
        held_before=[_held(before, seat) for seat in before.seats],
        turned=len(frame.board) - len(before.board) if before is not frame else _just_dealt(frame),
        coins=[_coin(frame, seat) for seat in frame.seats],
    )


def _follows(frame: Frame, before: Frame) -> bool:
    same_hand = (before.hand, before.commitment) == (frame.hand, frame.commitment)
    return same_hand and before.seq <= frame.seq and frame.step not in ("seated", "deal", "closed")


def _just_dealt(frame: Frame) -> int:
    return 0 if frame.step != "board" else 3 if frame.street == "flop" else 1


def _amounts(frame: Frame) -> dict[Spot, int]:
    amounts = {Spot("stack", number): seat.stack for number, seat in enumerate(frame.seats)}
    amounts |= {Spot("bet", number): seat.wager for number, seat in enumerate(frame.seats)}
    return amounts | {Spot("pot", number): chips for number, chips in enumerate(frame.pots)}


def _moves(was: dict[Spot, int], now: dict[Spot, int]) -> list[tuple[Spot, Spot, int]]:
    """What stays where it is, and then each spot's loss matched to another's gain, its own seat's first."""
    change = {spot: now.get(spot, 0) - was.get(spot, 0) for spot in was | now}
    pairs = [(at, to) for at in change if change[at] < 0 for to in change if change[to] > 0]
    moves = [(spot, spot, min(chips, now.get(spot, 0))) for spot, chips in was.items()] if pairs else []
    for at, to in sorted(pairs, key=lambda pair: pair[1].kind == "pot" or pair[0].number != pair[1].number):
        chips = min(-change[at], change[to])
        change[at] += chips
        change[to] -= chips
        moves.append((at, to, chips))
    return moves


def _held(frame: Frame, seat: SeatView) -> Held:
    if seat.status == "out":
        return ""
    if seat.status == "folded" or seat.last == "mucks":
        return "mucked"
    statuses = [other.status for other in frame.seats]
    contested = statuses.count("in") + statuses.count("all_in") > 1
    # A new street wipes "shows" from a frame, but hands that were tabled for a run-out stay face up.
    run_out = frame.step == "board" and statuses.count("in") < 2
    tabled = seat.last == "shows" or (contested and (run_out or frame.step == "award"))
    return "tabled" if tabled and seat.cards else "down"


def _coin(frame: Frame, seat: SeatView) -> Coin:
    if seat.status == "all_in" and not seat.stack and not frame.pot:
        return "felted"
    return "in" if seat.status == "all_in" else seat.status
