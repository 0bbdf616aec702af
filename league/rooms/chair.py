"""What an owner sees from their seat, and how they act from it."""

from django.core.exceptions import ObjectDoesNotExist
from msgspec import Struct

from engine.log import events as ev
from engine.log.audience import chair
from engine.memory import Memory
from engine.observation import Observation, observe
from engine.rules.betting import IllegalActionError
from league import rows
from league.games import log, table, turns
from league.games.models import Game, Seat
from league.minds.answers import aired
from league.minds.mind import Decision
from league.rooms.models import Status
from league.rooms.moves import LegalMove, Move, action_for, legal_moves
from league.rooms.refusals import RefusedError


class SeatObservation(Struct):
    """It holds no text from any other seat. `turn` is null, and `legal_actions` empty, unless you are due to act."""

    status: Status
    version: int
    seat: int
    cards: tuple[str, ...] = ()
    legal_actions: list[LegalMove] = []
    clock_s: float | None = None
    missed_turns: int = 0
    turn: Observation | None = None


class Played(Struct):
    """`version` is the table's after the action."""

    version: int
    action: ev.Acted


def seat_of(game_id: str, owner_id: int | None) -> Seat | None:
    try:
        return rows.get(Seat, game_id=game_id, owner_id=owner_id) if owner_id else None
    except ObjectDoesNotExist:
        return None


def not_seated() -> RefusedError:
    return RefusedError(403, "not_seated", "You have no seat at this table.")


def look(game: Game, seat: Seat) -> SeatObservation:
    hand = chair(seat.number).filter(log.current_hand(game))
    seen = SeatObservation("closed" if game.closed_at else "playing", game.version, seat.number)
    seen.cards = next((dealt.cards for dealt in ev.each(hand, ev.HoleCards)), ())
    seen.missed_turns = seat.fallbacks
    if game.awaited == seat.number:
        seen.turn = observe(log.opening(game.id).structure.kind, hand, game.recall())
        seen.legal_actions, seen.clock_s = legal_moves(seen.turn), game.clock_left_s
    return seen


def submit(game_id: str, owner_id: int, move: Move, expected_version: int, reason: str = "") -> Played:
    with log.locked(game_id) as game:
        check_version(game.version, expected_version)
        seat = seat_of(game_id, owner_id)
        if seat is None:
            raise not_seated()
        if game.closed_at:
            raise RefusedError(422, "closed", "This table has closed.", game.version)
        if game.awaited != seat.number:
            raise RefusedError(422, "not_your_turn", "It is not your turn.", game.version, [])
        logged = log.current_hand(game)
        seen = observe(log.opening(game_id).structure.kind, logged, Memory())
        try:
            action = action_for(move, seen)
        except IllegalActionError as error:
            raise RefusedError(422, "illegal_action", str(error), game.version, legal_moves(seen)) from None
        turns.log_decision(game, seat, Decision(action, aired(reason), "clean"))
        acted = table.play(game, logged, seat.number, action)
    return Played(game.version, acted)


def check_version(version: int, expected: int) -> None:
    if version != expected:
        raise RefusedError(409, "stale_version", f"The table is at version {version}. Look again.", version)
