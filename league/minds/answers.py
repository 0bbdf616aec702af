"""Turn what a mind said into what the table plays, and keep a note of any difference."""

from typing import NamedTuple

from engine.log.events import Event, How
from engine.rules.betting import Action, Legal
from league.minds.mind import Decision, printable
from league.minds.replies import Answer

THOUGHT_CHARACTERS = 400
UNREADABLE, ILLEGAL = "its reply held no readable action", "it chose an action that was not open"


class Reading(NamedTuple):
    action: Action
    how: How
    reason: str = ""
    note: str = ""
    objection: str = ""  # Why the answer could not be played as given, for asking again.


def interpret(answer: Answer | None, legal: Legal) -> Reading:
    if answer is None:
        return Reading(legal.default, "fallback", note=UNREADABLE)

    def playing(action: Action, note: str = "", objection: str = "") -> Reading:
        return Reading(action, answer.how, answer.reason, note, objection)

    least, most = legal.min_raise_to, legal.max_raise_to
    if answer.verb in ("fold", "check", "call"):
        if answer.verb in legal.actions:
            return playing(legal.passive if answer.verb == "call" else legal.default)
        if not legal.to_call:
            return playing(legal.passive, f"said {answer.verb} with nothing to call, so checks")
        return Reading(
            legal.default, "fallback", answer.reason, ILLEGAL, f"You cannot check: it is {legal.to_call} to call."
        )
    if answer.verb == "all_in":
        return playing(Action("raise", most)) if most else playing(legal.passive, "said all in, with no raise open")
    if answer.verb != "raise":
        return Reading(legal.default, "fallback", answer.reason, ILLEGAL, "That is not one of the actions.")
    instead = f"so {legal.passive.verb}s"
    if answer.amount == 0:
        return playing(legal.passive, f"raised by nothing, {instead}")
    if not least or not most:
        return playing(legal.passive, f"wanted to raise with no raise open, {instead}", "You cannot raise here.")
    if answer.amount is None or answer.amount < least:
        said = "gave a raise no amount" if answer.amount is None else f"raised to {answer.amount}, below the minimum"
        return playing(legal.passive, f"{said}, {instead}", f"A raise needs a total amount from {least} to {most}.")
    return playing(
        Action("raise", min(answer.amount, most)), "raised more than its stack, so is all in" * (answer.amount > most)
    )


def aired(reason: str) -> str:
    thought = " ".join(printable(reason).split())
    return thought[: THOUGHT_CHARACTERS - 1] + "…" if len(thought) > THOUGHT_CHARACTERS else thought


def decision_from(reading: Reading, traces: list[Event] | None = None) -> Decision:
    trouble = reading.note if reading.how == "fallback" else ""
    return Decision(reading.action, aired(reading.reason), reading.how, reading.note, trouble, traces or [])


def fallback(legal: Legal, trouble: str, traces: list[Event] | None = None) -> Decision:
    return decision_from(Reading(legal.default, "fallback", note=trouble), traces)
