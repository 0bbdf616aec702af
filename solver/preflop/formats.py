"""Which game a table solves: seats, depth, ante, and what is played for."""

from dataclasses import dataclass
from itertools import pairwise

from engine.errors import InputError
from engine.rules.structure import Setup, Stakes
from solver.icm import LADDER

BIG_BLIND = 100  # A table's chips are hundredths of a big blind.
MOST_PLAYERS = 9
LEAST_STACK, MOST_STACK, MOST_ANTE = 2, 200, 5


@dataclass(frozen=True)
class Format:
    players: int
    stack: float  # In big blinds, the same for everyone once the ante is in.
    ante: float = 0  # In big blinds, for the whole table.
    ladder: tuple[float, ...] = ()  # Prizes from first place down, or none to play for chips.
    push_fold: bool = False

    def __post_init__(self) -> None:
        if not 2 <= self.players <= MOST_PLAYERS:
            raise InputError(f"A preflop table has 2 to {MOST_PLAYERS} players, not {self.players}.")
        if not LEAST_STACK <= self.stack <= MOST_STACK:
            raise InputError(f"Stacks are from {LEAST_STACK} to {MOST_STACK} big blinds, not {self.stack:g}.")
        if not 0 <= self.ante <= MOST_ANTE:
            raise InputError(f"The table's ante is from 0 to {MOST_ANTE} big blinds, not {self.ante:g}.")
        if not all(1e12 > higher >= lower for higher, lower in pairwise((*self.ladder, 0))):
            raise InputError("A ladder lists prizes from first place down, none negative or above the one before.")
        if self.ladder and self.prizes[0] == self.prizes[-1]:
            raise InputError(f"That ladder pays all {self.players} players the same, so no chip is worth anything.")

    @property
    def prizes(self) -> tuple[float, ...]:
        return (*self.ladder, *[0] * self.players)[: self.players]

    @property
    def setup(self) -> Setup:
        stack, ante = round(self.stack * BIG_BLIND), round(self.ante * BIG_BLIND)
        stacks = [stack] * self.players
        stacks[self.players > 2] += ante  # The big blind pays it.
        return Setup(1, Stakes(BIG_BLIND // 2, BIG_BLIND, ante, True), tuple(stacks), tuple(range(self.players)))

    @property
    def name(self) -> str:
        prizes = [] if self.ladder == LADDER else [f"{prize:.12g}" for prize in self.ladder]
        parts = [f"{self.players}max", f"{self.stack:g}bb", *[f"ante{self.ante:g}"] * bool(self.ante)]
        parts += [*["pushfold"] * self.push_fold, "icm" if self.ladder else "cash", *prizes]
        return "-".join(parts).replace(".", "_")

    def __str__(self) -> str:
        prizes = "/".join(f"{prize:g}" for prize in self.ladder[: self.players])
        parts = ["heads-up" if self.players == 2 else f"{self.players} seats", f"{self.stack:g} bb"]
        parts += [*[f"{self.ante:g} bb ante"] * bool(self.ante), *["push or fold"] * self.push_fold]
        return ", ".join([*parts, f"ICM {prizes}" if self.ladder else "cash"])
