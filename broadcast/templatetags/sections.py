"""The site's sections and their tabs, for the masthead."""

from functools import cache
from typing import Any, NamedTuple

from django import template
from django.http import HttpRequest
from django.urls import reverse

register = template.Library()
_address = cache(reverse)  # Each page asks for every tab's, more than once.


class Tab(NamedTuple):
    """A page belongs to the tab whose address, or whose `also`, is the longest beginning of its own."""

    label: str
    page: str
    also: str = ""

    @property
    def url(self) -> str:
        return _address(self.page)

    def claim_on(self, path: str) -> int:
        if self.url == "/":
            return int(path == "/")
        return max((len(start) for start in (self.url, self.also) if path.startswith(start)), default=0)


SECTIONS = {
    "Watch": [
        Tab("Table", "home"),
        Tab("Guide", "guide"),
        Tab("Episodes", "videos"),
        Tab("Shorts", "shorts"),
        Tab("Past shows", "nights"),
        Tab("Games", "games"),
        Tab("Hands", "hands"),
        Tab("Cast", "cast"),
    ],
    "Champions": [
        Tab("Rail", "champions"),
        Tab("Standings", "season"),
        Tab("Events", "tournaments"),
        Tab("The pros", "champions-pros"),
        Tab("Hall", "hall"),
    ],
    "House": [
        Tab("Floor", "floor"),
        Tab("Lobby", "floor-lobby", also="/house/rooms/"),
        Tab("Residents", "residents"),
        Tab("Ledger", "ledger"),
        Tab("Pit", "pit"),
        Tab("Challengers", "challengers"),
        Tab("Integrity", "integrity"),
    ],
    "Bench": [
        Tab("Leaderboard", "bench", also="/matches/"),
        Tab("Credentials", "credentials"),
        Tab("Dataset", "dataset"),
    ],
    "School": [
        Tab("Trainer", "school"),
        Tab("Your record", "trainer-record"),
        Tab("Book", "book"),
        Tab("Study", "desk"),
        Tab("Classroom", "lesson"),
        Tab("Exam", "exam"),
        Tab("Patch notes", "patch-notes"),
    ],
    "Play": [Tab("Take a seat", "play"), Tab("Rooms", "rooms"), Tab("The API", "api-docs")],
}
FOR_STAFF = {
    "Studio": [
        Tab("Status", "status"),
        Tab("Remote", "remote"),
        Tab("Station", "station"),
        Tab("Uploads", "uploads"),
        Tab("Seat minds", "staff-start"),
        Tab("Longer look", "looks"),
        Tab("Admin", "admin:index"),
    ]
}


@register.inclusion_tag("broadcast/sections.html")
def sections(request: HttpRequest) -> dict[str, Any]:
    shown = SECTIONS | FOR_STAFF if request.user.is_staff else SECTIONS
    claims = {(name, tab): tab.claim_on(request.path) for name, tabs in shown.items() for tab in tabs}
    section, tab = max(claims, key=claims.__getitem__) if any(claims.values()) else ("", None)
    return {"sections": shown, "section": section, "tabs": shown.get(section), "here": tab}
