"""Play games in this terminal, by the same turn function that the server's workers call."""

import time
from collections.abc import Sequence

from django.utils import timezone

from engine.errors import InputError
from league.games import log
from league.games.models import Game
from league.games.turns import take_turn
from league.minds.kinds import KINDS
from league.server import kernels
from league.terminal.command import progress_bar


def play_out(games: Sequence[Game], resume_with: str) -> list[Game]:
    """Take each game's steps in turn until all have closed."""
    for game in games:
        if game.hosted:
            raise InputError(f"{game} belongs to the server; `league up` resumes it.")
    if not all(KINDS[player.mind].instant for player in log.opening(games[0].id).players):
        kernels.load_solver()
    these, playing = Game.objects.filter(id__in=[game.id for game in games]), list(games)
    these.update(due_at=timezone.now())
    total = sum(log.opening(game.id).structure.hand_limit or 0 for game in games)
    try:
        with progress_bar("Hands") as progress:
            while open_games := [game for game in playing if not game.closed_at]:
                game = min(open_games, key=lambda game: game.hand_number)
                playing[playing.index(game)] = _step(game, resume_with)
                progress(sum(max(0, game.hand_number - 1) for game in playing), total or None)
    except KeyboardInterrupt:
        these.update(leased_until=None)
        raise InputError(f"Interrupted. `{resume_with}` carries on.") from None
    return playing


def _step(game: Game, resume_with: str) -> Game:
    moved = take_turn(game.id, game.version)
    if moved is None:  # A killed run's lease has still to run out, or staff stopped the game.
        time.sleep(0.2)
        return Game.objects.get(id=game.id)
    if moved.paused:
        raise InputError(f"{moved.paused} Then `{resume_with}` carries on.")
    return moved
