"""A whole event as a file: a tournament, a sealed final that has aired, or one of the House's evening events."""

import re
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from engine import deck
from engine.errors import InputError
from engine.formats.history import History
from engine.log import events as ev
from engine.log.tournament import Decisions, TournamentOpened, lines, replay
from engine.tapes.tape import Tape
from house.floor import record as floor
from house.floor.models import Room
from house.seasons import final
from house.seasons.models import Season
from house.tournaments.models import Tournament
from house.tournaments.record import Record
from league.games.exports import WRITERS


def export_named(name: str, format: str) -> Iterator[str] | None:
    """None if no event goes by this name. A refusal comes now, and the work as the pieces are taken."""
    if tournament := Tournament.objects.filter(id=name).first():
        return export(tournament, format)
    if not (named := re.fullmatch("(room|final)-([0-9]{1,9})", name)):
        return None
    if format != "jsonl":
        raise InputError(f"{name} exports as jsonl only.")
    if named[1] == "final":
        season = Season.objects.filter(number=int(named[2])).first()
        return _log(*final.unsealed(season)) if season else None
    room = Room.objects.filter(id=int(named[2])).first()
    return _room_log(room) if room else None


def export(tournament: Tournament, format: str) -> Iterator[str]:
    record = Record(tournament)
    if format in WRITERS:
        hands = map(record.taped, range(1, tournament.aired_hands + 1))
        return (WRITERS[format](History(hand.opening, hand.events, tournament.opened_at)) for hand in hands)
    if not record.seed:
        until = "its sealed chart is published" if tournament.finished else "its last hand has aired"
        raise InputError(f"The log of {tournament} holds its seed, which is secret until {until}.")
    clock = defaultdict(list)
    for hands_dealt, said in tournament.clock_changes:
        clock[hands_dealt].append(msgspec.convert(said, ev.ClockSet))
    opening = TournamentOpened(
        *(ev.LOG_VERSION, tournament.id, tournament.name, tuple(one.player for one in record.field)),
        *(tournament.format, tuple(tournament.ladder), tournament.commitment, tournament.seed_chosen),
        timed=bool(tournament.clock.level_s),
    )
    return lines(replay(opening, record.seed, Decisions([hand.actions for hand in record.tape], {}, clock)))


def _room_log(room: Room) -> Iterator[str]:
    record, offer = floor.Record(room), room.offer
    if offer.game == "cash":
        raise InputError(f"{room} is a cash table, not a tournament.")
    if not record.seed or record.tape is None:
        raise InputError(f"The log of {room} holds its seed, which is still secret.")
    players = tuple(sitting.resident.player for sitting in record.sittings)
    format, ladder = (
        offer.format(len(players), room.pool, room.ends - room.opens),
        offer.ladder(len(players), room.pool),
    )
    terms = format, tuple(ladder), deck.commitment(record.seed, "game"), room.seed_chosen
    rebuys = {sitting.entrant: sitting.paid // offer.cost - 1 for sitting in record.sittings if offer.rebuys}
    opening = TournamentOpened(ev.LOG_VERSION, f"room-{room.id}", str(room), players, *terms)
    return _log(opening, record.seed, record.tape, rebuys)


def _log(opening: TournamentOpened, seed: str, tape: Tape, re_entries: dict[int, int] | None = None) -> Iterator[str]:
    return lines(replay(opening, seed, Decisions([hand.actions for hand in tape], re_entries or {}, {})))
