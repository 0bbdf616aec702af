import logging
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any

from django.conf import settings
from django.dispatch import receiver

from broadcast.media.programs import MediaError
from broadcast.show.signals import show_ended
from broadcast.tape import cards, disk, jobs, orders
from broadcast.tape.aside import work_aside
from broadcast.tape.edit import read_edit
from league.celery import app
from league.games.show import swept

logger = logging.getLogger(__name__)
LEAST_FREE_BYTES = 2 * 10**9
LOOK_EVERY_S, AFTER_A_FAULT_S = 3, 120
_rendering, _drawing = Lock(), Lock()  # One of each to a worker. More workers take more segments.
_looked_at = 0.0


@app.task(name="media.render")
def render() -> None:
    if _rendering.acquire(blocking=False):
        try:
            if jobs.is_due() and orders.can_render() and not (_has_room() and work_aside(settings.LEAGUE_TAPE_NICE)):
                time.sleep(AFTER_A_FAULT_S)
        finally:
            _rendering.release()


@app.task(name="media.draw_card")
def draw_card(card: str) -> None:
    if _drawing.acquire(timeout=cards.PATIENCE_S):
        try:
            with ThreadPoolExecutor(1, initializer=_step_back) as thread:
                thread.submit(cards.draw, read_edit(card)).result()
        except MediaError as error:
            logger.warning("A share card was not drawn: %s", error)
        finally:
            _drawing.release()


@receiver([swept, show_ended])
def queue_what_is_due(**_: Any) -> None:
    global _looked_at
    if settings.LEAGUE_TAPE != "off" and time.monotonic() - _looked_at > LOOK_EVERY_S:
        _looked_at = time.monotonic()
        render.apply_async(expires=10)


def _has_room() -> bool:
    if disk.free_bytes() < LEAST_FREE_BYTES:
        logger.warning("Videos are waiting for %d GB of free disk.", LEAST_FREE_BYTES // 10**9)
        return False
    return True


def _step_back() -> None:
    if sys.platform == "linux":  # Elsewhere a priority is the whole process's, and not a thread's.
        os.nice(settings.LEAGUE_TAPE_NICE // 2)  # Somebody is waiting for it.
