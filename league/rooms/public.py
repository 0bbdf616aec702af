"""A Room as anyone may see it, drawn from the frame that its audience gets."""

from datetime import datetime
from typing import Literal

from msgspec import UNSET, Struct
from msgspec.structs import replace

from engine.frames import Frame, SeatView, frame
from engine.log import events as ev
from league.games import log
from league.games.models import Game
from league.rooms.config import RoomConfig
from league.rooms.models import Room, Status

CHOSEN_SEED = (
    "The host chose this Room's seed, and so can know every card, as can anyone who guesses it. It is unranked."
)


class PublicSeat(Struct):
    """`cards` are those tabled at a showdown."""

    seat: int
    name: str
    mind: str
    label: str
    stack: int
    wager: int = 0
    status: Literal["in", "all_in", "folded", "out"] = "in"
    position: str = ""
    cards: tuple[str, ...] | None = None


class PublicHand(Struct):
    """`pot` includes the wagers on this street."""

    number: int
    commitment: str
    street: str
    board: tuple[str, ...]
    pot: int
    pots: tuple[int, ...]
    button: int | None
    to_act: int | None


class PublicRoom(Struct):
    """The stacks and the pot always add up to `issued`. `seed` is the master seed, once the policy has revealed it."""

    id: str
    status: Status
    config: RoomConfig
    clock_seconds: float
    created_at: datetime
    ranked: bool
    warning: str | None
    issued: int
    seats: list[PublicSeat]
    version: int = 0
    hands: int = 0
    hand: PublicHand | None = None
    paused: str | None = None
    close_reason: str | None = None
    commitment: str | None = None
    seed: str | None = None
    last_hash: str | None = None


def public_rooms(rooms: list[Room]) -> list[PublicRoom]:
    games = [room.game for room in rooms if room.game]
    openings, latest = log.openings(games), log.latest_hands(games)
    return [
        _with_table(_terms(room), room.game, openings[room.id], latest[room.id]) if room.game else _terms(room)
        for room in rooms
    ]


def _terms(room: Room) -> PublicRoom:
    stack = room.config.starting_stack
    seats = [PublicSeat(place.number, place.name, place.mind, place.label, stack) for place in room.places.all()]
    return PublicRoom(
        id=room.id,
        status=room.status,
        config=room.config,
        clock_seconds=room.clock_s,
        created_at=room.made_at,
        ranked=not room.seed_chosen,
        warning=CHOSEN_SEED if room.seed_chosen else None,
        issued=stack * len(seats),
        seats=seats,
        close_reason=room.close_reason or None,
    )


def unnamed(room: PublicRoom) -> PublicRoom:
    """Without what outsiders wrote, for a reader that may be a model."""
    seats = [replace(seat, name=seat_name(seat.seat)) for seat in room.seats]
    seed = room.seed if room.ranked else None  # A chosen seed is the host's own text.
    return replace(room, config=replace(room.config, name=UNSET), seats=seats, seed=seed)


def seat_name(seat: int) -> str:
    return f"Seat {seat + 1}"


def _with_table(room: PublicRoom, game: Game, opening: ev.GameOpened, latest: list[log.Numbered]) -> PublicRoom:
    audience = log.audience(game, opened=opening)
    table, seen = frame([(1, opening), *latest], audience), audience.filter(event for _, event in latest)
    return replace(
        room,
        seats=[_seat(number, seat) for number, seat in enumerate(table.seats)],
        version=game.version,
        hands=game.hand_number,
        hand=_hand(table) if game.hand_number and not game.closed_at else None,
        paused=game.paused or None,
        close_reason=next((closed.reason for closed in ev.each(seen, ev.GameClosed)), None),
        commitment=opening.commitment,
        seed=next((revealed.seed for revealed in ev.each(seen, ev.MasterSeedRevealed)), None),
        last_hash=game.last_hash,
    )


def _seat(number: int, seat: SeatView) -> PublicSeat:
    who = seat.player.name, seat.player.mind, seat.player.label
    return PublicSeat(number, *who, seat.stack, seat.wager, seat.status, seat.position, seat.cards)


def _hand(table: Frame) -> PublicHand:
    chips = table.pot, table.pots
    return PublicHand(table.hand, table.commitment, table.street, table.board, *chips, table.button, table.to_act)
