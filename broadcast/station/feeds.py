"""The guide for calendars and for set-top boxes."""

from datetime import datetime
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zoneinfo import ZoneInfo

from broadcast.station.guide import DARK, NOT_STARTED, Entry

NAME, CHANNEL = "Agent Poker League", "station.agent-poker-league"


def icalendar(entries: list[Entry], zone: ZoneInfo, now: datetime) -> bytes:
    """Events are in UTC, which needs no time-zone definition."""
    from icalendar import Calendar, Event  # Slow to import.

    calendar = Calendar()
    about = {"version": "2.0", "prodid": f"-//{NAME}//Guide//EN", "x-wr-calname": NAME, "x-wr-timezone": zone.key}
    for name, text in about.items():
        calendar.add(name, text)
    for entry in entries:
        event = Event()
        for name, value in {
            "uid": f"{entry.key}@{CHANNEL}",
            "dtstamp": now,
            "dtstart": entry.start,
            "dtend": entry.end,
            "summary": entry.title,
            "description": entry.line,
            "status": "CANCELLED" if entry.status in (NOT_STARTED, DARK) else "CONFIRMED",
            "transp": "TRANSPARENT",
        }.items():
            event.add(name, value)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def xmltv(entries: list[Entry], zone: ZoneInfo, now: datetime) -> bytes:
    tv = Element("tv", {"date": _stamp(now, zone), "generator-info-name": NAME})
    SubElement(SubElement(tv, "channel", id=CHANNEL), "display-name").text = NAME
    for entry in entries:
        times = {"start": _stamp(entry.start, zone), "stop": _stamp(entry.end, zone)}
        programme = SubElement(tv, "programme", times, channel=CHANNEL)
        called_off = entry.status.capitalize() if entry.status in (NOT_STARTED, DARK) else ""
        # The format fixes this order.
        children = {"title": entry.title, "sub-title": called_off, "desc": entry.line, "category": "Poker"}
        for tag, text in children.items():
            if text:
                SubElement(programme, tag, lang="en").text = text
        if not entry.is_show:
            SubElement(programme, "previously-shown")
    indent(tv)
    return bytes(tostring(tv, "utf-8", xml_declaration=True)) + b"\n"


def _stamp(moment: datetime, zone: ZoneInfo) -> str:
    return f"{moment.astimezone(zone):%Y%m%d%H%M%S %z}"


FEEDS = {"ics": (icalendar, "text/calendar"), "xmltv": (xmltv, "application/xml")}
