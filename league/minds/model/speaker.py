"""Ask a mind's model for something other than a move, through the table's own client."""

import time
from typing import Any, Self

from django.conf import settings

from league.minds.kinds import Entrant
from league.minds.mind import Alive, Turn
from league.minds.model import tokens
from league.minds.model.client import Prompt, ask
from league.minds.model.dialect import Form
from league.minds.model.endpoint import JEV_PROTOCOLS
from league.minds.model.mind import ModelMind
from league.minds.model.trace import ModelCall


class Speaker:
    def __init__(self, **recipe: Any) -> None:
        mind = ModelMind(**{name: recipe[name] for name in ("model", "slot", "persona", "address")})
        self.endpoint, self.persona, self.model = mind.endpoint, mind.persona, mind.endpoint.model

    @classmethod
    def writing_for(cls, entrant: Entrant) -> Self | None:
        """The entrant's model, if it has one that can write prose. Jev only picks from menus."""
        speaker = cls(**entrant.recipe) if "model" in entrant.recipe else None
        return speaker if speaker and speaker.endpoint.protocol not in JEV_PROTOCOLS else None

    def call(self, version: str, rules: str, text: str, form: Form, alive: Alive) -> ModelCall:
        """The request that holds the outcome. Raises CannotPlayError once the day's tokens are spent."""

        def thinking(_draft: str) -> None:
            alive()

        tokens.check_cap()
        alive()
        messages = [
            {"role": "system", "content": f"{self.persona}\n\n{rules}".strip()},
            {"role": "user", "content": text},
        ]
        turn = Turn(0, "", time.monotonic() + settings.LEAGUE_CLOCK_S + settings.LEAGUE_BANK_S, thinking)
        return ask(self.endpoint, Prompt(version, messages, form), turn)[-1]
