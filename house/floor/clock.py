"""Strike the hours. Each step is fenced by its hour, so a missed, repeated or broken tick loses and doubles nothing."""

from datetime import timedelta
from random import Random

from django.db.models import F
from django.utils import timezone

from engine import deck
from engine.errors import InputError
from house.desk.backing import reckon_deals
from house.desk.session import hold_desk
from house.floor import fence
from house.floor.models import ESCROW, Floor
from house.floor.opening import open_rooms
from house.floor.settling import settle_rooms
from house.ledger import book
from house.ledger.book import Posting
from house.ledger.models import MINT, RAKE, Entry
from house.residents.arrivals import fill_the_house, see_off

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
FLOAT = 500_000  # The rake account's start, from which the first freerolls are paid.


def open_house() -> Floor:
    """The floor, opened if it never was. Its clock starts at yesterday's midnight, so it has a day to show at once."""
    with book.locked():
        if floor := Floor.objects.first():
            return floor
        book.post(0, [Posting("float", "float", MINT, RAKE, FLOAT)])
        fill_the_house(0)
        midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
        return Floor.objects.create(id=1, due_at=midnight - DAY)


def strike(hour: int, seed: str | None = None, with_models: bool = True) -> bool:
    """Settle the rooms that end at this hour and open the next. Returns whether this caller was the one to do it."""
    secret = deck.fresh_seed() if seed is None else seed
    try:
        if hour % 24 == 0:
            with fence.before(hour):
                settle_rooms(hour)
                _turn_the_day(hour, secret)
            hold_desk(hour, with_models)
        with fence.before(hour):
            settle_rooms(hour)
            open_rooms(hour, secret, seed is not None)
            Floor.objects.update(hour=hour + 1, due_at=F("due_at") + HOUR)
    except fence.OvertakenError:
        return False
    return True


def strike_if_due() -> bool:
    floor, now = Floor.objects.first(), timezone.now()
    if floor is None or floor.due_at > now:
        return False
    return strike(floor.hour, with_models=now - floor.due_at < DAY)  # Nobody pays a model to plan a day gone by.


def reverse_entry(seq: int, reason: str) -> None:
    """Correct the ledger. A room's escrow is left alone, since the room must pay out exactly what it took in."""
    with book.locked():
        wrong = Entry.objects.filter(seq=seq).first()
        if wrong and any(account.startswith(ESCROW) for account in (wrong.source, wrong.target)):
            raise InputError(f"Entry {seq} belongs to a room, whose chips follow its tape. It cannot be reversed.")
        book.reverse(Floor.objects.get().now if wrong else 0, seq, reason)


def _turn_the_day(hour: int, seed: str) -> None:
    if Floor.objects.filter(days_turned__lt=hour // 24).update(days_turned=hour // 24):
        reckon_deals(hour)
        see_off(hour, Random(deck.derive(seed, f"departures:{hour}")))
        fill_the_house(hour)
