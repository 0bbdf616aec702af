from collections import defaultdict
from math import ceil, cos, sin, tau
from typing import NamedTuple

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from broadcast.query import paged
from house.floor.models import FloorRooms
from house.floor.offers import EVENTS, SEATS, STAKES, TABLES
from house.models import Choice, Deal, Floor, Resident, Room, Sitting


class Chair(NamedTuple):
    resident: Resident
    x: float
    y: float


class RoomPlan(NamedTuple):
    room: Room
    players: list[Resident]
    tables: list[list[Chair]]


def from_above(request: HttpRequest) -> HttpResponse:
    floor = Floor.objects.first()
    zones: dict[str, list[RoomPlan]] = defaultdict(list)
    for room in _with_players(Room.objects.filter(settled=False)).order_by("id"):
        zones[room.offer.stake if room.offer.one_table else "events"].append(_plan(room))
    plans = [plan for zone in zones.values() for plan in zone]
    context = {
        "floor": floor,
        "events": zones["events"],
        "zones": [(stake, buy_in, zones[stake]) for stake, buy_in in reversed(STAKES.items())],
        "rooms": len(plans),
        "playing": sum(len(plan.players) for plan in plans),
        "residents": Resident.objects.filter(departed=None).count(),
        "choices": Choice.objects.filter(day=floor.now // 24 if floor else 0).select_related("resident").order_by("id"),
        "deals": Deal.objects.filter(ended="").select_related("horse", "backer"),
    }
    return render(request, "broadcast/house/floor.html", context)


def lobby(request: HttpRequest) -> HttpResponse:
    floor = Floor.objects.first()
    context = {
        "floor": floor,
        "hour_of_day": floor.now % 24 if floor else None,
        "ladder": EVENTS.items(),
        "stakes": [(stake, TABLES[stake, "cash"], TABLES[stake, "sit-n-go"]) for stake in STAKES],
        **paged(request, "rooms", _with_players(Room.objects.all()).order_by("-id")),
    }
    return render(request, "broadcast/house/lobby.html", context)


def _with_players(rooms: FloorRooms) -> FloorRooms:
    sittings = Sitting.objects.select_related("resident").defer("resident__chart").order_by("place", "entrant")
    return rooms.listed().prefetch_related(Prefetch("sittings", sittings))


def _plan(room: Room) -> RoomPlan:
    """Who is in the room. The real seats are drawn from its seed, so these are only places to show them."""
    players = [sitting.resident for sitting in room.sittings.all()]
    tables = ceil(len(players) / SEATS)
    return RoomPlan(room, players, [_around(players[table::tables]) for table in range(tables)])


def _around(players: list[Resident]) -> list[Chair]:
    angles = (tau * seat / len(players) for seat in range(len(players)))
    return [Chair(one, round(cos(at), 3), round(sin(at), 3)) for one, at in zip(players, angles, strict=True)]
