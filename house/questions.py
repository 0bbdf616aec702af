"""A question for a mind away from the poker table: at the desk, or in the pit."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from django.utils.module_loading import import_string

from league.minds.kinds import Entrant

How = Literal["clean", "salvaged", "fallback", "rules"]


class Question(NamedTuple):
    version: str  # Of the wording. Prompts move answers.
    text: str
    actions: dict[str, range | None]  # Each with the amounts that it may carry, if it needs one.


class Reply(NamedTuple):
    action: str  # Empty where the model gave no usable answer,
    amount: int = 0
    reason: str = ""  # and then this is why.
    how: How = "rules"


class Speaker(Protocol):
    model: str

    def answer(self, question: Question, alive: Callable[[], None]) -> Reply:
        """Calls `alive` all the while that it thinks. Raises CannotPlayError once the day's tokens are spent."""


def speaker_for(entrant: Entrant) -> Speaker | None:
    """The entrant's model, if it has one. Imported late, so that a House of charts never loads a model client."""
    if "model" not in entrant.recipe:
        return None
    speaker: Speaker = import_string("house.speaker.ModelSpeaker")(**entrant.recipe)
    return speaker
