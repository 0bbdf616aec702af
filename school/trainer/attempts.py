"""A visitor's attempts hang on their session until they sign up or sign in."""

import secrets
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest

from engine.rules.betting import Action
from school.trainer.models import Attempt

VISITOR = "trainer_visitor"


def attempts_of(request: HttpRequest, pack_hash: str) -> QuerySet[Attempt]:
    if request.user.is_authenticated:
        return Attempt.objects.filter(pack_hash=pack_hash, owner=request.user)
    if VISITOR in request.session:
        return Attempt.objects.filter(pack_hash=pack_hash, visitor=request.session[VISITOR])
    return Attempt.objects.none()


def attempt(request: HttpRequest, pack_hash: str, spot: int, action: Action) -> None:
    visitor = "" if request.user.pk else request.session.setdefault(VISITOR, secrets.token_hex(16))
    request.session.modified = True  # Or the cookie would run out under someone who plays every day.
    Attempt.objects.create(
        owner_id=request.user.pk, visitor=visitor, pack_hash=pack_hash, spot=spot, verb=action.verb, to=action.to
    )


@receiver(user_logged_in)
def keep_the_record(request: HttpRequest, user: User, **_: Any) -> None:
    if visitor := request.session.pop(VISITOR, None):
        Attempt.objects.filter(visitor=visitor).update(owner=user, visitor="")
