"""From a chart to a resident: compile it, seal it, grade it, and move it in."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from engine.charts.chart import Chart
from engine.charts.writing import write_chart
from engine.errors import InputError
from house import guests
from house.challengers.models import Challenger
from house.floor.clock import open_house
from house.gate import sit_gate
from house.ledger import book
from house.residents.arrivals import OPENING_BANKROLL, move_in
from house.residents.models import Resident

MOST_A_SEASON = 3  # For each owner. Every one that passes is given a bankroll from the mint.
LEASE = timedelta(minutes=2)


def enter(chart: Chart, name: str, owner: User | None) -> Challenger:
    with book.locked():
        open_house()
        if owner and owner.challengers.exclude(state="published").count() >= MOST_A_SEASON:
            raise InputError(f"An account may enter {MOST_A_SEASON} challengers in a season.")
        name = guests.free_name(name)
        text = write_chart(chart, name)
        sealed = guests.seal(name, text)._asdict()
        return Challenger.objects.create(owner=owner, name=name, colour=guests.colour_of(name), chart=text, **sealed)


def waiting() -> QuerySet[Challenger]:
    return Challenger.objects.filter(state="grading").exclude(leased_until__gt=timezone.now())


def grade(challenger_id: int) -> None:
    if not waiting().filter(id=challenger_id).update(leased_until=timezone.now() + LEASE):
        return
    result = sit_gate(Challenger.objects.get(id=challenger_id).entrant)
    with book.locked():
        challenger = Challenger.objects.get(id=challenger_id)
        if result and challenger.state == "grading":
            challenger.grade, challenger.state = result, "seated" if result["passed"] else "refused"
            if result["passed"]:
                looks = {"name": challenger.name, "colour": challenger.colour, "chart": challenger.chart}
                resident = Resident(origin="challenger", sealed=True, **looks)
                move_in(open_house().now, [(resident, OPENING_BANKROLL)])
                challenger.resident = resident
        challenger.leased_until = None
        challenger.save()
