"""The home page's felt: a box for each thing to play, and the pros as chips on them."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from house.floor.offers import STAKES
from house.ledger import book
from house.models import Floor, Resident, Sitting
from league.games import show
from league.games.models import Game


class Chip(NamedTuple):
    pro: Resident
    bankroll: int
    url: str
    doing: str


class Box(NamedTuple):
    name: str
    note: str
    url: str
    chips: list[Chip]


def felt(game: Game | None) -> list[Box] | None:
    """A pro's chart may be in a room while the pro is at the show, which moves no chips. It then has one on each."""
    if not Floor.objects.exists():
        return [] if settings.LEAGUE_HOUSE else None  # A page asks again only if the floor is going to open.
    floor = reverse("floor")
    boxes = {
        "show": Box("The show", "The table above", "#live", []),
        **{stake: Box(stake, f"{buy_in:,} to sit", f"{floor}#{stake}", []) for stake, buy_in in STAKES.items()},
        "events": Box("Events", "The ladder", reverse("floor-lobby"), []),
        "bar": Box("The bar", "Sitting out", reverse("residents"), []),
    }
    pros = list(Resident.objects.filter(origin="pro").defer("chart").order_by("id"))
    sittings = Sitting.objects.filter(resident__in=pros, place=None).select_related("room")
    seated, held = {one.resident_id: one for one in sittings}, book.balances([pro.account for pro in pros])
    on_air = set(game.seats.values_list("name", flat=True)) if game and not game.closed_at else set()
    for pro in pros:
        sitting = seated.get(pro.id)
        bankroll = held[pro.account] + (sitting.paid if sitting else 0)
        if sitting:
            room = sitting.room
            chip = Chip(pro, bankroll, room.get_absolute_url(), f"{room.offer.name}, by its chart")
            boxes[room.offer.stake if room.offer.one_table else "events"].chips.append(chip)
        if pro.name in on_air or not sitting:
            box = boxes["show" if pro.name in on_air else "bar"]
            box.chips.append(Chip(pro, bankroll, pro.get_absolute_url(), box.name))
    return list(boxes.values())


def felt_part(request: HttpRequest) -> HttpResponse:
    return render(request, "broadcast/house/felt.html", {"felt": felt(show.featured())})
