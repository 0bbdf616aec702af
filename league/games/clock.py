"""A game's table clock. Each change goes into its log."""

from django.conf import settings
from django.utils import timezone

from engine.errors import InputError
from engine.tournament.clock import BREAK_S, Order
from league.games import log, queue
from league.games.models import Game

ORDERS: dict[Order, str] = {
    "pause": "pause before the next action",
    "resume": "resume, or end the break",
    "hold": "hold this level",
    "release": "release the level",
    "break": "break for five minutes after this hand",
}


def level_s(pace: float) -> float:
    """A game that waits for no audience would be over in its first timed level, so its hands count the levels."""
    return settings.LEAGUE_LEVEL_S if pace else 0


def give_order(game_id: str, order: Order, break_s: float = BREAK_S, from_director: bool = False) -> None:
    with log.locked(game_id) as game:
        if game.closed_at or not game.table_clock:
            raise InputError(f"{game} {'is over' if game.closed_at else 'has no table clock'}.")
        if log.opening(game_id).structure.directed and not from_director:
            raise InputError(f"{game} keeps its tournament's clock. Give the order to the tournament.")
        clock = game.clock
        log.append(game, [clock.obey(order, timezone.now().timestamp(), break_s)])
        game.clock = clock
        if order == "resume" and (game.called or not from_director):  # A table with no hand called goes on waiting.
            game.due_at = min(game.due_at, timezone.now())
            queue.next_step(game)


def consult(game_id: str, between_hands: bool) -> Game:
    """Bring the clock up to date for a step that holds the lease. If it is stopped, the step is put off."""
    with log.locked(game_id) as game:
        if game.closed_at:
            return game
        if between_hands:
            clock = game.clock
            log.append(game, clock.between_hands(timezone.now().timestamp()))
            game.clock = clock
        if game.wait_for_clock():
            game.leased_until = None  # The sweeper finds the end of a break.
    return game
