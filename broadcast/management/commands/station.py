from argparse import ArgumentParser
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from django.utils import timezone
from rich.table import Table

from broadcast.show import orders
from broadcast.station import guide, switch, week
from broadcast.station.feeds import FEEDS
from broadcast.station.models import Station
from engine.errors import InputError
from engine.files import read_text
from league.terminal.command import LeagueCommand, console

OPTIONS = {"guide": ("week", "format", "file"), "grid": ("file", "reset")}


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job", choices=["status", "on", "off", "guide", "grid"], nargs="?", default="status")
        parser.add_argument("file", nargs="?", type=Path, help="a grid: `guide` tries it out, and `grid` saves it")
        parser.add_argument("--week", metavar="DATE", help="any day of the guide's week (default: today)")
        parser.add_argument("--format", choices=FEEDS, help="print the guide as iCalendar or XMLTV")
        parser.add_argument("--reset", action="store_true", help="go back to the station's own grid")

    def run(self, job: str, file: Path | None, **options: Any) -> dict[str, Any]:
        for name, value in {"file": file, **{name: options[name] for name in ("week", "format", "reset")}}.items():
            if value and name not in OPTIONS.get(job, ()):
                raise InputError(f"`league station {job}` takes no {'file' if name == 'file' else f'--{name}'}.")
        text = read_text(file, most_mb=1) if file else None
        if text is not None and (options["reset"] or not text.strip()):
            raise InputError("Give a file or --reset, not both." if options["reset"] else f"{file} is empty.")
        if job == "guide":
            return weekly_guide(options["week"], text, options["format"])
        if job == "grid":
            if text:
                switch.save_grid(text)
            elif options["reset"]:
                switch.reset_grid()
            station = Station.get()
            return {"grid": station.text, "shows": len(station.grid.slots), "saved": bool(text or options["reset"])}
        if job != "status":
            (switch.turn_on if job == "on" else switch.turn_off)()
        return status()

    def show(self, result: dict[str, Any]) -> None:
        if "feed" in result:
            self.stdout.write(result["feed"], ending="")
        elif "listings" in result:
            console.print(table_of(result))
        elif "grid" in result:
            saved = f"The grid is saved. Shows a week: {result['shows']}."
            self.stdout.write(saved if result["saved"] else result["grid"])
        elif not result["on"]:
            console.print("The station is off. `league station on` streams its week, and starts its shows.")
        else:
            console.print(f"The station is on, and the stream is {'up' if result['on_air'] else 'not up yet'}.")
            for name in filter(result.get, ("now", "next")):
                one = result[name]
                console.print(f"  {name.capitalize():5} {one['when']:13} {one['title']}  {one['status'].upper()}")
            for warning in result["warnings"]:
                console.print(warning)


def weekly_guide(day: str | None, text: str | None, format: str | None) -> dict[str, Any]:
    station = Station.get()
    station.grid_text = text or station.grid_text
    zone = station.grid.zone
    monday = week.monday_of(timezone.localdate(timezone=zone) if day is None else week.read_date(day))
    schedule = guide.week_of(monday, station)
    entries = guide.entries(schedule, schedule.listings)
    feed = {"feed": FEEDS[format][0](entries, zone, schedule.now).decode()} if format else {}
    return {"week": monday, "time_zone": zone.key, "listings": [as_json(one, station) for one in entries], **feed}


def status() -> dict[str, Any]:
    station = Station.get()
    pair = zip(("now", "next"), guide.now_and_next() or (None, None), strict=True)
    entries = {name: entry and as_json(entry, station) for name, entry in pair}
    return {"on": station.on, "on_air": orders.status().on_air, **entries, "warnings": switch.warnings(station)}


def as_json(entry: guide.Entry, station: Station) -> dict[str, Any]:
    zone = station.grid.zone
    return entry._asdict() | {edge: getattr(entry, edge).astimezone(zone).isoformat() for edge in ("start", "end")}


def table_of(result: dict[str, Any]) -> Table:
    table = Table("Day", "Starts", "Programme", "", title=f"The week of {result['week']}, {result['time_zone']}")
    for day, listings in groupby(result["listings"], lambda one: f"{datetime.fromisoformat(one['start']):%a %d %b}"):
        for at, one in enumerate(listings):
            style = "dim" if one["kind"] == week.RERUN else "bold"
            table.add_row("" if at else day, one["when"], one["title"], one["status"].upper(), style=style)
        table.add_section()
    return table
