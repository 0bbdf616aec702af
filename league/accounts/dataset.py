"""Whose play may be published."""

from django.contrib.auth.models import User
from django.db.models import Q

from league.accounts.models import Profile
from league.games.models import Game


def choose(owner: User, in_dataset: bool) -> None:
    Profile.objects.update_or_create(owner=owner, defaults={"in_dataset": in_dataset})


def seats_in_dataset(game: Game) -> set[int]:
    """The seats whose hands and reasons may be published: the operator's own, and those of owners who opted in."""
    return set(game.seats.filter(Q(owner=None) | Q(owner__profile__in_dataset=True)).values_list("number", flat=True))
