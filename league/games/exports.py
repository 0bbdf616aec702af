"""A game in each export format, a piece at a time."""

from collections.abc import Callable, Iterator
from itertools import groupby

from engine.errors import InputError
from engine.formats.history import History
from engine.formats.ohh import write_ohh
from engine.formats.phh import write_phh
from engine.formats.pokerstars import write_pokerstars
from engine.log import events as ev
from engine.log.audience import HOUSE, Audience
from league.games import log
from league.games.models import Event, Game

WRITERS: dict[str, Callable[[History], str]] = {"phh": write_phh, "pokerstars": write_pokerstars, "ohh": write_ohh}
SUFFIXES = {"jsonl": "jsonl", "phh": "phhs", "pokerstars": "txt", "ohh": "ohh"}
BATCH = 2000


def export(game: Game, format: str, audience: Audience, own_seat: int | None = None) -> Iterator[str]:
    if audience != HOUSE or game.is_room:
        audience = log.audience(game, audience, own_seat if format in WRITERS else None)
    if format in WRITERS:
        return map(WRITERS[format], _histories(game, audience))
    if audience.seat is not None:
        raise InputError("A JSONL log is the whole table's. One seat's view exports as phh, pokerstars or ohh.")
    return (row.link.line(row.at.isoformat(), not _seen(row, audience)) for row in _rows(game))


def _seen(row: Event, audience: Audience) -> bool:
    return audience.sees_every(row.type) and (not audience.sealed or audience.sees(row.event))


def _histories(game: Game, audience: Audience) -> Iterator[History]:
    rulings = (row for row in _rows(game) if issubclass(ev.TYPES.get(row.type, ev.Event), ev.Ruling))
    for _, group in groupby(rulings, lambda row: row.hand):
        rows = list(group)
        events = audience.filter(row.event for row in rows)
        if ev.each(events, ev.HandClosed):
            yield History(log.opening(game.id), events, rows[0].at)


def _rows(game: Game) -> Iterator[Event]:
    # Separate queries, so that a slow reader holds no cursor or transaction open.
    for start in range(0, game.aired_through, BATCH):
        yield from log.aired(game, start + BATCH).filter(seq__gt=start)
