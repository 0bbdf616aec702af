"""Play a tournament in this terminal, by the same steps that the server's workers take."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.utils import timezone

from engine.errors import InputError
from house.tournaments import running, tables
from house.tournaments.models import Tournament
from league.games.models import Game
from league.games.turns import take_turn
from league.server import kernels
from league.server.background import WORKER_THREADS
from league.terminal.command import progress_bar

WAIT_S = 0.2


def play_out(tournament: Tournament, resume_with: str) -> Tournament:
    if tournament.hosted and not tournament.closed_at:
        raise InputError(f"{tournament} belongs to the server; `league up` resumes it.")
    if tournament.contestants.exclude(mind="chart").exists():
        kernels.load_solver()
    tables.busy(tournament).update(due_at=timezone.now())  # A table that paused the last run is tried again at once.
    stopping = False
    try:
        with progress_bar(f"{tournament}: players out") as progress, ThreadPoolExecutor(WORKER_THREADS) as pool:
            try:
                while not tournament.closed_at:
                    if games := list(tables.busy(tournament)):
                        beside = [pool.submit(_in_a_thread, game, lambda: stopping) for game in games[1:]]
                        pauses = [_finish_hand(games[0], lambda: False), *(hand.result() for hand in beside)]
                        if any(pauses):
                            raise InputError(f"{max(pauses)} Then `{resume_with}` carries on.")
                    if not running.step(tournament.id):
                        time.sleep(WAIT_S)  # The clock is stopped.
                    tournament = Tournament.objects.get(id=tournament.id)
                    progress(sum(map(bool, tournament.saved["places"])), len(tournament.saved["places"]))
            finally:
                stopping = True
    except KeyboardInterrupt:
        tables.busy(tournament).update(leased_until=None)
        raise InputError(f"Interrupted. `{resume_with}` carries on.") from None
    return tournament


def _finish_hand(game: Game, stopping: Callable[[], bool]) -> str:
    """Returns why the table cannot go on, if it cannot."""
    while game.called and not game.closed_at and not stopping():
        if moved := take_turn(game.id, game.version):
            if (game := moved).paused:
                return game.paused
        else:  # A killed run's lease has still to run out, or the clock is paused.
            time.sleep(WAIT_S)
            game = Game.objects.get(id=game.id)
    return ""


def _in_a_thread(game: Game, stopping: Callable[[], bool]) -> str:
    try:
        return _finish_hand(game, stopping)
    finally:
        connection.close()
