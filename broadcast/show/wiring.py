"""Open a control room in each server that has somewhere to stream to."""

import logging
from typing import Any

from django.dispatch import receiver

from broadcast.show import orders, target
from engine.errors import InputError
from league.games.show import swept
from league.server import background

logger = logging.getLogger(__name__)


@receiver(background.opened)
def open_the_control_room(site: str, **_: Any) -> None:
    if not target.is_set():
        return
    from broadcast.show.control import ControlRoom  # Most servers never stream, and need not load it.

    try:
        room = ControlRoom(site, target.target())
    except InputError as error:
        logger.error("This server cannot stream. %s", error)
        return
    background.repeat(room.tick, every_s=0.5)
    background.closing.connect(lambda **_: room.close(), weak=False)


@receiver(swept)
def close_an_abandoned_show(**_: Any) -> None:
    """Its server may have come back without the key, and so with no control room."""
    orders.close_abandoned()
