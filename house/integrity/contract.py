"""Poker44's `microsession-v1` contract, schema 4.1. These types are all that a detector is ever sent."""

import hashlib
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from engine.errors import InputError
from engine.rules.betting import Street

DECISIONS, MOST_ITEMS, MOST_BYTES, DEADLINE_S = 4, 256, 16 << 20, 180.0
VALIDATOR = "agent-poker-league"  # Where Poker44 puts the validator's hotkey.

Name = Annotated[str, Meta(min_length=1, max_length=128)]
Position = Literal["early", "late", "blinds"]
Pressure = Literal["facing_bet", "no_call"]
ActionType = Literal["fold", "check", "call", "bet", "raise", "all_in"]
Size = Literal[
    "not_applicable", "unknown", "third_pot_or_less", "half_pot", "three_quarter_pot", "pot", "overbet", "all_in"
]


class Decision(Struct, frozen=True, forbid_unknown_fields=True):
    decision_number: Annotated[int, Meta(ge=1)]
    phase: Street
    position_group: Position
    pressure: Pressure
    action_type: ActionType
    size_bucket: Size
    is_all_in: bool


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    schema_version: Literal["4.1"]
    item_id: Name
    window_id: Name
    decisions: Annotated[tuple[Decision, ...], Meta(min_length=DECISIONS, max_length=DECISIONS)]

    def __post_init__(self) -> None:
        if all(decision.phase == "preflop" for decision in self.decisions):
            raise ValueError("An item needs a decision after the flop")


class Request(Struct, forbid_unknown_fields=True):
    contract_version: Literal["microsession-v1"]
    window_id: Name
    dataset_hash: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    query_id: Annotated[str, Meta(min_length=1)]
    items: Annotated[list[Item], Meta(min_length=1, max_length=MOST_ITEMS)]

    def __post_init__(self) -> None:
        if any(item.window_id != self.window_id for item in self.items):
            raise ValueError("An item names another window")
        if len({item.item_id for item in self.items}) < len(self.items):
            raise ValueError("Two items have the same id")


class Response(Struct):
    risk_scores: list[float]
    predictions: list[bool] | None = None
    model_version: str | None = None


class Reply(Struct):
    """What came of asking one detector."""

    response: Response | None
    fault: str  # Public, so it never quotes the answer or the address.
    took_ms: int


def dataset_hash(items: Sequence[Item]) -> str:
    return hashlib.sha256(msgspec.json.encode(items, order="sorted")).hexdigest()


def request_for(window_id: str, items: list[Item]) -> Request:
    digest = dataset_hash(items)
    query_id = hashlib.sha256(f"{window_id}:microsession:{VALIDATOR}:{digest}".encode()).hexdigest()
    return Request("microsession-v1", window_id, digest, query_id, items)


def read_request(body: bytes) -> Request:
    try:
        return msgspec.json.decode(body, type=Request)
    except (ValueError, RecursionError) as error:
        raise InputError(f"Not a microsession-v1 request: {str(error)[:200]}.") from None
