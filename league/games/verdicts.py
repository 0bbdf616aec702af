"""Solve the decision in front of a seat while it thinks."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, get_ident

from django.db import connection

from engine.memory import Memory
from engine.observation import observe
from league.games import log
from league.games.models import Game
from solver.book.verdicts import live_verdicts

LOOK_EVERY_S, RENEW_EVERY_S = 0.02, 3.0
# More solves than cores would only make each of them late, and use more memory.
CORES = BoundedSemaphore(os.cpu_count() or 1)


_solving_live: set[int] = set()


class Background:
    """Called between the iterations of a solve that nobody is watching: it waits out live solves, and never stops."""

    def __init__(self, renew_lease: Callable[[], object]) -> None:
        self.renew_lease, self.renewed_at = renew_lease, time.monotonic()

    def __call__(self) -> bool:
        while True:
            if time.monotonic() - self.renewed_at > RENEW_EVERY_S:
                self.renew_lease()
                self.renewed_at = time.monotonic()
            if not _solving_live:
                return False
            time.sleep(LOOK_EVERY_S)


@contextmanager
def _live() -> Iterator[None]:
    _solving_live.add(get_ident())
    try:
        yield
    finally:
        _solving_live.discard(get_ident())


def solve_turn(game_id: str, version: int) -> None:
    """Append each better verdict, until the seat acts. The version check keeps every one ahead of the action."""
    this_turn, looked_at, acted = Game.objects.filter(id=game_id, version=version, paused=""), 0.0, False

    def seat_has_acted() -> bool:
        nonlocal looked_at, acted
        if not acted and time.monotonic() - looked_at > LOOK_EVERY_S:
            looked_at, acted = time.monotonic(), not this_turn.exists()
        return acted

    try:
        with CORES, _live():
            seen = this_turn.first()
            logged = log.current_hand(seen) if seen else []
            if not this_turn.exists():
                return
            for verdict in live_verdicts(
                observe(log.opening(game_id).structure.kind, logged, Memory()), seat_has_acted
            ):
                with log.locked(game_id) as game:
                    if game.version != version:
                        return
                    log.append(game, [verdict])
    finally:
        connection.close()
