from typing import Any

from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from broadcast.station import guide, reruns, switch, week
from broadcast.station.columns import Columns
from broadcast.station.feeds import FEEDS
from broadcast.station.models import Station
from broadcast.station.schedule import Schedule
from broadcast.station.week import DAY
from engine.errors import InputError

FEED_WEEKS = 2


def guide_page(request: HttpRequest) -> HttpResponse:
    station = Station.get()
    present, zone = Schedule(station, timezone.now(), days=3), station.grid.zone
    try:
        monday, trouble = week.monday_of(week.read_date(request.GET.get("week") or str(present.today))), ""
    except InputError as error:
        monday, trouble = week.monday_of(present.today), str(error)
    schedule = guide.week_of(monday, station)
    entries = guide.entries(schedule, schedule.listings)
    columns = Columns(entries, zone, present.now)
    days = [monday + step * DAY for step in range(7)]
    context = {
        **_now_and_next(present),
        "trouble": trouble,
        "monday": monday,
        "earlier": monday - 7 * DAY,
        "later": monday + 7 * DAY,
        "is_this_week": present.today in days,
        "today": present.today,
        "now_px": columns.depth(present.now),
        "hours": columns.hours(),
        "days": [(day, columns.of(day)) for day in days],
        "hours_in_week": (week.midnight(days[-1] + DAY, zone) - week.midnight(monday, zone)).total_seconds() / 3600,
        "writers": sorted({entry.line_by for entry in entries} - {""}),
    }
    with timezone.override(zone):
        return render(request, "broadcast/station/guide.html", context, status=400 if trouble else 200)


def feed(request: HttpRequest, format: str, shows_only: bool = False) -> HttpResponse:
    station, (write, content_type) = Station.get(), FEEDS[format]
    schedule = guide.week_of(timezone.localdate(timezone=station.grid.zone), station, FEED_WEEKS)
    entries = guide.entries(schedule, [one for one in schedule.listings if one.is_show or not shows_only])
    return HttpResponse(write(entries, station.grid.zone, schedule.now), content_type=f"{content_type}; charset=utf-8")


@staff_member_required
def station_page(request: HttpRequest) -> HttpResponse:
    station, trouble = Station.get(), ""
    text = request.POST.get("grid", station.text)
    orders = {
        "on": switch.turn_on,
        "off": switch.turn_off,
        "save": lambda: switch.save_grid(text),
        "reset": switch.reset_grid,
    }
    if order := orders.get(request.POST.get("order", "")):
        try:
            order()
            return redirect("station")
        except InputError as error:
            trouble = str(error)
    present = Schedule(station, timezone.now(), days=3)
    context = {
        **_now_and_next(present),
        "text": text,
        "trouble": trouble,
        "warnings": switch.warnings(station),
        "booked": reruns.booked(present.now, present.now + reruns.HORIZON)[:12] if station.on else [],
    }
    with timezone.override(station.grid.zone):
        return render(request, "broadcast/station/station.html", context, status=400 if trouble else 200)


def _now_and_next(present: Schedule) -> dict[str, Any]:
    """What is really on, which may be a show that has run over or that staff started."""
    this, show = present.ahead[0], present.status.show
    tonight = next((one for one in present.ahead[1:] if one.is_show and present.stage(one) == "planned"), None)
    coming = list(dict.fromkeys(filter(None, [present.following, tonight])))
    on_now, *later = guide.entries(present, [this, *coming])
    unlisted = show if show and show.started_at and show not in present.shows_of(this) else None
    return {
        "station": present.station,
        "zone": present.grid.zone,
        "place": present.grid.zone.key.rpartition("/")[2].replace("_", " "),
        "on_now": on_now,
        "coming": later if present.station.on else [],
        "show": show,
        "unlisted": unlisted and guide.on_air_as(present),
        "rerun": guide.rerun_on_air(present),
        "on_air": present.status.on_air,
    }
