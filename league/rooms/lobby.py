"""A Room's lifecycle: it is created, joined, started and closed. None of this moves a hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from msgspec import UNSET
from msgspec.structs import asdict, replace

from engine.log.events import Player
from league.games import table
from league.minds.kinds import KINDS, Entrant
from league.rooms import bell, players
from league.rooms.config import RoomConfig
from league.rooms.models import Place, Room
from league.rooms.refusals import RefusedError

MOST_OPEN = 50  # For each host,
MOST_COSTLY = 2  # and of those, how many may seat a house mind that solves or calls a model.
WAITS_FOR = timedelta(hours=1)


def find(room_id: str, lock: bool = False) -> Room:
    rooms = Room.objects.select_for_update() if lock else Room.objects.select_related("game")
    if room := rooms.filter(id=room_id).first():
        return room
    raise RefusedError(404, "no_such_room", "There is no such Room.")


def create(host_id: int, config: RoomConfig, clock_s: float | None = None) -> Room:
    if faults := config.faults():
        raise RefusedError(400, "invalid_request", f"{'; '.join(faults)}.")
    if Room.objects.open().filter(host=host_id).count() >= MOST_OPEN:
        raise RefusedError(409, "too_many_rooms", f"A host may have {MOST_OPEN} Rooms open. Close one first.")
    terms = replace(config, seed=UNSET, name=players.one_line(config.name or "") or UNSET)
    return Room.objects.create(
        host_id=host_id,
        terms=msgspec.to_builtins(terms),
        seed=config.seed or "",
        listed=config.visibility == "public",
        clock_s=clock_s or settings.LEAGUE_CLOCK_S,
    )


def join(room_id: str, owner_id: int, name: str = "", mind: str = "remote") -> Place:
    with _waiting(room_id) as room:
        if room.places.filter(owner=owner_id).exists():
            raise RefusedError(409, "already_seated", "You have a seat here, and an owner gets only one.")
        return _seat(room, players.caller(mind, name, room.places.count()), owner_id=owner_id)


def seat_house_mind(room_id: str, host_id: int, name: str) -> Place:
    with _waiting(room_id, host_id) as room:
        player = _house_mind(room, name).player
        costly = [mind for mind, kind in KINDS.items() if not kind.instant and not kind.calls_in]
        others = Room.objects.open().filter(host=host_id, places__mind__in=costly).exclude(id=room.id).distinct()
        if player.mind in costly and others.count() >= MOST_COSTLY:
            detail = f"Minds that solve or call a model sit in {MOST_COSTLY} of a host's Rooms at a time. Close one."
            raise RefusedError(409, "too_many_rooms", detail)
        if room.places.filter(owner=None).count() == room.config.max_seats - 1:
            raise RefusedError(409, "room_full", "The last seat is kept for an owner.")
        return _seat(room, player, house_mind=name)


def start(room_id: str, host_id: int) -> Room:
    with _waiting(room_id, host_id) as room:
        if not _could_start(room, room.config.min_players):
            detail = f"This Room starts with {room.config.min_players} players, at least one of them an owner's."
            raise RefusedError(409, "too_few_players", detail)
        _start(room)
    return room


def close(room_id: str, host_id: int) -> Room:
    """A hand in progress is void."""
    with transaction.atomic():
        room = find(room_id, lock=True)
        _hosted_by(room, host_id)
        if room.game_id:
            room.game = table.stop_game(room.game_id)
        elif not room.closed_at:
            _close_unstarted(room, "stopped")
    return room


def close_abandoned() -> None:
    """Those that never started. A table whose owners have all gone closes as it deals."""
    unstarted = Room.objects.filter(game=None, closed_at=None, made_at__lt=timezone.now() - WAITS_FOR)
    for room_id in list(unstarted.values_list("id", flat=True)):
        with transaction.atomic():
            if (room := find(room_id, lock=True)).status == "waiting":
                _close_unstarted(room, "abandoned")


@contextmanager
def _waiting(room_id: str, host_id: int | None = None) -> Iterator[Room]:
    with transaction.atomic():
        room = find(room_id, lock=True)
        if host_id is not None:
            _hosted_by(room, host_id)
        if room.status != "waiting":
            raise RefusedError(409, "not_waiting", f"This Room is {room.status}, so its roster is frozen.")
        yield room


def _hosted_by(room: Room, owner_id: int) -> None:
    if room.host_id != owner_id:
        raise RefusedError(403, "not_the_host", "Only this Room's host may do that.")


def _seat(room: Room, player: Player, owner_id: int | None = None, house_mind: str = "") -> Place:
    number, starts_at = room.places.count(), room.config.auto_start_min_players
    if number == room.config.max_seats:
        raise RefusedError(409, "room_full", "Every seat is taken.")
    place = room.places.create(number=number, owner_id=owner_id, house_mind=house_mind, **asdict(player))
    if starts_at and _could_start(room, starts_at):
        _start(room)
    return place


def _could_start(room: Room, least: int) -> bool:
    return room.places.count() >= least and room.places.exclude(owner=None).exists()


def _start(room: Room) -> None:
    room.game = table.open_game(
        [_entrant(place) for place in room.places.all()],
        room.config.structure,
        room.seed or None,
        hosted=True,
        game_id=room.id,
        listed=room.listed,
        seed_reveal=room.config.seed_reveal_policy,
        clock_s=room.clock_s,
    )
    room.save(update_fields=["game"])


def _entrant(place: Place) -> Entrant:
    if place.house_mind:
        return _house_mind(place.room, place.house_mind)
    return Entrant(players.caller(place.mind, place.name, place.number), {}, owner_id=place.owner_id)


def _house_mind(room: Room, name: str) -> Entrant:
    entrant = players.house_mind(name)
    if entrant.sealed and room.seed_chosen:
        detail = f"{entrant.player.name} plays a sealed chart, which the host's seed would give away."
        raise RefusedError(409, "sealed_mind", detail)
    return entrant


def _close_unstarted(room: Room, reason: str) -> None:
    room.closed_at, room.close_reason = timezone.now(), reason
    room.save(update_fields=["closed_at", "close_reason"])
    transaction.on_commit(lambda: bell.ring(bell.Ring(room.id, None, True)), robust=True)
