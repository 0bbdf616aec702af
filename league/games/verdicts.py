"""Solve the decision in front of a seat while it thinks."""

import os
import time
from threading import BoundedSemaphore

from django.db import connection

from engine.memory import Memory
from engine.observation import observe
from league.games import log
from league.games.models import Game
from solver.book.live import solved_verdicts

LOOK_EVERY_S = 0.02
# More solves than cores would only make each of them late, and use more memory.
CORES = BoundedSemaphore(os.cpu_count() or 1)


def solve_turn(game_id: str, version: int) -> None:
    """Append each better verdict, until the seat acts. The version check keeps every one ahead of the action."""
    this_turn, looked_at = Game.objects.filter(id=game_id, version=version, paused=""), 0.0

    def seat_has_acted() -> bool:
        nonlocal looked_at
        if time.monotonic() - looked_at < LOOK_EVERY_S:
            return False
        looked_at = time.monotonic()
        return not this_turn.exists()

    try:
        with CORES:
            seen = this_turn.first()
            logged = log.current_hand(seen) if seen else []
            if not this_turn.exists():
                return
            for verdict in solved_verdicts(
                observe(log.opening(game_id).structure.kind, logged, Memory()), seat_has_acted
            ):
                with log.locked(game_id) as game:
                    if game.version != version:
                        return
                    log.append(game, [verdict])
    finally:
        connection.close()
