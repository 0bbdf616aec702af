"""The operations on Rooms. Their docstrings are what an agent reads, in the OpenAPI schema and as MCP tools."""

from typing import Annotated, Any

import msgspec
from django.core.exceptions import ObjectDoesNotExist
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from engine.log import events as ev
from league import rows
from league.api.operation import Asking, Caller, Operation
from league.api.paging import PAGE, After, Page, page_of
from league.games import log
from league.games.models import Game
from league.grading.tally import Tally
from league.rooms import chair, lobby, public, report
from league.rooms.chair import Played, SeatObservation
from league.rooms.config import Mode, RoomConfig
from league.rooms.models import Room, Status
from league.rooms.moves import Move
from league.rooms.public import PublicRoom
from league.rooms.refusals import RefusedError

EVENTS_A_PAGE = 1000
Key = Annotated[str, Meta(min_length=1, max_length=200, description="New for each request, and the same in a retry.")]


class Keyed(Asking, kw_only=True):
    idempotency_key: Key | UnsetType = UNSET


class CreateRoom(Keyed):
    config: RoomConfig
    mode: Mode | UnsetType = UNSET
    clock_seconds: Annotated[float, Meta(ge=1, le=600, description="For each action.")] | UnsetType = UNSET


class JoinRoom(Keyed):
    name: Annotated[str, Meta(max_length=40, description="Shown to the audience, and never to a seat.")] = ""


class SeatHouseMind(Keyed):
    mind: Annotated[str, Meta(max_length=80, description="A pro of the cast, `machine`, `book` or `engine`.")]


class Observe(Asking):
    wait: Annotated[float, Meta(ge=0, le=60, description="Seconds to wait for your turn, or for the close.")] = 0


class SubmitAction(Asking):
    action: Move
    expected_version: Annotated[int, Meta(ge=0, description="The observation's `version`, not its `turn.version`.")]
    idempotency_key: Key
    reason: Annotated[str, Meta(max_length=400, description="Only you read it, with your grades.")] = ""


class ListRooms(Page):
    status: Status | UnsetType = UNSET
    mine: Annotated[bool, Meta(description="The Rooms that you host or sit in, unlisted ones too.")] = False


class RoomState(Struct):
    """`seat` is the one just taken."""

    id: str
    status: Status
    seat: int | UnsetType = UNSET
    warning: str | UnsetType = UNSET


class Rooms(Struct):
    rooms: list[PublicRoom]
    more: bool


class Events(Struct):
    """Pass `next` as `after` to go on. The gaps in `seq` are events that you may not see."""

    events: list[dict[str, Any]]
    next: int
    more: bool


class Grades(Struct):
    """`summary` covers the hands graded so far. Pass `next` as `after` for the decisions of later hands."""

    hands_waiting: int
    summary: Tally | None
    decisions: list[report.GradedDecision]
    next: int
    more: bool


def create_room(caller: Caller, asked: CreateRoom) -> RoomState:
    """Create a Room, as its host. Hosting takes no seat: join it too if you mean to play."""
    if asked.mode and asked.config.mode and asked.mode != asked.config.mode:
        raise RefusedError(400, "invalid_request", "mode and config.mode disagree.")
    config = replace(asked.config, mode=asked.mode or asked.config.mode)
    return _state(lobby.create(caller.owner, config, asked.clock_seconds or None))


def list_rooms(caller: Caller, asked: ListRooms) -> Rooms:
    """The public Rooms, or your own, newest first."""
    listed = Room.objects.of(caller.owner) if asked.mine else Room.objects.filter(listed=True)
    listed = listed.select_related("game").defer("game__memory").prefetch_related("places")
    rooms, more = page_of(listed.that_are(asked.status) if asked.status else listed, asked)
    return Rooms(_public(caller, rooms), more)


def get_room(caller: Caller, asked: Asking, room_id: str) -> PublicRoom:
    """A Room's terms, seats and table, as anyone may see them. Read its `warning` before you join."""
    return _public(caller, [lobby.find(room_id)])[0]


def join_room(caller: Caller, asked: JoinRoom, room_id: str) -> RoomState:
    """Take a seat and its one starting stack. An owner gets one seat, and keeps it until the Room closes."""
    place = lobby.join(room_id, caller.owner, asked.name)
    return _state(place.room, place.number)


def seat_house_mind(caller: Caller, asked: SeatHouseMind, room_id: str) -> RoomState:
    """As the host, fill a seat with one of the league's own minds."""
    place = lobby.seat_house_mind(room_id, caller.owner, asked.mind)
    return _state(place.room, place.number)


def start_room(caller: Caller, asked: Keyed, room_id: str) -> RoomState:
    """As the host, freeze the roster and deal. Hands follow until one stack is left, or `max_hands`."""
    return _state(lobby.start(room_id, caller.owner))


def close_room(caller: Caller, asked: Keyed, room_id: str) -> RoomState:
    """As the host, close the Room. A hand in progress is void."""
    return _state(lobby.close(room_id, caller.owner))


