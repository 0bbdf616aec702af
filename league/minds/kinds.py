"""The registry of kinds of mind. Packages above add theirs to KINDS."""

from dataclasses import dataclass
from typing import Any

from django.utils.module_loading import import_string

from engine.log.events import Player
from league.minds.mind import Mind
from league.minds.outage import PatientMind

PATIENT = "patient"  # In a recipe: an outage pauses the game, where it would otherwise cost the seat its hand.
CHARACTER = "character"  # In a recipe: the pro whose persona it holds, and that persona's version.


@dataclass(frozen=True)
class Kind:
    path: str  # Imported on first use, so that a chart game never loads a model client.
    instant: bool = False
    clocked: bool = True
    spends: bool = False  # It costs somebody money, so its games never restart unasked.
    outside: bool = False  # The house does not run it, so it could be watching the broadcast.
    calls_in: bool = False  # It is never asked: its owner sends each action, and the mind plays only when time is up.

    def build(self, recipe: dict[str, Any]) -> Mind:
        mind: Mind = import_string(self.path)(**arguments(recipe))
        return PatientMind(mind) if recipe.get(PATIENT) else mind


@dataclass(frozen=True)
class Entrant:
    """A mind about to be seated: how it appears, and the arguments that build it."""

    player: Player
    recipe: dict[str, Any]
    sealed: bool = False  # It plays a chart that its cards would give away.
    owner_id: int | None = None  # The account that acts for it.


def arguments(recipe: dict[str, Any]) -> dict[str, Any]:
    return {name: given for name, given in recipe.items() if name not in (PATIENT, CHARACTER)}


KINDS = {
    "chart": Kind("league.minds.chart.ChartMind", instant=True, clocked=False),
    "book": Kind("league.minds.solving.BookMind", clocked=False),
    "engine": Kind("league.minds.solving.EngineMind", clocked=False),
    "voiced": Kind("league.minds.model.voice.VoicedEngine", spends=True),
    "model": Kind("league.minds.model.mind.ModelMind", spends=True),
    "agent": Kind("league.minds.agent.AgentMind", spends=True, outside=True),
}
