"""The registry of prompt parts. Only a table's turn reads it, so the Bench, the gate and the Exam never see a part."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from engine.grades import MIXED, Mix
from engine.log.briefed import Briefed
from engine.observation import Observation
from engine.rules.betting import Verb
from league.minds.mind import Decision, Mind, Turn


class Part(NamedTuple):
    text: str
    notes: int = 0
    seal: str = ""
    mix: Mix | None = None  # The range that the action is then graded against.


# Each is given a pro's key, its observation, and the time that its game opened. It must use nothing newer.
PARTS: dict[str, Callable[[str, Observation, datetime], Part | None]] = {}


class BriefedMind(Mind):
    """A pro's model at a table: it is handed its parts, and each decision records them with the persona's version."""

    def __init__(self, mind: Mind, character: dict[str, Any], opened_at: datetime, decides: bool) -> None:
        self.mind, self.pro, self.version = mind, character["pro"], character["version"]
        self.opened_at, self.sources = (
            opened_at,
            list(PARTS.values()) if decides and not character.get("unaided") else [],
        )

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        parts = [part for source in self.sources if (part := source(self.pro, observation, self.opened_at))]
        decision = self.mind.decide(observation, replace(turn, briefing="\n".join(part.text for part in parts)))
        briefed = Briefed(turn.seat, self.version, sum(part.notes for part in parts), **_graded(decision, parts))
        return replace(decision, traces=[*decision.traces, briefed])


def by_verb(mix: Mix) -> dict[Verb, float]:
    shares: dict[Verb, float] = {}
    for action, share in mix.items():
        shares[action.verb] = shares.get(action.verb, 0) + share
    return shares


def _graded(decision: Decision, parts: list[Part]) -> dict[str, Any]:
    book = next((part for part in parts if part.mix), None)
    if not book or decision.how == "fallback":  # A fallback overrules nothing.
        return {"seal": book.seal if book else ""}
    shares = by_verb(book.mix or {})
    share, line = round(shares.get(decision.action.verb, 0), 3), max(shares, key=shares.__getitem__)
    return {"seal": book.seal, "own_line": line, "own_share": share, "overruled": share < MIXED}
