"""Keep a longer look at everyone who sits as a person. It flags; a member of staff decides."""

import msgspec
from django.contrib.auth.models import User
from django.db.models import OuterRef, Subquery, Sum
from django.utils import timezone

from house.integrity import consent, look, played, stored, tells
from house.integrity.models import Finding, Look
from house.integrity.moves import Actor
from house.ledger import book
from league.games import log
from league.games.models import Hand, Seat

LEAST_NEW_HANDS, GROWTH = 25, 0.1  # A look reads the whole record, so a long one is read again less often.


def due() -> list[int]:
    """The owners whose record has grown enough, or whom another model looked at."""
    seen = dict(Look.objects.filter(model_name=stored.load().name).values_list("owner_id", "hands"))
    return [
        owner
        for owner, hands in _hands_played().items()
        if hands - seen.get(owner, 0) >= max(LEAST_NEW_HANDS, GROWTH * seen.get(owner, 0))
    ]


def take_look(owner_id: int) -> Look:
    model, person, record = stored.load(), Actor("", False), []
    hands = _hands_played().get(owner_id, 0)
    for seat in Seat.objects.filter(owner_id=owner_id, mind="person").select_related("game").order_by("id"):
        kind = log.opening(seat.game_id).structure.kind
        record += tells.records(played.hands_of(seat.game, {seat.number: person}), kind).get(person, [])
    report = look.report(record, model.look)
    found = {"hands": hands, "model_name": model.name, "risk": report.risk, "report": msgspec.to_builtins(report)}
    return Look.objects.update_or_create(owner_id=owner_id, defaults=found | {"taken_at": timezone.now()})[0]


def decide(owner: User, automated: bool, reason: str, by: User) -> Finding:
    """Play that was found to be automated has the wrong label, so it leaves every window. Nothing else follows."""
    with book.locked():
        if automated:
            consent.erase_windows_of(owner)
        return Finding.objects.create(owner=owner, automated=automated, reason=reason, by=by)


def _hands_played() -> dict[int, int]:
    last = Hand.objects.on_record().filter(game=OuterRef("game")).order_by("-number").values("number")[:1]
    seated = Seat.objects.filter(mind="person", owner__in=User.objects.all()).values_list("owner").order_by()
    return dict(seated.annotate(hands=Sum(Subquery(last), default=0)))
