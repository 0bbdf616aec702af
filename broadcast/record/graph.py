"""Chips won through a game, as lines ready for an SVG."""

from typing import NamedTuple

from engine.log import events as ev
from league.games import log
from league.games.models import Game, HandQuerySet, Seat

WIDTH, HEIGHT, MOST_POINTS = 1000, 300, 250


class Standing(NamedTuple):
    seat: Seat
    net: int
    place: int  # Where the seat finished a sit-n-go, or 0 while it has chips.
    points: str


class Graph(NamedTuple):
    standings: list[Standing]  # The leader first.
    first: int
    hands: int
    high: int
    low: int
    even: float  # The height of no gain and no loss.


def graph(game: Game, hands: HandQuerySet | None = None) -> Graph | None:
    """Of every hand that has aired, unless `hands` stops short of that."""
    hands = game.hands.on_record() if hands is None else hands
    last = hands.order_by("-number").first()
    if last is None:
        return None
    # A tournament's table has the tournament's hand numbers, which neither start at 1 nor run on.
    played = game.hands.filter(number__lte=last.number).count()
    first = hands.order_by("number").values_list("number", flat=True)[0]
    sampled = hands
    if played >= MOST_POINTS:
        step = (last.number - first) // MOST_POINTS + 1
        sampled = hands.filter(number__in=[*range(first + step - 1, last.number, step), last.number])
    rows = [(first - 1, [0] * len(last.standings)), *sampled.order_by("number").values_list("number", "standings")]
    high, low = max(1, *(max(nets) for _, nets in rows)), min(-1, *(min(nets) for _, nets in rows))

    def height(net: int) -> float:
        return round(HEIGHT * (high - net) / (high - low), 1)

    def standing(seat: Seat) -> Standing:
        points = (
            f"{WIDTH * (number - first + 1) / (last.number - first + 1):.1f},{height(nets[seat.number])}"
            for number, nets in rows
        )
        return Standing(seat, last.standings[seat.number], places.get(seat.number, 0), " ".join(points))

    knockouts = (
        log.aired(game).filter(type=ev.Eliminated.tag(), hand__lte=last.number) if game.kind == "sit-n-go" else []
    )
    places = {out.seat: out.place for out in ev.each((row.event for row in knockouts), ev.Eliminated)}
    standings = sorted(map(standing, game.seats.all()), key=lambda one: (one.place, -one.net))
    return Graph(standings, first, played, high, low, height(0))
