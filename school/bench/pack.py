"""The pack file: whole hands, each by its seed and actions, and the decisions in them that have been solved."""

import gzip
import hashlib
import re
import zlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

import msgspec
from django.conf import settings
from msgspec import Struct

from engine.dealer import CommittedHand
from engine.documents import read_json
from engine.errors import InputError, naming
from engine.evaluator import category_of
from engine.log.events import Verdict
from engine.memory import Memory
from engine.observation import Observation, observe
from engine.rules.betting import BOARD_SIZES, Action
from engine.rules.structure import Setup, Structure

SHIPPED = "league-1"
WHOLE_PACK, MOST_MB = 550, 50
SUFFIX = ".json.gz"
POT_TYPES = ("unraised", "single-raised", "three-bet", "four-bet")


class Deal(Struct, frozen=True):
    setup: Setup
    seed: str
    actions: tuple[Action, ...]

    def played_to(self, number: int) -> CommittedHand:
        structure = Structure("cash", self.setup.stacks[0], (self.setup.stakes,))
        return CommittedHand(structure, self.setup, self.seed, self.actions[:number])


class Solved(Struct, frozen=True):
    hand: int  # The hand's number, which its spots share.
    number: int  # Which of its actions, from 0.
    verdict: Verdict
    likeliest: str | None = None  # After the flop: the category that the rival's solved range holds most often.


class PackFile(Struct, frozen=True):
    version: Literal[1]
    name: str
    deals: tuple[Deal, ...]
    spots: tuple[Solved, ...]  # In an order that keeps the strata level in any prefix.


@dataclass(frozen=True)
class Spot:
    hand: int
    observation: Observation
    verdict: Verdict
    holding: str | None  # The categories are None before the flop.
    rival_holding: str | None
    likeliest: str | None

    @classmethod
    def of(cls, deal: Deal, solved: Solved) -> "Spot":
        hand = deal.played_to(solved.number)
        dealer, holdings = hand.dealer, dict[bool, str]()
        if board := dealer.board[: BOARD_SIZES[dealer.betting.street]]:
            for player in dealer.betting.in_hand:
                holdings[player == dealer.betting.actor] = category_of([*dealer.holes[player], *board])
        observation = observe("cash", hand.events, Memory())
        return cls(solved.hand, observation, solved.verdict, holdings.get(True), holdings.get(False), solved.likeliest)

    @property
    def big_blind(self) -> int:
        return self.observation.setup.stakes.big_blind

    @property
    def best(self) -> Action:
        return max(self.verdict.lines, key=lambda line: line.ev).action

    @cached_property
    def strata(self) -> dict[str, str]:
        seen = self.observation
        raises = sum(acted.verb == "raise" for acted in seen.history if acted.street == "preflop")
        return {
            "street": seen.street,
            "position": seen.setup.positions[seen.seat],
            "pot": POT_TYPES[min(raises, 3)],
            "depth": f"{seen.setup.stacks[seen.seat] // self.big_blind} bb",
            "facing": "a bet" if seen.legal.to_call else "no bet",
        }


@dataclass(frozen=True)
class Pack:
    file: PackFile
    hash: str

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def private(self) -> bool:
        return self.name != SHIPPED

    @cached_property
    def spots(self) -> list[Spot]:
        deals = {deal.setup.number: deal for deal in self.file.deals}
        try:
            return [Spot.of(deals[solved.hand], solved) for solved in self.file.spots]
        except (LookupError, ValueError, OverflowError):
            raise InputError(f"The pack {self.name} is damaged: a spot does not follow from its hand.") from None


def path_of(name: str) -> Path:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", name):
        raise InputError(f"{name!r} cannot name a pack. Use up to 40 lower-case letters, digits and dashes.")
    return (Path(__file__).parent if name == SHIPPED else settings.LEAGUE_HOME) / "packs" / f"{name}{SUFFIX}"


def private_names() -> list[str]:
    """Newest first."""
    paths = sorted((settings.LEAGUE_HOME / "packs").glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
    return [path.name.removesuffix(SUFFIX) for path in paths]


def open_pack(name: str = SHIPPED) -> Pack:
    path = path_of(name)
    if not path.exists():
        raise InputError(f"There is no pack called {name}. There is {', '.join([SHIPPED, *private_names()])}.")
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _read(path: Path, _changed_at: int) -> Pack:
    try:
        with gzip.open(path) as packed:
            text = packed.read((MOST_MB << 20) + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: Not a pack: {error}.") from None
    if len(text) > MOST_MB << 20:
        raise InputError(f"{path} unpacks to more than the limit of {MOST_MB} MB.")
    with naming(path):
        file = read_json(text, PackFile, "a pack")
    # A copied file goes by its own name, so that no private pack can pass as the shipped one.
    return Pack(msgspec.structs.replace(file, name=path.name.removesuffix(SUFFIX)), hashlib.sha256(text).hexdigest())


def write_pack(file: PackFile, path: Path) -> None:
    draft = path.with_suffix(".draft")
    draft.write_bytes(gzip.compress(msgspec.json.encode(file), mtime=0))
    draft.replace(path)