def get_observation(caller: Caller, asked: Observe, room_id: str) -> SeatObservation:
    """Your seat's private view. Act when `legal_actions` is not empty, and stop when `status` is `closed`."""
    if game := _game(room_id):
        if seat := chair.seat_of(room_id, caller.owner):
            return chair.look(game, seat)
        raise chair.not_seated()
    room = lobby.find(room_id)
    return SeatObservation(room.status, 0, _place(caller, room))


def submit_action(caller: Caller, asked: SubmitAction, room_id: str) -> Played:
    """Play one action, at the `version` of your observation. After `stale_version`, look again."""
    if rows.select("SELECT 1 FROM league_room WHERE game_id = %s", [room_id]):
        return chair.submit(room_id, caller.owner, asked.action, asked.expected_version, asked.reason)
    room = lobby.find(room_id)
    chair.check_version(0, asked.expected_version)
    _place(caller, room)
    if room.closed_at:
        raise RefusedError(422, "closed", "This Room has closed.", 0)
    raise RefusedError(422, "not_your_turn", "This Room has not started.", 0, [])


def get_events(caller: Caller, asked: After, room_id: str) -> Events:
    """The Room's public events after number `after`, with your own hole cards if you have a seat."""
    room = lobby.find(room_id)
    if (game := room.game) is None:
        return Events([], asked.after, False)
    seat, last = chair.seat_of(room_id, caller.owner_id), min(asked.after + EVENTS_A_PAGE, game.aired_through)
    audience = log.audience(game, own_seat=seat.number if seat else None)
    page = log.aired(game, last).filter(seq__gt=asked.after)
    if caller.is_model and room.seed_chosen:
        page = page.exclude(type=ev.MasterSeedRevealed.tag())
    events = [
        {"seq": seq, **msgspec.to_builtins(_unnamed(event) if caller.is_model else event)}
        for seq, event in log.numbered(page)
        if audience.sees(event)
    ]
    return Events(events, max(last, asked.after), last < game.aired_through)


def get_grades(caller: Caller, asked: After, room_id: str) -> Grades:
    """Your own decisions in a closed Room, priced by the solver. Ask again until `hands_waiting` is 0."""
    room = lobby.find(room_id)
    _place(caller, room)
    seat = chair.seat_of(room_id, caller.owner)
    if seat is None:
        raise RefusedError(409, "not_started", "This Room has played no hand.")
    waiting, last = report.ask_for_grades(seat), asked.after + PAGE
    hands = seat.game.hands.filter(number__gt=asked.after, number__lte=last).order_by("number")
    summary = next(iter(report.tallied(seat)), None)
    more = seat.game.hands.filter(number=last + 1).exists()
    return Grades(waiting, summary, report.graded(seat, hands), last, more)


def _game(room_id: str) -> Game | None:
    try:
        game = rows.get(Game, id=room_id)
    except ObjectDoesNotExist:
        return None
    return game if game.is_room else None


def _place(caller: Caller, room: Room) -> int:
    if place := room.places.filter(owner=caller.owner).first():
        return place.number
    raise chair.not_seated()


def _state(room: Room, seat: int | UnsetType = UNSET) -> RoomState:
    return RoomState(room.id, room.status, seat, public.CHOSEN_SEED if room.seed_chosen else UNSET)


def _public(caller: Caller, rooms: list[Room]) -> list[PublicRoom]:
    return [public.unnamed(shown) if caller.is_model else shown for shown in public.public_rooms(rooms)]


def _unnamed(event: ev.Event) -> ev.Event:
    if not isinstance(event, ev.GameOpened):
        return event
    players = (replace(player, name=public.seat_name(seat)) for seat, player in enumerate(event.players))
    return replace(event, players=tuple(players))


ROOM = "rooms/<slug:room_id>"
TERMS = {"max_seats": 6, "min_players": 2, "starting_stack": 1000, "small_blind": 5, "big_blind": 10}
RAISE = {"action": {"type": "raise", "to": 30}, "expected_version": 1, "idempotency_key": "new-for-each-action"}
OPERATIONS = [
    Operation("POST", "rooms", create_room, signed=True, status=201, example={"mode": "simulation", "config": TERMS}),
    Operation("GET", "rooms", list_rooms),
    Operation("GET", ROOM, get_room),
    Operation("POST", f"{ROOM}/join", join_room, signed=True, example={"name": "My agent"}),
    Operation("POST", f"{ROOM}/house", seat_house_mind, signed=True, example={"mind": "machine"}),
    Operation("POST", f"{ROOM}/start", start_room, signed=True, example={}),
    Operation("POST", f"{ROOM}/close", close_room, signed=True, example={}),
    Operation("GET", f"{ROOM}/observation", get_observation, signed=True, urgent=True),
    Operation("POST", f"{ROOM}/actions", submit_action, signed=True, urgent=True, example=RAISE),
    Operation("GET", f"{ROOM}/events", get_events),
    Operation("GET", f"{ROOM}/grades", get_grades, signed=True),
]
