"""A tape is what was played, never how it was chosen: with its seed it expands to the ordinary events.

It is a version byte, then zlib of the hands, each ended by a zero byte. A hand is numbers, each one more than it
stands for, in LEB128: the table, the fields of Stakes, the players, then each one's entrant, seat and stack from the
button's left, then the actions. A fold is 0, a check or call 1, and a raise 1 more than its total.
"""

import zlib
from collections.abc import Iterator
from itertools import islice

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine import deck
from engine.compiled import inlined
from engine.dealer import CommittedHand, hand_id
from engine.errors import InputError
from engine.rules import kernel as rules
from engine.rules.betting import FOLD, Action
from engine.rules.structure import Setup, Stakes, Structure

TAPE_VERSION = 1
Bytes = NDArray[np.uint8]


class TapedHand(Struct, frozen=True):
    number: int
    table: int
    stakes: Stakes
    players: tuple[tuple[int, int, int], ...]  # Entrant, seat and stack, from the button's left.
    actions: tuple[int, ...]

    @property
    def seated(self) -> list[int]:
        """The entrants dealt in, by seat."""
        return [entrant for entrant, _, _ in sorted(self.players, key=lambda player: player[1])]

    def expand(self, structure: Structure, master_seed: str, seated: list[int]) -> CommittedHand:
        """Deal the hand again, to a table of these entrants. Those who were not dealt in sit with no chips."""
        stacks = {entrant: stack for entrant, _, stack in self.players}
        by_seat = tuple(stacks.get(entrant, 0) for entrant in seated)
        setup = Setup(self.number, self.stakes, by_seat, tuple(map(seated.index, stacks)))
        hand = CommittedHand(structure, setup, deck.hand_seed(master_seed, hand_id(setup)))
        for code in self.actions:
            passive = hand.dealer.betting.legal().passive
            hand.dealer.act(
                FOLD if code == rules.FOLD else passive if code == rules.CALL else Action("raise", code - 1)
            )
        return hand


class Tape:
    def __init__(self, stored: bytes) -> None:
        if stored[0] != TAPE_VERSION:
            raise InputError(f"Tape version {stored[0]} is not one this release reads.")
        self.records = zlib.decompress(stored[1:]).split(b"\0")[:-1]

    def __len__(self) -> int:
        return len(self.records)

    def __iter__(self) -> Iterator[TapedHand]:
        return map(self.hand, range(1, len(self) + 1))

    def hand(self, number: int) -> TapedHand:
        numbers = _read(self.records[number - 1])
        table, small_blind, big_blind, ante, big_blind_ante, dealt_in = islice(numbers, 6)
        players = tuple((next(numbers), next(numbers), next(numbers)) for _ in range(dealt_in))
        return TapedHand(
            number, table, Stakes(small_blind, big_blind, ante, bool(big_blind_ante)), players, (*numbers,)
        )


def pack(records: bytes) -> bytes:
    return bytes([TAPE_VERSION]) + zlib.compress(records, 1)


@inlined
def write(tape: Bytes, at: int, number: int) -> int:
    """Returns where the next number goes."""
    number += 1
    while number > 127:
        tape[at] = number & 127 | 128
        at, number = at + 1, number >> 7
    tape[at] = number
    return at + 1


def _read(record: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in record:
        number, shift = number | (byte & 127) << shift, shift + 7
        if byte < 128:
            yield number - 1
            number = shift = 0
