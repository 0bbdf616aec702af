"""Hand a game's next piece of work to whoever does it, once the transaction that made it due has committed."""

from threading import Timer
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from engine.log.events import Player
from league.games.models import Game
from league.minds.kinds import KINDS

QUICK_ANSWER_S = 0.05


def next_step(game: Game) -> None:
    """A terminal's game needs nothing queued: its command takes the steps in a loop."""
    if game.hosted:
        _send("league.take_turn", game, max(0, (game.due_at - timezone.now()).total_seconds()))


def solve(game: Game, actor: Player) -> None:
    if KINDS[actor.mind].instant and not game.pace:
        return  # The seat will have acted before a solve could begin.
    if game.hosted:
        _send("league.solve_turn", game, 0)
    else:
        beside = Timer(QUICK_ANSWER_S, import_string("league.games.verdicts.solve_beside"), [game.id, game.version])
        transaction.on_commit(beside.start)


def _send(task: str, game: Game, wait_s: float) -> None:
    arguments = game.id, game.version
    # If the broker is down the step is still due in the database, where the sweeper will find it.
    transaction.on_commit(lambda: send_task(task, arguments, countdown=wait_s or None), robust=True)


def send_task(task: str, arguments: tuple[object, ...] = (), **options: Any) -> None:
    from league.celery import app  # Slow to load, and most commands queue nothing.

    app.send_task(task, arguments, **options)
