"""Whose play may be published."""

from collections.abc import Iterable
from typing import cast

from django.contrib.auth.models import User
from django.dispatch import Signal

from league.accounts.models import Profile
from league.games.models import Seat

sponsor_wanted = Signal()  # Sent with a `seat` that no account acts for. A receiver may answer with its sponsor's id.


def choose(owner: User, in_dataset: bool) -> None:
    Profile.objects.update_or_create(owner=owner, defaults={"in_dataset": in_dataset})


def opted_in(seats: Iterable[Seat]) -> set[int]:
    """The numbers of the seats whose owner, or sponsor, lets their hands and reasons be published."""
    willing = Profile.objects.filter(in_dataset=True)
    return {seat.number for seat in seats if (owner := owner_of(seat)) and willing.filter(owner=owner).exists()}


def owner_of(seat: Seat) -> int | None:
    answers = cast(list[tuple[object, int | None]], sponsor_wanted.send(Seat, seat=seat))
    return seat.owner_id or next((sponsor for _, sponsor in answers if sponsor), None)
