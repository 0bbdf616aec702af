"""What an answer says besides its action: what the mind thinks it holds, its read, and its frequencies."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from engine.evaluator import CATEGORIES
from engine.observation import Observation
from engine.rules.betting import Legal, Verb
from league.minds.model.style import Style

OTHER_NAMES = {"one pair": "pair", "two pairs": "two pair", "trips": "three of a kind", "set": "three of a kind"}
OTHER_NAMES |= {"quads": "four of a kind", "royal flush": "straight flush", "3 of a kind": "three of a kind"}
QUESTIONS = {
    "holding": "The category of your own best five cards now, the board included.",
    "read": "The category that your opponent most likely has now, the board included.",
    "probabilities": "How often you would take each action in this spot, from 0 to 1.",
}


class Claims(Struct, frozen=True):
    holding: str | None = None
    read: str | None = None
    probabilities: dict[Verb, float] = field(default_factory=dict)  # They sum to 1.


def questions_for(style: Style, seen: Observation) -> dict[str, Any]:
    """Properties to add to the schema of an answer."""
    asked: dict[str, Any] = {}
    if style.quiz and seen.board:
        asked |= {name: {"type": "string", "enum": list(CATEGORIES)} for name in ("holding", "read")}
    if style.probabilities:
        asked["probabilities"] = object_schema({verb: {"type": "number"} for verb in seen.legal.actions})
    return {name: schema | {"description": QUESTIONS[name]} for name, schema in asked.items()}


def object_schema(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def claims_in(fields: Mapping[str, Any], legal: Legal, verbs: Mapping[str, Verb] = {}) -> Claims:
    """`verbs` says what a menu's own keys stand for."""
    given, chances = fields.get("probabilities"), dict[Verb, float]()
    known: dict[str, Verb] = {"fold": legal.default.verb, "check": "check", "call": legal.passive.verb}
    known |= {"bet": "raise", "raise": "raise", "all_in": "raise", **verbs}
    for key, chance in given.items() if isinstance(given, dict) else ():
        if (verb := known.get(key.strip().lower())) and type(chance) in (int, float) and 0 < chance <= 100:
            chances[verb] = chances.get(verb, 0) + chance
    whole = sum(chances.values())
    probabilities = {verb: round(chance / whole, 4) for verb, chance in chances.items()}
    return Claims(_category(fields.get("holding")), _category(fields.get("read")), probabilities)


def _category(said: Any) -> str | None:
    if not isinstance(said, str):
        return None
    name = " ".join(re.sub("[_-]", " ", said[:40]).lower().split()).removeprefix("a ")
    return OTHER_NAMES.get(name, name if name in CATEGORIES else "something else")
