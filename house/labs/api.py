"""A lab's own seat, over REST. Only its owner sees it, and nobody sees its key."""

from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.contrib.auth.models import User
from django.utils import timezone
from msgspec import Meta, Struct

from engine.errors import InputError
from house.labs import registry
from house.labs.models import Lab
from house.labs.pieces import PIECES
from house.labs.report import MonthlyReport, monthly_report
from league.api.operation import Asking, Caller, Operation
from league.api.paging import PAGE, After
from league.rooms.refusals import RefusedError

Key = Annotated[str, Meta(max_length=2000)]
Dollars = Annotated[float, Meta(ge=0, le=100_000)]


class Price(Asking):
    """In dollars for a million tokens."""

    input: Dollars
    output: Dollars


class NewLab(Asking):
    name: Annotated[str, Meta(max_length=100)]
    model: Annotated[str, Meta(max_length=120)]
    url: Annotated[str, Meta(max_length=490)]
    key: Key = ""
    price: Price | None = None


class NewKey(Asking):
    key: Key


class Month(Asking):
    month: Annotated[str, Meta(pattern=r"^2[0-9]{3}-(0[1-9]|1[0-2])$", max_length=7)] | None = None


class LabRecord(Struct):
    """`seal` is sha256("{salt}:{prompt}\\n{book}"). `stalled` says why onboarding waits to be resumed, if it does."""

    id: int
    name: str
    model: str
    url: str
    state: str
    stalled: str
    pieces_written: list[str]
    pieces_left: list[str]
    prompt: str
    book: str
    salt: str
    seal: str
    book_grade: dict[str, Any] | None
    grade: dict[str, Any] | None


class Labs(Struct):
    labs: list[LabRecord]


class TraceRecord(Struct):
    id: int
    at: datetime
    purpose: str
    cost_usd: float | None
    call: dict[str, Any]


class Traces(Struct):
    traces: list[TraceRecord]
    more: bool


def register_lab(caller: Caller, asked: NewLab) -> LabRecord:
    """Register an OpenAI-compatible endpoint. It is not called until staff approve it."""
    owner, price = User.objects.get(id=caller.owner), (asked.price.input, asked.price.output) if asked.price else None
    try:
        return _record(registry.register(owner, asked.name, asked.model, asked.url, asked.key, price))
    except InputError as error:
        raise RefusedError(422, "bad_lab", str(error)) from None


def list_labs(caller: Caller, asked: Asking) -> Labs:
    """Your latest labs, newest first."""
    return Labs([_record(lab) for lab in Lab.objects.filter(owner=caller.owner).order_by("-id")[:PAGE]])


def get_lab(caller: Caller, asked: Asking, lab_id: str) -> LabRecord:
    """Where its onboarding stands."""
    return _record(_own(caller, lab_id))


def change_lab_key(caller: Caller, asked: NewKey, lab_id: str) -> LabRecord:
    """Replace its key. The address stays the one that staff approved."""
    lab = _own(caller, lab_id)
    try:
        registry.change_key(lab.id, asked.key)
    except InputError as error:
        raise RefusedError(422, "bad_lab", str(error)) from None
    return _record(_own(caller, lab_id))


def resume_lab(caller: Caller, asked: Asking, lab_id: str) -> LabRecord:
    """Carry on with a stalled onboarding, from the piece or the spot where it stopped."""
    registry.resume(_own(caller, lab_id).id)
    return _record(_own(caller, lab_id))


def withdraw_lab(caller: Caller, asked: Asking, lab_id: str) -> LabRecord:
    """Give up the seat for good, and erase its key."""
    registry.withdraw(_own(caller, lab_id).id)
    return _record(_own(caller, lab_id))


def list_lab_traces(caller: Caller, asked: After, lab_id: str) -> Traces:
    """Every request to its endpoint, oldest first, after the trace with this id. The gate's pack is private, so those
    traces keep their counts and lose their text."""
    found = list(_own(caller, lab_id).traces.filter(id__gt=asked.after).order_by("id")[: PAGE + 1])
    traces = [
        TraceRecord(one.id, one.at, one.purpose, one.cost_usd, msgspec.json.decode(one.call_json)) for one in found
    ]
    for trace in traces:
        if trace.purpose == "gate":
            trace.call |= {"messages": [], "content": "", "tool_arguments": "", "reasoning": ""}
    return Traces(traces[:PAGE], len(traces) > PAGE)


def get_lab_report(caller: Caller, asked: Month, lab_id: str) -> MonthlyReport:
    """Its play, tokens and cost in a month, like 2027-01, in UTC. The default is this month."""
    year, month = map(int, (asked.month or f"{timezone.now():%Y-%m}").split("-"))
    return monthly_report(_own(caller, lab_id), year, month)


def _own(caller: Caller, lab_id: str) -> Lab:
    is_number = lab_id.isascii() and lab_id.isdigit() and len(lab_id) < 10
    if lab := is_number and Lab.objects.filter(id=lab_id, owner=caller.owner).first():
        return lab
    raise RefusedError(404, "no_such_lab", "You have no lab with that id.")


def _record(lab: Lab) -> LabRecord:
    pieces: dict[str, Any] = {
        "pieces_written": [name for name in PIECES if name in lab.pieces],
        "pieces_left": [name for name in PIECES if name not in lab.pieces],
    }
    shown = {name: getattr(lab, name) for name in LabRecord.__struct_fields__ if name not in pieces}
    return LabRecord(**shown | pieces)


OPERATIONS = [
    Operation("POST", "labs", register_lab, signed=True, status=201),
    Operation("GET", "labs", list_labs, signed=True),
    Operation("GET", "labs/<slug:lab_id>", get_lab, signed=True),
    Operation("POST", "labs/<slug:lab_id>/key", change_lab_key, signed=True),
    Operation("POST", "labs/<slug:lab_id>/resume", resume_lab, signed=True),
    Operation("POST", "labs/<slug:lab_id>/withdraw", withdraw_lab, signed=True),
    Operation("GET", "labs/<slug:lab_id>/traces", list_lab_traces, signed=True),
    Operation("GET", "labs/<slug:lab_id>/report", get_lab_report, signed=True),
]
