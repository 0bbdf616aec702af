"""A request that is sent again gets its first answer, and changes nothing more."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone

from league import rows
from league.rooms.models import FirstAnswer
from league.rooms.refusals import RefusedError

KEPT = timedelta(days=1)
Answer = tuple[int, str]  # An HTTP status, and JSON.


def answer(status: int, change: Callable[[], object]) -> Answer:
    try:
        return status, msgspec.json.encode(change()).decode()
    except RefusedError as error:
        return error.status, msgspec.json.encode(error.refusal).decode()


def answer_once(owner_id: int, key: str, request: object, status: int, change: Callable[[], object]) -> Answer:
    """The change and its answer commit together, so a crash leaves both or neither."""
    named, asked = (hashlib.sha256(msgspec.json.encode(part)).hexdigest() for part in ((owner_id, key), request))
    if first := _first(named, asked):
        return first
    try:
        with transaction.atomic():
            status, body = answer(status, change)
            rows.insert([FirstAnswer(key=named, request=asked, status=status, body=body)])
    except IntegrityError:  # Its twin got there first, and all that this one did is undone.
        if first := _first(named, asked):
            return first
        raise
    return status, body


def forget_old_answers() -> None:
    old = FirstAnswer.objects.filter(at__lt=timezone.now() - KEPT)
    if old.exists():
        FirstAnswer.objects.filter(id__in=old.values("id")[:5000]).delete()


def _first(key: str, request: str) -> Answer | None:
    for asked, status, body in rows.select(
        "SELECT request, status, body FROM league_firstanswer WHERE key = %s", [key]
    ):
        if asked != request:
            raise RefusedError(422, "key_reused", "This idempotency_key was used for another request. Make a new one.")
        return status, body
    return None
