"""The kernel as Python sees it: one hand's betting, a step at a time, with reasons for what it refuses."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from msgspec import Struct

from engine.errors import InputError
from engine.rules import kernel

Verb = Literal["fold", "check", "call", "raise"]
Street = Literal["preflop", "flop", "turn", "river"]
STREETS: tuple[Street, ...] = ("preflop", "flop", "turn", "river")
BOARD_SIZES = (0, 3, 4, 5)
MOVES = {"fold": kernel.FOLD, "check": kernel.CALL, "call": kernel.CALL, "raise": kernel.RAISE}
MAX_CHIPS = 2**53 - 1  # The most that a browser counts exactly.


class IllegalActionError(InputError):
    pass


class Action(Struct, frozen=True):
    verb: Verb
    to: int = 0  # A raise's total for the street. A bet is a raise from nothing.


FOLD, CHECK, CALL = Action("fold"), Action("check"), Action("call")


class Legal(Struct, frozen=True):
    actions: tuple[Verb, ...]
    to_call: int
    min_raise_to: int | None = None
    max_raise_to: int | None = None

    @property
    def default(self) -> Action:
        """What garbage or silence plays."""
        return FOLD if self.to_call else CHECK

    @property
    def passive(self) -> Action:
        return CALL if self.to_call else CHECK

    def refusal(self, action: Action) -> str | None:
        """Why this action may not be played, if it may not."""
        if action.verb not in self.actions:
            return f"{action.verb} is not open here; the legal actions are {', '.join(self.actions)}"
        if action.verb == "raise" and not (self.min_raise_to or 0) <= action.to <= (self.max_raise_to or 0):
            return f"a raise to {action.to} is outside {self.min_raise_to} to {self.max_raise_to}"
        return None


class Betting:
    """Players are numbered from the button's left. Heads-up, player 0 is the big blind."""

    def __init__(
        self, stacks: Sequence[int], antes: Sequence[int], blinds: Sequence[int], big_blind: int, dead_antes: bool
    ) -> None:
        if not 2 <= len(stacks) <= kernel.MAX_PLAYERS:
            raise InputError(f"A hand needs 2 to {kernel.MAX_PLAYERS} players, not {len(stacks)}.")
        if not len(stacks) == len(antes) == len(blinds):
            raise InputError("Stacks, antes and blinds need one entry for each player.")
        if min(*stacks, big_blind) <= 0 or min(*antes, *blinds) < 0:
            raise InputError("Stacks and the big blind must be positive, and no ante or blind negative.")
        if max(*stacks, *antes, *blinds, big_blind) > MAX_CHIPS:
            raise InputError(f"An amount is above the limit of {MAX_CHIPS:,} chips.")
        self.players = len(stacks)
        self.state = np.empty(kernel.SIZE, dtype=np.int64)
        chips = np.array([stacks, antes, blinds], dtype=np.int64)
        kernel.open_hand(self.state, chips[0], chips[1], chips[2], big_blind, dead_antes)

    @property
    def actor(self) -> int | None:
        actor = int(self.state[kernel.ACTOR])
        return None if actor == kernel.NOBODY else actor

    @property
    def street(self) -> int:
        return int(self.state[kernel.STREET])

    @property
    def bet(self) -> int:
        return int(self.state[kernel.BET])

    @property
    def pot(self) -> int:
        return kernel.pot(self.state)

    @property
    def stacks(self) -> list[int]:
        return self._each(kernel.STACK)

    @property
    def wagers(self) -> list[int]:
        return self._each(kernel.WAGER)

    @property
    def in_hand(self) -> list[int]:
        return [player for player, folded in enumerate(self._each(kernel.FOLDED)) if not folded]

    @property
    def finished(self) -> bool:
        """No card and no action is left to come."""
        return self.actor is None and (self.street == kernel.RIVER or len(self.in_hand) == 1)

    def legal(self) -> Legal:
        actor = self.actor
        if actor is None:
            raise IllegalActionError("nobody is due to act")
        to_call = kernel.to_call(self.state, actor)
        least, most = kernel.raise_bounds(self.state, actor)
        verbs: tuple[Verb, ...] = ("fold", "call") if to_call else ("check",)
        return Legal((*verbs, "raise"), to_call, least, most) if most else Legal(verbs, to_call)

    def act(self, action: Action) -> None:
        if refusal := self.legal().refusal(action):
            raise IllegalActionError(refusal)
        kernel.act(self.state, MOVES[action.verb], action.to)

    def close_round(self) -> tuple[int, int]:
        return kernel.close_round(self.state)

    def open_round(self) -> None:
        kernel.open_round(self.state)

    def pots(self) -> list[int]:
        """The main pot, then each side pot."""
        sizes = []
        stake, size = kernel.next_pot(self.state, kernel.NOBODY)
        while stake != kernel.NOBODY:
            sizes.append(size)
            stake, size = kernel.next_pot(self.state, stake)
        return sizes

    def showdown_order(self) -> list[int]:
        """The round's last aggressor shows first, or else the first player left of the button."""
        first = max(0, int(self.state[kernel.AGGRESSOR]))
        return sorted(self.in_hand, key=lambda player: (player - first) % self.players)

    def settle(self, strengths: Sequence[int]) -> list[list[int]]:
        """Pay the pots, and return each player's share of each."""
        shares = np.empty((self.players, self.players), dtype=np.int64)
        pots = kernel.settle(self.state, np.array(strengths, dtype=np.int64), shares)
        paid: list[list[int]] = shares[:pots].tolist()
        return paid

    def _each(self, field: int) -> list[int]:
        values: list[int] = self.state[field : field + self.players].tolist()
        return values
