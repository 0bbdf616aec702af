"""One press from a terminal: find a server or start one, give the order, and follow it."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import timedelta
from typing import Any

import msgspec
from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from broadcast.show import launched, orders
from broadcast.show.children import python
from broadcast.show.models import STARTING, Channel, Show
from broadcast.show.preflight import Step
from broadcast.show.target import target
from engine.errors import InputError
from league.management.commands.up import claim_home
from league.terminal.command import asides

SERVER = "server"
STARTUP_S, SETTLE_S = 900, 20  # A first start compiles the rules and the solver.
MARKS = {"ok": ("✓", "green"), "warning": ("!", "yellow"), "failed": ("✗", "bold red")}


def go_on_air(kind: str, port: int, minutes: float | None, **terms: Any) -> None:
    with ExitStack() as undo:
        if not has_a_server():
            target()
            if not orders.current_show() and (cause := orders.refusal(kind)):
                raise InputError(cause)
            undo.callback(launched.end, SERVER)
            start_a_server(port)
            if interrupted := orders.current_show():
                undo.pop_all()
                asides.print(f"The server is carrying on with the show that was interrupted: {interrupted}.")
                _until(lambda: orders.status().on_air or not orders.current_show(), 120)
                return
        until = timezone.now() + timedelta(minutes=minutes) if minutes else None  # A server may take minutes to start.
        show = orders.start_show(kind, until=until, **terms)
        undo.callback(take_off_air, show)  # After Ctrl-C too.
        follow(show)
        undo.pop_all()
    _until(lambda: orders.status().on_air, SETTLE_S)  # The control room reports twice a second.


def forget_a_dead_server() -> bool:
    """Returns whether there is no server. The embedded league's holds a lock, which tells sooner than its lease."""
    if settings.CLUSTER:
        return not orders.status().staffed
    with suppress(InputError), claim_home():
        Channel.objects.update(leased_until=None)
        return True
    return False


def has_a_server() -> bool:
    if forget_a_dead_server():
        return False
    if _until(lambda: orders.status().staffed, SETTLE_S):
        return True
    target()
    raise InputError("The league is running, but it started with nowhere to stream to. Stop it, and press again.")


def start_a_server(port: int) -> None:
    server = launched.launch(SERVER, python("league.cli", "up", "--no-show", "--port", port), os.environ)
    with asides.status("Starting the league's server"):
        _until(lambda: server.poll() is not None or orders.status().staffed, STARTUP_S)
    if not orders.status().staffed:
        raise InputError(f"The server did not start. {launched.last_words(SERVER)}")


def follow(show: Show) -> None:
    told = 0
    with asides.status("Starting") as spinner:
        while True:
            show.refresh_from_db()
            for step in msgspec.convert(show.steps, list[Step])[told:]:
                if step.state == "running":
                    spinner.update(step.name)
                else:
                    tell(step)
                    told += 1
            if show.state != STARTING and (show.started_at or not show.is_open):
                break
            if not orders.status().staffed:
                raise InputError("The server stopped before the show was on air.")
            time.sleep(0.2)
    if not show.started_at:
        raise InputError(f"The show did not start, and its steps are undone. {show.trouble or 'It was stopped.'}")


def tell(step: Step) -> None:
    mark, style = MARKS[step.state]
    asides.print(f"{mark} {step.name:13}{step.says}", style=style, soft_wrap=True)


def take_off_air(show: Show) -> None:
    """Wait until its camera is off, and the relay has hung up or gone back to the station."""
    with asides.status("Going off air"):
        while Show.objects.filter(id=show.id, is_open=True).exists():
            orders.stop_show()  # Again each time, since it closes the show itself if the server has died.
            time.sleep(0.2)
        handed_back = Channel.objects.filter(Q(connected_at=None) | Q(source__in=["clip", "slate"]))
        _until(lambda: handed_back.exists() or not orders.status().staffed, SETTLE_S)
    if not orders.status().staffed:
        launched.end("obs")


def _until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return met
