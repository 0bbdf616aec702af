"""Solve the decision in front of a seat while it thinks."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Semaphore, get_ident

from django.db import connection

from engine.memory import Memory
from engine.observation import observe
from league import rows
from league.games import log
from league.games.models import Game
from solver.book.streets import THREADS
from solver.book.verdicts import live_verdicts

LOOK_EVERY_S, WAIT_S, RENEW_EVERY_S = 0.02, 0.25, 3.0
# More solves than the cores can run would only make each of them late, and every table with them.
CORES = Semaphore(max(1, (os.cpu_count() or 1) // THREADS))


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
    looked_at, acted = 0.0, False

    def seat_has_acted() -> bool:
        nonlocal looked_at, acted
        if not acted and time.monotonic() - looked_at > LOOK_EVERY_S:
            sql = "SELECT 1 FROM league_game WHERE id = %s AND version = %s AND paused = ''"
            looked_at, acted = time.monotonic(), not rows.select(sql, [game_id, version])
        return acted

    if seat_has_acted():
        return
    seen = rows.get(Game, id=game_id)
    cores = Semaphore() if seen.featured else CORES  # The show's verdicts wait for no other table's.
    while not cores.acquire(timeout=WAIT_S):
        if seat_has_acted():
            return
    try:
        with _live():
            if seen.version != version or seat_has_acted():
                return
            observation = observe(log.opening(game_id).structure.played_as, log.current_hand(seen), Memory())
            for verdict in live_verdicts(observation, seat_has_acted):
                with log.locked(game_id) as game:
                    if game.version != version:
                        return
                    log.append(game, [verdict])
    finally:
        cores.release()


def solve_beside(game_id: str, version: int) -> None:
    """For a terminal's game, on a thread that ends with the solve."""
    try:
        solve_turn(game_id, version)
    finally:
        connection.close()
