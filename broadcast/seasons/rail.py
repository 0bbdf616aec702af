"""The rail: a tournament's featured hand and its field, as far as the delay lets them be seen."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh
from msgspec import Struct

from broadcast.query import whole_number
from broadcast.seasons.field import field_of
from broadcast.seasons.views import final_table
from engine.frames import Frame
from engine.tournament.clock import Clock, Reading
from house.models import Season, Tournament
from house.tournaments import tables
from house.tournaments.record import Record

MOST_ON_THE_WALL = 200


class OnAir(Struct):
    status: str
    pace: float
    hand: int = 0
    table: int = 0
    frames: list[Frame] = []  # None of them if the viewer has this hand already.
    elapsed_ms: int = 0
    table_clock: Reading | None = None


def in_play() -> list[Tournament]:
    return sorted(Tournament.objects.filter(closed_at=None, hosted=True), key=lambda one: not one.season_id)


def now_playing(request: HttpRequest) -> HttpResponse:
    """A season comes before an exhibition, and a final before anything."""
    season = Season.objects.select_related("game", "champion").first()
    playing = in_play()
    on_air = bool(season and season.is_open and season.game_id)
    if "waiting" in request.GET:  # The page between two broadcasts asks whether there is more to see.
        changed = playing or not season or season.stage != request.GET["waiting"]
        return HttpResponseClientRefresh() if changed else HttpResponse(status=204)
    if playing and not on_air:
        return _rail(request, playing[0])
    context = {"season": season, "seats": final_table(season) if season else []}
    return render(request, "broadcast/seasons/final.html", context)


def rail_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _rail(request, get_object_or_404(Tournament, id=tournament_id))


def hand_on_air(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, id=tournament_id)
    on_air = moment_on_air(tournament)
    if on_air.hand and on_air.hand != whole_number(request, "seen"):
        record = Record(tournament)
        on_air.frames, on_air.table = record.frames(on_air.hand), record.tape.hand(on_air.hand).table + 1
    return HttpResponse(msgspec.json.encode(on_air), content_type="application/json")


def moment_on_air(tournament: Tournament) -> OnAir:
    """Every viewer is at the same moment of the same hand, so the standings beside it never run ahead of it."""
    now = timezone.now()
    in_the_room = now.timestamp() - tournament.delay_s
    showing = tournament.rounds.filter(airs_at__lte=tournament.closed_at or now).defer("stacks").last()
    on_air = OnAir("closed" if tournament.closed_at else "live" if showing else "starting", tournament.pace)
    if showing:
        elapsed_s = (now - showing.airs_at).total_seconds()
        on_air.hand, on_air.elapsed_ms = showing.featured, round(1000 * elapsed_s)
        then = msgspec.convert(showing.table_clock, Clock)
        on_air.table_clock = None if tournament.closed_at else then.reading(in_the_room)
    if not tournament.closed_at and not tournament.rounds.filter(ends_at__gt=now).exists():
        # The rail has caught up, so it may say what the room is waiting for.
        if tournament.clock.stopped:
            on_air.status, on_air.table_clock = "paused", tournament.clock.reading(in_the_room)
        elif held_up := {game.status for game in tables.busy(tournament)} - {"live"}:
            on_air.status, on_air.table_clock = min(held_up), None
    return on_air


def _rail(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    field = field_of(tournament)
    context = {"tournament": tournament, "field": field, "wall": field.everyone[:MOST_ON_THE_WALL]}
    part = "field" if request.htmx else "rail"  # type: ignore[attr-defined]
    return render(request, f"broadcast/seasons/{part}.html", context)
