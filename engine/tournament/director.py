"""A tournament as a state machine. It deals no cards: its seed and each round's stacks decide all that it does.

A round is `deal`, a hand at every table by whatever means, `report` for each, and `close_round`. The compiled loop in
engine/tapes does the first three itself, on the director's arrays.
"""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from engine import deck
from engine.compiled import Ints
from engine.errors import InputError
from engine.rules.kernel import MAX_PLAYERS, NOBODY
from engine.rules.seating import blind_players
from engine.rules.structure import Setup, Stakes, deal_order
from engine.tournament.format import Format

COUNTS = ("rounds", "hands", "draws", "called_level", "over", "places", "re_entries")
ARRAYS = ("seats", "buttons", "stacks", "started_with")


class Deal(NamedTuple):
    entrants: list[int]  # By seat, with NOBODY in an empty one.
    setup: Setup  # Hands are numbered through the whole event.


class Director:
    """Entrants are numbered from 0."""

    seats: Ints  # [table, seat]: an entrant, or NOBODY.
    buttons: Ints  # [table]: the seats of its last button and its last big blind.

    def __init__(self, format: Format, entrants: int, seed: str) -> None:
        if entrants < 2 or not 3 <= format.seats <= MAX_PLAYERS:
            # Two seats a table would leave the odd player of a field with nobody to play.
            raise InputError(f"An event needs two entrants or more, at tables of 3 to {MAX_PLAYERS} seats.")
        self.format, self.seed = format, seed
        self.rounds = self.hands = self.draws = 0
        self.called_level = 0  # By a table clock. Without one, the rounds count the levels.
        self.stacks = np.full(entrants, format.stack, dtype=np.int64)
        self.started_with = self.stacks.copy()  # Each entrant's stack before its latest hand.
        self.places = [0] * entrants  # 0 while playing.
        self.re_entries = [0] * entrants
        self.playing = set(range(entrants))
        self.over = False
        self._draw_afresh()

    def save(self) -> dict[str, Any]:
        """Where it stands between two rounds, fit for JSON."""
        return {name: getattr(self, name) for name in COUNTS} | {name: getattr(self, name).tolist() for name in ARRAYS}

    def restore(self, saved: dict[str, Any]) -> None:
        vars(self).update({name: copy(saved[name]) for name in COUNTS})
        vars(self).update({name: np.array(saved[name], dtype=np.int64) for name in ARRAYS})
        self.playing = {entrant for entrant, place in enumerate(self.places) if not place}

    @property
    def level(self) -> int:
        return self.level_of(self.rounds + 1)

    def level_of(self, round: int) -> int:
        return min(self.called_level or (round - 1) // self.format.rounds_per_level + 1, len(self.format.levels))

    @property
    def stakes(self) -> Stakes:
        return self.format.levels[self.level - 1]

    @property
    def rounds_left_in_level(self) -> int:
        left = self.format.rounds_per_level - self.rounds % self.format.rounds_per_level
        return min(left, self.format.round_limit - self.rounds) if self.format.round_limit else left

    @property
    def busted(self) -> list[int]:
        """Who lost their last chip in the round that is about to close."""
        if np.count_nonzero(self.stacks) == len(self.playing):
            return []
        return sorted(self.playing.difference(np.flatnonzero(self.stacks).tolist()))

    @property
    def may_re_enter(self) -> list[int]:
        return self.busted if self.rounds <= self.format.re_entry_rounds else []

    def deal(self) -> list[Deal]:
        """Move every button, and say how each table's hand starts."""
        deals = []
        for table, entrants in enumerate(self.seats.tolist()):
            stacks, order = self._by_seat(entrants), self._next_order(table, entrants)
            self.buttons[table] = order[-1], order[blind_players(len(order))[1]]
            deals.append(Deal(entrants, Setup(self.hands + table + 1, self.stakes, stacks, order)))
        self.count(rounds=1)
        return deals

    def report(self, deal: Deal, stacks: Sequence[int]) -> None:
        """Take the stacks, by seat, that a hand ended with."""
        self.report_in_order(deal, [stacks[seat] for seat in deal.setup.order])

    def report_in_order(self, deal: Deal, stacks: Sequence[int]) -> None:
        """The same, from the button's left."""
        for seat, stack in zip(deal.setup.order, stacks, strict=True):
            self.started_with[deal.entrants[seat]] = deal.setup.stacks[seat]
            self.stacks[deal.entrants[seat]] = stack

    def count(self, rounds: int) -> None:
        self.rounds += rounds
        self.hands += rounds * len(self.seats)

    def close_round(self, re_entering: Collection[int] = ()) -> None:
        """Place those who busted, seat those who enter again, and break and balance tables."""
        if re_entering and not set(re_entering) <= set(self.may_re_enter):
            raise InputError("Only a player who has just busted may re-enter, and only while re-entry is open.")
        if busted := self.busted:
            for entrant in busted:
                self.seats[self.seats == entrant] = NOBODY
            for entrant in set(re_entering):
                self.stacks[entrant] = self.format.stack
                self.re_entries[entrant] += 1
            self._place({entrant: self.started_with[entrant] for entrant in busted if entrant not in re_entering})
        if len(self.playing) <= self.format.survivors or self.rounds == self.format.round_limit:
            self._place({entrant: self.stacks[entrant] for entrant in self.playing})
            self.over = True
        elif busted and (re_entering or len(self.seats) > 1):
            self._reseat(set(re_entering))

    def _place(self, stacks: dict[int, int]) -> None:
        """These leave together. The larger stack places higher, and ties share a place."""
        self.playing.difference_update(stacks)
        for entrant, stack in stacks.items():
            self.places[entrant] = len(self.playing) + 1 + int(sum(other > stack for other in stacks.values()))

    def _reseat(self, standing: set[int]) -> None:
        tables = ceil(len(self.playing) / self.format.seats)
        if tables == 1 < len(self.seats):
            self._draw_afresh()  # The final table.
            return
        # Tables break from the highest number down, and their players draw for the open seats.
        standing |= set(self.seats[tables:].ravel().tolist()) - {NOBODY}
        self.seats, self.buttons = self.seats[:tables], self.buttons[:tables]
        sizes = (self.seats != NOBODY).sum(axis=1)
        for entrant in self._drawn(standing):
            table = int(sizes.argmin())
            self.seats[table, self._drawn(self._open_seats(table))[0]] = entrant
            sizes[table] += 1
        while sizes.max() - sizes.min() > 1:
            full, short = int(sizes.argmax()), int(sizes.argmin())
            self._move(full, short)
            sizes[full], sizes[short] = sizes[full] - 1, sizes[short] + 1

    def _move(self, full: int, short: int) -> None:
        """The player due the big blind moves, to the open seat that the big blind reaches soonest."""
        order = self._next_order(full, self.seats[full].tolist())
        vacated = order[blind_players(len(order))[1]]
        mover = int(self.seats[full, vacated])

        def hands_until_big_blind(seat: int) -> int:
            entrants = self.seats[short].tolist()
            entrants[seat] = mover
            order = self._next_order(short, entrants)
            return (order.index(seat) - blind_players(len(order))[1]) % len(order)

        seat = min(self._open_seats(short), key=hands_until_big_blind)
        self.seats[short, seat], self.seats[full, vacated] = mover, NOBODY
        order = self._next_order(short, self.seats[short].tolist())
        if len(order) > 2 and order[0] == seat:
            # Nobody comes in on the small blind. The player due it moves down a chair, and the mover takes theirs.
            self.seats[short, [seat, order[1]]] = self.seats[short, [order[1], seat]]

    def _draw_afresh(self) -> None:
        tables, seats = ceil(len(self.playing) / self.format.seats), min(self.format.seats, len(self.playing))
        drawn = self._drawn(self.playing) + [NOBODY] * (tables * seats - len(self.playing))
        self.seats = np.array(drawn, dtype=np.int64).reshape(seats, tables).T.copy()
        self.buttons = np.array([(seats - 2, seats - 1)] * tables, dtype=np.int64)  # The deal starts at seat 0.

    def _drawn(self, lots: Iterable[int]) -> list[int]:
        self.draws += 1
        return sorted(lots, key=lambda lot: deck.derive(self.seed, f"draw:{self.draws}:{lot}"))

    def _open_seats(self, table: int) -> list[int]:
        return [seat for seat, entrant in enumerate(self.seats[table].tolist()) if entrant == NOBODY]

    def _by_seat(self, entrants: list[int]) -> tuple[int, ...]:
        return tuple(0 if entrant == NOBODY else int(self.stacks[entrant]) for entrant in entrants)

    def _next_order(self, table: int, entrants: list[int]) -> tuple[int, ...]:
        return deal_order(self._by_seat(entrants), *self.buttons[table].tolist())
