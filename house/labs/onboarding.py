"""Take an approved lab one step on: a piece written, the seal, or a minute on the bench. Each is kept as it ends."""

import json
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from engine.errors import InputError
from house import guests
from house.gate import sit_gate
from house.labs import seat
from house.labs.mind import keep_traces
from house.labs.models import WORKING, Lab
from house.labs.pieces import PIECES, VERSION, Piece, bind_book, read_piece
from house.ledger import book
from league.minds.mind import CannotPlayError, Turn, printable
from league.minds.model import tokens
from league.minds.model.client import Prompt, ask, fields_of, trouble_with
from league.minds.model.dialect import Form

LEASE = timedelta(seconds=20)
MOST_FAILURES = 3
BRIEFING = (
    "You are taking a seat at six-handed no-limit hold'em, for play money. You will write your own standing prompt and "
    "your own book of default plays, one small piece at a time. Stacks are 100 big blinds unless stated. "
    "Keep your thinking short. Answer with one JSON object and nothing else."
)


def advance(lab_id: int) -> None:
    """A step that cannot be taken stalls the lab, so that nothing more is spent until its owner resumes it."""
    this = Lab.objects.filter(id=lab_id, state__in=WORKING)

    def renew() -> None:
        if not this.update(leased_until=timezone.now() + LEASE):
            raise CannotPlayError("It was withdrawn.")

    if not Lab.objects.due().filter(id=lab_id).update(leased_until=timezone.now() + LEASE):
        return
    try:
        lab = Lab.objects.get(id=lab_id)
        if lab.state == "grading":
            _grade(lab, this, renew)
        elif name := next((name for name in PIECES if name not in lab.pieces), None):
            _write(lab, this, name, renew)
        else:
            _seal(lab, this)
    except (CannotPlayError, InputError) as error:
        this.update(stalled=printable(str(error)))
    finally:
        Lab.objects.filter(id=lab_id).update(leased_until=None)


def _write(lab: Lab, this: QuerySet[Lab], name: str, renew: Callable[[], None]) -> None:
    tokens.check_cap()
    piece, allowed_s = PIECES[name], settings.LEAGUE_CLOCK_S + settings.LEAGUE_BANK_S
    calls = ask(
        lab.endpoint, _prompt(piece, lab.objection), Turn(0, "", time.monotonic() + allowed_s, lambda _: renew())
    )
    keep_traces(lab, "onboarding", calls)
    last = calls[-1]
    try:
        if not (fields := fields_of(last, next(iter(piece.fields)))):
            cut_short = last.failure or last.finish_reason == "length"
            raise InputError(f"{trouble_with(last).capitalize()}." if cut_short else "It held no such JSON object.")
        this.update(pieces=lab.pieces | {name: read_piece(piece, fields)}, failures=0, objection="")
    except InputError as error:
        objection = printable(str(error))  # It may quote the reply.
        this.update(failures=lab.failures + 1, objection="" if last.failure else objection)
        if lab.failures + 1 >= MOST_FAILURES:
            raise InputError(f"The piece {name!r} failed {MOST_FAILURES} times. The last: {objection}") from None


def _prompt(piece: Piece, objection: str) -> Prompt:
    properties = {
        name: {"type": "string"} | ({"enum": list(words)} if words else {}) for name, words in piece.fields.items()
    }
    schema = {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}
    shape = json.dumps({name: " or ".join(words) or "..." for name, words in piece.fields.items()})
    again = f"\nYour last answer could not be used. {objection}" * bool(objection)
    messages = [{"role": "system", "content": BRIEFING}, {"role": "user", "content": f"{piece.ask}\n{shape}{again}"}]
    return Prompt(VERSION, messages, Form("write", "Write this piece.", schema))


def _seal(lab: Lab, this: QuerySet[Lab]) -> None:
    prompt, text = lab.pieces["prompt"], bind_book(lab.name, lab.pieces)
    with book.locked():
        if this.filter(state="onboarding").update(state="grading", prompt=prompt, book=text):
            this.update(**guests.seal(lab.name, f"{prompt}\n{text}")._asdict())


def _grade(lab: Lab, this: QuerySet[Lab], renew: Callable[[], None]) -> None:
    """The book is graded for the lab to read. The gate is the model's, with its prompt and its book."""
    if lab.book_grade is None:
        this.update(book_grade=sit_gate(seat.book_entrant(lab), renew))
    elif grade := sit_gate(seat.entrant(lab, purpose="gate"), renew):
        this.update(grade=grade, state="seated" if grade["passed"] else "refused")
