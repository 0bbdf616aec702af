"""What a model is told. Everything in it comes from the observation, or is the seat's own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from engine.cards import numbers
from engine.evaluator import describe, strength
from engine.log.events import Acted
from engine.memory import Habits, PastHand
from engine.observation import Observation
from engine.rules.betting import Action, Legal
from league.minds.arena.state import decision_state
from league.minds.arena.views import written
from league.minds.claims import object_schema, questions_for
from league.minds.model.client import Prompt
from league.minds.model.dialect import Form
from league.minds.model.style import PLAIN, Style

PROMPT_VERSION = "table-1"  # Change it with any change of wording: prompts move scores.
MOST_ACTIONS = 48
RULES = """\
You are playing no-limit Texas hold'em for play money. Choose one of the legal actions you are given.
Answer with one JSON object and nothing else:
{"action": ..., "amount": ..., "reason": ...}
"action" is fold, check, call or raise. A bet is a raise. "amount" is the total your raise comes to on this street, \
or null for any other action. "reason" is one or two short sentences, which the audience hears \
and your opponents do not."""


def prompt_for(observation: Observation, persona: str, style: Style = PLAIN) -> Prompt:
    properties = {
        "action": {"type": "string", "enum": list(observation.legal.actions)},
        "amount": {"type": ["integer", "null"], "description": "The total a raise comes to; otherwise null."},
        "reason": {"type": "string"},
    }
    questions = questions_for(style, observation)
    lines = [situation(observation, style), _legal_actions(observation.legal), *map(_also, questions.items())]
    messages = [
        {"role": "system", "content": f"{persona}\n\n{RULES}".strip()},
        {"role": "user", "content": "\n".join(lines)},
    ]
    return Prompt(PROMPT_VERSION, messages, Form("act", "Play your action.", object_schema(properties | questions)))


def briefed(prompt: Prompt, briefing: str) -> Prompt:
    """It goes last, since it changes with each decision and would spoil a server's prompt cache."""
    if not briefing:
        return prompt
    *earlier, last = prompt.messages
    messages = [*earlier, last | {"content": f"{last['content']}\n{briefing}"}]
    persona = f"{prompt.persona}\n{briefing}"
    return replace(prompt, version=f"{prompt.version}+briefed-1", messages=messages, persona=persona)


def situation(seen: Observation, style: Style, state: dict[str, Any] | None = None) -> str:
    if style.view != "prose":
        return written(state or decision_state(seen, style.track), style.view)
    told = style.track == "strategy" and seen.board
    held = [f"You have {describe(strength(numbers([*seen.cards, *seen.board])))}."] if told else []
    return "\n".join([*_prose(seen), *held])


def voice_prompt(observation: Observation, persona: str, action: Action) -> Prompt:
    prompt, choice = prompt_for(observation, persona), f"raise to {action.to}" if action.to else action.verb
    prompt.messages[-1]["content"] += f"\nYou have decided to {choice}. Answer with that action, and say why."
    return replace(prompt, version=f"{PROMPT_VERSION}+voice-1")


def _prose(seen: Observation) -> Iterator[str]:
    """What changes least comes first, so that a server's prompt cache keeps the most."""
    stakes = seen.setup.stakes
    if seen.recent_hands:
        yield "Earlier hands:"
        yield from map(_past_hand, seen.recent_hands)
        yield "\nHabits so far:"
        yield from (f"{_name(seat)}: {_habits(habits)}" for seat, habits in sorted(seen.habits.items()))
        yield ""
    game = "Cash game: win chips" if seen.game == "cash" else f"{seen.game.capitalize()}: finish as high as you can"
    ante = f", {'big-blind ' * stakes.big_blind_ante}ante {stakes.ante}" if stakes.ante else ""
    yield f"{game}. Hand {seen.setup.number}. Blinds {stakes.small_blind}/{stakes.big_blind}{ante}."
    for chair in seen.table:
        state = {"in": f"{chair.stack} behind", "all_in": "all in", "folded": f"folded, {chair.stack} behind"}[
            chair.status
        ]
        wager = f", {chair.wager} in on this street" if chair.wager else ""
        yield f"{_name(chair.seat)} ({chair.position}{', you' * (chair.seat == seen.seat)}): {state}{wager}"
    left_out = "(earlier actions left out) " * (len(seen.history) > MOST_ACTIONS)
    yield f"\nThis hand: {left_out}{_actions(seen.history[-MOST_ACTIONS:]) or 'no action yet'}"
    yield f"You are {_name(seen.seat)}. Your cards: {' '.join(seen.cards)}."
    yield f"Street: {seen.street}. Board: {' '.join(seen.board) or 'none yet'}. Pot: {seen.pot}."


def _also(question: tuple[str, dict[str, Any]]) -> str:
    name, schema = question
    shape = (
        f"One of: {', '.join(schema['enum'])}." if "enum" in schema else "An object with a key for each legal action."
    )
    return f'Add "{name}" to your answer. {schema["description"]} {shape}'


def _legal_actions(legal: Legal) -> str:
    choices = {
        "call": f"call {legal.to_call}",
        "raise": f"raise to between {legal.min_raise_to} and {legal.max_raise_to}",
    }
    return f"Legal actions: {'; '.join(choices.get(verb, verb) for verb in legal.actions)}."


def _name(seat: int) -> str:
    return f"P{seat + 1}"


def _actions(actions: Sequence[Acted]) -> str:
    def told(acted: Acted) -> str:
        amount = f" to {acted.to}" if acted.verb == "raise" else f" {acted.paid}" if acted.paid else ""
        return f"{_name(acted.seat)} {acted.verb}s{amount}{' all in' * acted.all_in}"

    streets = groupby(actions, lambda acted: acted.street)
    return "; ".join(f"{street}: {', '.join(map(told, played))}" for street, played in streets)


def _past_hand(hand: PastHand) -> str:
    parts = [
        _actions(hand.actions),
        hand.board and f"board {' '.join(hand.board)}",
        ", ".join(f"{_name(seat)} showed {' '.join(cards)}" for seat, cards in hand.shown.items()),
        ", ".join(f"{_name(seat)} won {net}" for seat, net in hand.net.items() if net > 0),
    ]
    return f"#{hand.number} " + ". ".join(part for part in parts if part)


def _habits(habits: Habits) -> str:
    def share(count: int, total: int) -> str:
        return f"{count / total:.0%}" if total else "n/a"

    return (
        f"{habits.hands} hands, plays {share(habits.entered, habits.hands)}, "
        f"raises preflop {share(habits.raised, habits.hands)}, "
        f"aggression {share(habits.bets, habits.bets + habits.calls + habits.folds)}, "
        f"folds to a bet {share(habits.folds, habits.faced)}"
    )
