"""The control gives up its chair at the show to a guest. Packages above say who the guests are."""

from typing import cast

from django.db.models import Max
from django.dispatch import Signal

from engine.charts.chart import library_text
from league.games.models import Seat
from league.minds.kinds import KINDS, Entrant

invited = Signal()  # Each receiver answers with a list of entrants, whose labels tell them apart.


def control_chair(entrants: list[Entrant]) -> int | None:
    control = {"chart": library_text("machine")}
    return next((chair for chair, entrant in enumerate(entrants) if entrant.recipe == control), None)


def with_guest(entrants: list[Entrant], unasked: bool) -> list[Entrant]:
    """The guest who has waited longest sits. A game that nobody asked for takes no guest who costs money."""
    chair, answers = control_chair(entrants), cast(list[tuple[object, list[Entrant]]], invited.send(Seat))
    waiting = [guest for _, guests in answers for guest in guests if not (unasked and KINDS[guest.player.mind].spends)]
    if chair is None or not waiting:
        return entrants
    sat = Seat.objects.filter(label__in=[guest.player.label for guest in waiting])
    last_sat = dict(sat.values_list("label").annotate(Max("id")).order_by())
    guest = min(waiting, key=lambda one: last_sat.get(one.player.label, 0))
    return [*entrants[:chair], guest, *entrants[chair + 1 :]]
