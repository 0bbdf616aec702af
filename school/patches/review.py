"""A pro looks back over its own game, and proposes one change to its persona."""

from collections.abc import Collection
from heapq import nlargest
from typing import Any, NamedTuple

import msgspec

from league.games.models import Game
from league.minds.cast import MOST_PERSONA_CHARACTERS, cast
from league.minds.claims import object_schema
from league.minds.mind import Alive
from league.minds.model.client import fields_of
from league.minds.model.dialect import Form
from league.minds.model.speaker import Speaker
from league.minds.outage import OutageError
from league.personas import versions
from school.facts.gate import Facts
from school.facts.writing import MOST_CHARACTERS, TRIES, one_paragraph
from school.papers.syllabus import syllabus
from school.patches.diff import sentences, told
from school.patches.models import PatchNote, State
from school.played import played_in

VERSION, SHOWN, MOST_CITED, MOST_ADDED = "review-1", 6, 5, 300
RULES = f"""\
Your game of no-limit hold'em is over. Review your own play, in character, and propose one change to your persona that \
would make you play better. Answer with one JSON object and nothing else:
{{"review": ..., "hands": [...], "replace": ..., "sentence": ...}}
"review" is two or three sentences, using no number, card or name that is not in the facts. "hands" lists the numbers \
of 1 to {MOST_CITED} of your hands that show the need. "sentence" is one new sentence for your persona, addressed to \
you, of up to {MOST_ADDED} characters. "replace" is the number of the sentence that it replaces, or 0 to add it."""
FIELDS = {
    "review": {"type": "string"},
    "hands": {"type": "array", "items": {"type": "integer"}},
    "replace": {"type": "integer"},
    "sentence": {"type": "string"},
}
FORM = Form("propose", "Propose your patch note.", object_schema(FIELDS))


class Proposal(NamedTuple):
    hands: list[int]
    removed: str
    added: str
    text: str


class UnusableError(Exception):
    """The message says why, and holds none of the model's words."""


def propose(pro: str, game: Game, speaker: Speaker, alive: Alive) -> PatchNote | None:
    """None if it made no decision of its own to review. An outage raises CannotPlayError, and leaves no note."""
    own = [one for one in played_in(game, pro) if syllabus().may_teach(one.seen)]
    if not own:
        return None
    member = cast()[pro]
    base = versions.current(pro, member.persona)
    shown = sorted(nlargest(SHOWN, own, key=lambda one: (one.loss_bb, one.seen.pot)), key=lambda one: one.hand)
    facts = Facts([f"You are {member.name}.", *map(told, shown)], (other.name for other in cast().values()))
    listed = "\n".join(f"{number}. {sentence}" for number, sentence in enumerate(sentences(base.text), 1))
    asked, calls = f"Your persona:\n{listed}\n\nThe facts, on your costliest decisions:\n{facts}", []
    note: dict[str, Any] = {}
    for _ in range(TRIES):
        again = f"\n\nYour last answer was refused: {note['trouble']}." if note else ""
        calls.append(speaker.call(VERSION, RULES, asked + again, FORM, alive))
        if calls[-1].failure not in (None, "timeout", "context", "moderation"):
            raise OutageError(calls)
        fields = fields_of(calls[-1], "sentence")
        try:
            proposal = _read(fields, base.text, {one.hand for one in own})
        except UnusableError as trouble:
            if note.get("state") != State.PROPOSED:  # A sound first proposal stands, without its review.
                note = {"state": State.VOID, "trouble": str(trouble)}
            continue
        note = {"state": State.PROPOSED, **proposal._asdict()}
        if len(review := one_paragraph(fields.get("review"))) <= MOST_CHARACTERS and not facts.objections(review):
            note["review"] = review
            break
        note["trouble"] = "its review ran too long, or named a number, card or name that is not in the facts"
    note |= {"name": member.name, "base": base, "model": speaker.model}
    note["calls_json"] = msgspec.json.encode(calls).decode()
    return PatchNote.objects.get_or_create(note, game=game, pro=pro)[0]


def _read(fields: dict[str, Any], persona: str, own_hands: Collection[int]) -> Proposal:
    added, cited, place = one_paragraph(fields.get("sentence")), fields.get("hands"), fields.get("replace") or 0
    old = sentences(persona)
    if not 0 < len(added) <= MOST_ADDED:
        raise UnusableError(f"it gave no sentence of up to {MOST_ADDED} characters")
    if not isinstance(cited, list) or not 0 < len(cited) <= MOST_CITED:
        raise UnusableError(f"it did not cite 1 to {MOST_CITED} hands")
    if not all(type(hand) is int and hand in own_hands for hand in cited):
        raise UnusableError("it cited a hand that is not one of its own in this game")
    if type(place) is not int or not 0 <= place <= len(old):
        raise UnusableError("it would replace a sentence that its persona does not have")
    if added in persona:
        raise UnusableError("its persona already says that")
    if added[-1] not in ".!?":  # Or it would run into the next sentence, and a later note would replace both.
        added += "."
    removed = old[place - 1] if place else ""
    text = persona.replace(removed, added, 1) if removed else f"{persona.rstrip()} {added}"
    if len(text) > MOST_PERSONA_CHARACTERS:
        raise UnusableError("its persona is full, so a sentence must be replaced")
    return Proposal(sorted(set(cited)), removed, added, text)
