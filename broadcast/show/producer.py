"""Take one show on air step by step, keep it there, and take it off. Whatever ends it, every step is undone."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Event, Thread
from typing import cast

import msgspec
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from broadcast.chat import polls
from broadcast.media.encoder import stated_kbps, station_encoder
from broadcast.overlay import studio
from broadcast.show import bill, cameras, measure, orders, preflight
from broadcast.show.cameraman import PICTURE_WITHIN_S, Cameraman
from broadcast.show.director import LEAD_IN_S, director_for, hold_the_deal
from broadcast.show.models import ON_AIR, STARTING, Show
from broadcast.show.preflight import Caution, Check, Step
from broadcast.show.relay import Relay
from engine.errors import InputError

logger = logging.getLogger(__name__)
CONNECT_WITHIN_S = 45


class CalledOffError(Exception):
    """Staff stopped the show, or another control room has it."""


class Producer(Thread):
    def __init__(self, show: Show, relay: Relay, site: str) -> None:
        super().__init__(name="producer", daemon=True)
        self.show, self.relay, self.site = show, relay, site
        self.relieved, self.undo = Event(), ExitStack()
        self.cameraman: Cameraman | None = None
        self.steps: list[Step] = []

    def run(self) -> None:
        trouble = ""
        try:
            with self.undo, suppress(CalledOffError):
                self._go_on_air()
                self._stay_on_air(cast(Cameraman, self.cameraman))
        except InputError as error:
            trouble = self.relay.target.redact(str(error))
        except Exception:
            logger.exception("%s failed.", self.show)
            trouble = "It failed; see the server's log."
        if not self.relieved.is_set():
            if trouble:
                logger.error("%s is off: %s", self.show, trouble)
            orders.close(self.show.id, trouble)
        connection.close()

    def _go_on_air(self) -> None:
        show, resumed = self.show, bool(self.show.started_at or self.show.game_id or self.show.tournament_id)
        steps: dict[str, Check] = {} if resumed else preflight.checks(show.kind, show.camera)
        steps |= {"Encoder": self._size_the_encoder, "Camera": self._set_up_the_camera}
        # A show that is being carried on is not ended for a line that is down. The relay keeps trying.
        steps |= {} if resumed else {"Relay": self._connect, "Game": self._start_the_game, "On air": self._check}
        bill.hold_the_stage(show)
        for name, check in steps.items():
            self._carry_on()
            self._note(Step(name, "running"))
            self._note(step := preflight.attempt(name, check))
            if step.state == "failed":
                raise InputError(f"{name}: {step.says}")
        Show.objects.filter(id=show.id, state=STARTING).update(state=ON_AIR, started_at=timezone.now())
        if show.kind != "cash" and show.game and not resumed and not show.game.recorded:
            with suppress(InputError):  # There is no chat to ask.
                polls.who_wins(show.game)

    def _size_the_encoder(self) -> str:
        show, target = self.show, self.relay.target
        basis = "stated" if (kbps := show.uplink_kbps or stated_kbps()) else ""
        # Only Twitch hides a test stream, and a second connection would cut off the first.
        wanted = (show.measure or (target.is_twitch and not kbps)) and not show.started_at
        if wanted and not self.relay.feeds and not self.relay.uplink:
            kbps, basis = max(1, measure.uplink_kbps(target)), "measured"
            Show.objects.filter(id=show.id).update(uplink_kbps=kbps)
        self.encoder = station_encoder(kbps)
        if not basis:
            return Caution(f"{self.encoder}, for an uplink that was not measured. State it in LEAGUE_UPLINK_MBPS.")
        return f"{self.encoder}, for a {basis} uplink of {kbps / 1000:.1f} Mb/s"

    def _set_up_the_camera(self) -> str:
        studio.cut_to("table" if self.show.started_at else "starting", title=str(self.show))
        studio.set_on_air(True)
        self.undo.callback(self.relay.unplug, "camera")
        *preferred, last = cameras.choice(self.show.camera)
        passed_over = ""
        for kind in preferred:
            try:
                return self._try_camera(kind)
            except InputError as error:
                passed_over = str(error)
        found = self._try_camera(last)
        return Caution(f"{found}. {passed_over}") if passed_over else found

    def _try_camera(self, kind: str) -> str:
        camera = cameras.camera(kind, self.show, self.site, self.encoder)
        with ExitStack() as trial:
            trial.callback(camera.close)
            cameraman = Cameraman(camera, self.show, self.relay)
            cameraman.roll()
            feed = cameraman.feed
            self._wait(lambda: self.relay.carries("camera") or feed.ended, PICTURE_WITHIN_S)
            if not self.relay.carries("camera"):
                raise InputError(f"{camera.name} gave no picture. {' '.join(feed.child.last_words())}".strip())
            self.undo.push(trial.pop_all())
        self.cameraman = cameraman
        return camera.name

    def _connect(self) -> str:
        relay, failures = self.relay, self.relay.failures
        self._wait(lambda: bool(relay.connected_at) or relay.failures > failures + 1, CONNECT_WITHIN_S)
        if not relay.connected_at:
            cause = relay.alarm or f"{relay.target} did not answer."
            raise InputError(f"{cause.rstrip('.')}. Check LEAGUE_STREAM_URL, the key and the network.")
        return f"Streaming to {relay.target}"

    def _start_the_game(self) -> str:
        show = self.show
        with transaction.atomic():
            if cause := bill.obstacle(show.kind):
                raise InputError(cause)
            bill.put_on(show)
            if show.game_id:
                hold_the_deal(show.game_id, 0, LEAD_IN_S * settings.LEAGUE_PACE)
        return str(show.game or show.tournament or "The lessons")

    def _check(self) -> str:
        """A service that refuses a key may take the first seconds of a stream before it hangs up."""
        uplink = self.relay.uplink
        sent = uplink.sent[1] if uplink else 0
        self._wait(lambda: not uplink or uplink.sent[1] > sent or not uplink.child.running, CONNECT_WITHIN_S)
        if not (uplink and uplink.child.running and uplink.sent[1] > sent):
            raise InputError(self.relay.alarm or f"{self.relay.target} took the stream, and then hung up.")
        if not (self.relay.carries("camera") and len(self.relay.feeds["camera"].setup) == 2):
            raise InputError("The camera is not giving both picture and sound.")
        return "Picture and sound are going out"

    def _stay_on_air(self, cameraman: Cameraman) -> None:
        director = director_for(self.show)
        while True:
            try:
                self._carry_on()
                if not director.direct(time.monotonic()):
                    return
                cameraman.tend()
            except DatabaseError:  # The picture needs no database, so the stream stays up.
                logger.exception("The director will try again.")
                connection.close()
                self.relieved.wait(2)
            self.relieved.wait(0.2)

    def _wait(self, condition: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not condition() and time.monotonic() < deadline:
            self._carry_on()
            self.relieved.wait(0.1)

    def _carry_on(self) -> None:
        self.show.refresh_from_db(fields=["state", "held_scene", "until"])
        if self.relieved.is_set() or self.show.state not in (STARTING, ON_AIR):
            raise CalledOffError

    def _note(self, step: Step) -> None:
        step = msgspec.structs.replace(step, says=self.relay.target.redact(step.says))
        self.steps = [*(done for done in self.steps if done.name != step.name), step]
        Show.objects.filter(id=self.show.id).update(steps=msgspec.to_builtins(self.steps))
