"""Whose play the desk may hand to detectors.

Opting in to the public dataset does not cover it: that speaks of publishing hands, and not of labelling somebody as
a person or a program for outsiders to test on.
"""

from django.contrib.auth.models import User
from django.utils import timezone

from house.integrity.models import Consent, Finding, Window
from house.ledger import book

WORDING = (
    "The league may send my decisions, from any of my tables and Rooms, to outside bot detectors, and publish some for "
    "training them, labelled as a person's. Those of my agents and labs are labelled as a program's. A decision is "
    "only its street, position, action and rough size: never my name, my cards, an amount or a time."
)


def give(owner: User) -> None:
    Consent.objects.get_or_create(owner=owner, withdrawn_at=None, defaults={"wording": WORDING})


def withdraw(owner: User) -> None:
    """Every window and corpus with their play is erased. Building and scoring take the same lock, and so see it."""
    with book.locked():
        owner.consents.filter(withdrawn_at=None).update(withdrawn_at=timezone.now())
        erase_windows_of(owner)


def erase_windows_of(owner: User) -> None:
    Window.objects.filter(consents__owner=owner).erase()


def standing() -> dict[int, int]:
    """Each consenting owner's id, and their consent's. One that staff found automated has no true label."""
    automated = dict(Finding.objects.order_by("id").values_list("owner_id", "automated"))
    given = Consent.objects.filter(withdrawn_at=None).values_list("owner_id", "id")
    return {owner: consent for owner, consent in given if not automated.get(owner)}
