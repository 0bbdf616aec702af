"""Set a camera up, keep it on the studio's scene, and start it again when it loses its picture."""

import logging
import time

from broadcast.overlay import studio
from broadcast.show.cameras import Camera, scene_name
from broadcast.show.models import Show
from broadcast.show.obs.client import KICKED, ObsError
from broadcast.show.relay import Feed, Relay
from engine.errors import InputError

logger = logging.getLogger(__name__)
PICTURE_WITHIN_S, RETRY_S = 120, 15
SPEED_WINDOW_S, LEAST_SPEED = 20, 0.9
TOO_SLOW = "This computer cannot encode the show in real time. Lower LEAGUE_STREAM_HEIGHT."


class Cameraman:
    feed: Feed

    def __init__(self, camera: Camera, show: Show, relay: Relay) -> None:
        self.camera, self.show, self.relay = camera, show, relay
        self.alarm, self.rolled_at = "", 0.0
        self.timed_from: tuple[float, int] | None = None

    def roll(self) -> None:
        self.rolled_at, self.timed_from = time.monotonic(), None
        self.feed = self.camera.roll(self.relay, self._scene())

    def tend(self) -> None:
        now, feed = time.monotonic(), self.feed
        try:
            if feed.flowing:
                self.camera.cut(self._scene())
                self._time(now)
            elif feed.ended or feed.heard or now - self.rolled_at > PICTURE_WITHIN_S:
                if self.alarm in ("", TOO_SLOW):
                    self._sound(f"{self.camera.name} has lost its picture.")
                # One that is only stalled may come back by itself, and sooner than a new one would.
                if now - max(self.rolled_at, 0 if feed.ended else feed.heard) > RETRY_S:
                    self.camera.close()
                    self.roll()
        except InputError as error:
            if isinstance(error, ObsError) and error.code == KICKED:
                raise  # The protocol forbids calling again.
            self._sound(str(error))
            feed.child.end()

    def _scene(self) -> str:
        return scene_name(self.show, studio.current().showing)

    def _time(self, now: float) -> None:
        if self.timed_from is None:
            self.alarm, self.timed_from = "", (now, self.feed.ms)
        elif (passed_s := now - self.timed_from[0]) >= SPEED_WINDOW_S:
            speed = (self.feed.ms - self.timed_from[1]) / 1000 / passed_s
            self._sound(TOO_SLOW if speed < LEAST_SPEED else "")
            self.timed_from = now, self.feed.ms

    def _sound(self, alarm: str) -> None:
        if alarm not in ("", self.alarm):
            logger.error("%s", alarm)
        self.alarm, self.timed_from = alarm, None
