"""A decision from a menu: in one call, or a family and then a size. Both calls share the turn's one clock."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.observation import Observation
from engine.rules.betting import Verb
from league.minds.answers import ILLEGAL, aired, fallback
from league.minds.arena import menus
from league.minds.arena.menus import Offer
from league.minds.arena.state import decision_state
from league.minds.claims import claims_in, object_schema, questions_for
from league.minds.mind import Decision, Turn
from league.minds.model.client import Prompt, ask, fields_of, trouble_with
from league.minds.model.dialect import Form
from league.minds.model.endpoint import Endpoint
from league.minds.model.prompt import briefed, situation
from league.minds.model.style import Style
from league.minds.model.trace import ModelCall

PROMPT_VERSION = "menu-1"
RULES = "You are playing no-limit Texas hold'em for play money. Answer with one JSON object that fits this schema:"
FORMS = {  # By the field that holds the choice.
    "actionId": ("play_poker_action", "Choose one of the legal actions."),
    "actionFamily": ("choose_action_family", "Choose what to do. If you bet or raise, the size is asked next."),
    "sizeId": (menus.SIZING_FORM, "You have decided to bet or raise. Choose the size."),
}
WRONG_DECISION = "it answered another decision"


class NoChoiceError(Exception):
    pass


class Asking:
    def __init__(self, endpoint: Endpoint, persona: str, style: Style, seen: Observation, turn: Turn) -> None:
        self.endpoint, self.persona, self.style, self.seen, self.turn = endpoint, persona, style, seen, turn
        self.decision_id = f"h{seen.setup.number}-a{len(seen.history) + 1}"
        self.calls: list[ModelCall] = []

    def decision(self) -> Decision:
        seen, flat = self.seen, self.style.decisions != "hierarchical"
        sized = menus.sized_offers(seen, self.style.sizes)
        menu = menus.flat_offers(seen, self.style.sizes) if flat else _families(seen, sized)
        try:
            offer, fields = self._pick("actionId" if flat else "actionFamily", menu)
            if not flat and offer.action.to and len(sized) > 1:
                offer, _ = self._pick("sizeId", sized)
        except NoChoiceError as trouble:
            return fallback(seen.legal, str(trouble), [*self.calls])
        verbs: dict[str, Verb] = {name.lower(): one.action.verb for name, one in menu.items()}
        reason = fields.get("publicreason")
        decision = Decision(
            offer.action, aired(reason if isinstance(reason, str) else ""), "clean", traces=[*self.calls]
        )
        return replace(decision, claims=claims_in(fields, seen.legal, verbs))

    def _pick(self, field: str, menu: Mapping[str, Offer]) -> tuple[Offer, dict[str, Any]]:
        self.calls += ask(self.endpoint, briefed(self._prompt(field, menu), self.turn.briefing), self.turn)
        fields = fields_of(self.calls[-1], field.lower())
        if not fields:
            raise NoChoiceError(trouble_with(self.calls[-1]))
        if fields.get("decisionid", self.decision_id) != self.decision_id:
            raise NoChoiceError(WRONG_DECISION)
        said = str(fields[field.lower()]).strip().lower().replace("-", "_")
        if not (offer := {name.lower(): one for name, one in menu.items()}.get(said)):
            raise NoChoiceError(ILLEGAL)
        return offer, fields

    def _prompt(self, field: str, menu: Mapping[str, Offer]) -> Prompt:
        name, task = FORMS[field]
        properties: dict[str, Any] = {"decisionId": {"type": "string"}, field: {"type": "string", "enum": list(menu)}}
        if field == "actionId":
            properties["publicReason"] = {"type": "string", "description": "At most 220 characters."}
        if field != "sizeId":
            properties |= questions_for(self.style, self.seen)
        schema, labels = object_schema(properties), {key: offer.description for key, offer in menu.items()}
        state = decision_state(self.seen, self.style.track, menu if field == "actionId" else {})
        table = situation(self.seen, self.style, state)
        choices = "\n".join(f"{key}: {label}" for key, label in labels.items())
        messages = [
            {"role": "system", "content": f"{self.persona}\n\n{RULES}\n{json.dumps(schema)}".strip()},
            {"role": "user", "content": f"{table}\n\ndecisionId: {self.decision_id}\n{task}\n{choices}"},
        ]
        form = Form(name, task, schema, "poker_decision" if field == "actionId" else name, {field: labels})
        as_json = self.style.view.endswith("json")
        return Prompt(PROMPT_VERSION, messages, form, json.loads(table) if as_json else table, self.persona)


def _families(seen: Observation, sized: Mapping[str, Offer]) -> dict[str, Offer]:
    offers = menus.passive_offers(seen)
    if sized:
        smallest = next(iter(sized.values()))
        offers.append(smallest._replace(description=smallest.family.capitalize()) if len(sized) > 1 else smallest)
    return {offer.family: offer for offer in offers}
