"""A new server visits its own pages, so that no visitor waits for an import, a template or compiled code."""

from collections.abc import Iterator
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.dispatch import receiver
from django.urls import reverse

from broadcast.templatetags.sections import SECTIONS
from house.models import Resident, Room
from league.games.models import Hand
from league.server import background
from school.models import Run


@receiver(background.opened)
def start_warming(**_: Any) -> None:
    if settings.LEAGUE_WARM:
        Thread(target=warm, name="warm", daemon=True).start()


def warm() -> dict[str, int]:
    """Returns each page's status."""
    from django.test import RequestFactory  # Slow to load.

    site, visitor = BaseHandler(), RequestFactory(headers={"host": "localhost", "x-forwarded-proto": "https"})
    site.load_middleware()
    try:
        return {path: site.get_response(visitor.get(path)).status_code for path in _pages()}
    finally:
        connection.close()


def _pages() -> Iterator[str]:
    yield from (tab.url for tabs in SECTIONS.values() for tab in tabs)
    if hand := Hand.objects.listed().last():
        yield from (reverse("game", args=[hand.game_id]), hand.get_absolute_url(), f"{hand.get_absolute_url()}stage/")
    if room := Room.objects.listed().filter(settled=True).last():
        yield from (room.get_absolute_url(), f"{room.get_absolute_url()}hands/1/")
    if resident := Resident.objects.first():
        yield resident.get_absolute_url()
    if run := Run.objects.exclude(finished_at=None).first():
        yield run.get_absolute_url()
    yield from map(reverse, ("guide-ics", "schema"))
