"""A Room's terms, fixed when it is created."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from engine.log.events import SeedReveal
from engine.rules.betting import MAX_CHIPS
from engine.rules.structure import Stakes, Structure
from league.rooms.moves import Amount

Mode = Literal["simulation", "deterministic"]
Players = Annotated[int, Meta(ge=2, le=9)]
NO_NUL = r"^[^\x00]*$"  # PostgreSQL cannot store one.


class RoomConfig(Struct, forbid_unknown_fields=True):
    """`deterministic` deals from the host's `seed`, and `simulation` from a secret one."""

    max_seats: Players
    min_players: Players
    starting_stack: Amount
    small_blind: Amount
    big_blind: Annotated[int, Meta(ge=2, le=MAX_CHIPS)]
    mode: Mode | UnsetType = UNSET
    seed: Annotated[str, Meta(min_length=1, max_length=4096, pattern=NO_NUL)] | UnsetType = UNSET
    name: Annotated[str, Meta(min_length=1, max_length=80)] | UnsetType = UNSET
    ante: Annotated[int, Meta(ge=0, le=MAX_CHIPS)] = 0
    max_hands: Amount | None = None
    auto_start: bool = False
    auto_start_min_players: Players | UnsetType = UNSET
    visibility: Literal["unlisted", "public"] = "unlisted"
    seed_reveal_policy: SeedReveal = "on_close"

    def faults(self) -> list[str]:
        """The rules between fields that these terms break."""
        starts_at, seeded = self.auto_start_min_players, self.seed is not UNSET
        rules = {
            "mode is required, beside config or inside it": self.mode is not UNSET,
            "min_players may not exceed max_seats": self.min_players <= self.max_seats,
            "big_blind must exceed small_blind": self.big_blind > self.small_blind,
            f"starting_stack times max_seats may not exceed {MAX_CHIPS}": (
                self.starting_stack * self.max_seats <= MAX_CHIPS
            ),
            "auto_start_min_players is required with auto_start, and forbidden without it": (
                self.auto_start == (starts_at is not UNSET)
            ),
            "auto_start_min_players must be from min_players to max_seats": (
                starts_at is UNSET or self.min_players <= starts_at <= self.max_seats
            ),
            "seed is required in deterministic mode": seeded or self.mode != "deterministic",
            "seed is forbidden in simulation mode": not seeded or self.mode != "simulation",
        }
        return [rule for rule, holds in rules.items() if not holds]

    @property
    def structure(self) -> Structure:
        stakes = Stakes(self.small_blind, self.big_blind, self.ante)
        return Structure("cash", self.starting_stack, (stakes,), hand_limit=self.max_hands, freezeout=True)
