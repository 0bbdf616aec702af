"""One outgoing stream that stays up while its source changes.

Each source is a program that writes FLV. The relay cuts between them on keyframes and renumbers their timestamps, so
the target sees one unbroken stream and nothing is encoded twice.
"""

import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Event, RLock, Thread
from typing import Literal

from broadcast.show import flv
from broadcast.show.children import Child, ffmpeg
from broadcast.show.target import Target
from broadcast.show.uplink import Uplink
from engine.errors import InputError

logger = logging.getLogger(__name__)
Slot = Literal["camera", "standby"]
TO_THE_RELAY = ("-flvflags", "no_duration_filesize", "-flush_packets", "1", "-f", "flv", "pipe:1")
FRAME_MS = 34
STALLED_S = 5
LONGEST_WAIT_S, STEADY_S = 10, 60
LONGEST_CONNECTION_S = 47.5 * 3600  # Twitch ends a broadcast at 48 hours.
LINGER_S = 4  # With no source, in case the station is about to hand it one.
REST_S = 2  # Between the two connections of a planned restart.
MOST_KEPT = 2000  # Tags since a keyframe. A source that sends none must not fill the memory.


class Feed:
    def __init__(self, command: Sequence[str], take: Callable[["Feed", flv.Tag], None]) -> None:
        self.child, self.setup = Child(command), dict[int, flv.Tag]()
        self.heard, self.ms, self.ended = 0.0, 0, False
        Thread(target=self._read, args=[take], daemon=True).start()

    @property
    def flowing(self) -> bool:
        return not self.ended and bool(self.heard) and time.monotonic() - self.heard < STALLED_S

    def _read(self, take: Callable[["Feed", flv.Tag], None]) -> None:
        with self.child.output as stream:
            for tag in flv.tags(stream):
                if tag.is_setup:
                    self.setup[tag.track] = tag
                else:
                    self.heard, self.ms = time.monotonic(), tag.ms
                    take(self, tag)
        self.ended = True


def file_command(path: Path, start_s: float = 0, loop: bool = False) -> list[str]:
    position = ("-stream_loop", "-1") if loop else ("-ss", f"{start_s:.3f}") if start_s > 0 else ()
    tracks = "-map", "0:v:0", "-map", "0:a:0", "-c", "copy"
    return ffmpeg("-re", *position, "-i", f"file:{path}", *tracks, *TO_THE_RELAY)


class Relay:
    """It carries the camera while that has a picture, and otherwise the standby. With neither, it hangs up."""

    def __init__(self, target: Target) -> None:
        self.target, self.lock, self.closed = target, RLock(), Event()
        self.feeds: dict[Slot, Feed] = {}
        self.carried: Feed | None = None
        self.uplink: Uplink | None = None
        self.alarm, self.drops = "", 0
        self._cut_ms = self._offset_ms = self._end_ms = self._origin_ms = 0
        self._last_ms = {flv.AUDIO: 0, flv.VIDEO: 0}
        self._since_keyframe: list[flv.Tag] = []
        self._not_before, self.failures = 0.0, 0
        Thread(target=self._tend, name="relay", daemon=True).start()

    def plug(self, slot: Slot, command: Sequence[str]) -> Feed:
        with self.lock:
            if self.closed.is_set():
                raise InputError("The relay is closed.")
            feed = Feed(command, self._take)
            self.unplug(slot)
            self.feeds[slot] = feed
            return feed

    def unplug(self, slot: Slot) -> None:
        with self.lock:
            if feed := self.feeds.pop(slot, None):
                feed.ended = True
                feed.child.end()

    @property
    def connected_at(self) -> float | None:
        uplink = self.uplink
        return uplink.connected_at if uplink and uplink.child.running else None

    def carries(self, slot: Slot) -> bool:
        feed = self.feeds.get(slot)
        return feed is not None and feed is self.carried and feed.flowing

    def restart(self) -> None:
        """Hang up cleanly and call again, which a service counts as a new broadcast."""
        self._hang_up(rest_s=REST_S, grace_s=3)

    def close(self) -> None:
        with self.lock:
            self.closed.set()
            for slot in list(self.feeds):
                self.unplug(slot)
        self._hang_up(rest_s=0, grace_s=3)

    def _take(self, feed: Feed, tag: flv.Tag) -> None:
        with self.lock:
            if feed is not self.carried and tag.is_keyframe and self._outranks(feed):
                self.carried, self._cut_ms = feed, self._end_ms + FRAME_MS
                self._offset_ms = self._cut_ms - tag.ms
                self._send([setup.at(self._cut_ms) for setup in feed.setup.values()])
            tag = tag.at(tag.ms + self._offset_ms)
            if feed is not self.carried or tag.ms < self._cut_ms:
                return
            if tag.ms <= self._last_ms[tag.track]:  # Where a file loops, its sound overlaps by a frame.
                if tag.track == flv.AUDIO:
                    return
                tag = tag.at(self._last_ms[tag.track] + 1)
            self._last_ms[tag.track] = tag.ms
            self._end_ms = max(self._end_ms, tag.ms, tag.shown_ms)
            if tag.is_keyframe:
                self._since_keyframe = [*(setup.at(tag.ms) for setup in feed.setup.values()), tag]
            elif 0 < len(self._since_keyframe) < MOST_KEPT:
                self._since_keyframe.append(tag)
            else:
                self._since_keyframe = []
            self._send([tag])

    def _outranks(self, feed: Feed) -> bool:
        return feed is self.feeds.get("camera") or (feed is self.feeds.get("standby") and not self.carries("camera"))

    def _send(self, tags: list[flv.Tag]) -> None:
        for tag in tags:
            if self.uplink and tag.ms >= self._origin_ms:
                self.uplink.send(tag.at(tag.ms - self._origin_ms))

    def _tend(self) -> None:
        fed_at = 0.0
        while not self.closed.wait(0.1):
            uplink, fed_at = self.uplink, time.monotonic() if self.feeds else fed_at
            if time.monotonic() - fed_at > LINGER_S:
                self._hang_up(rest_s=0, grace_s=3)
                self.alarm, self.drops, self.failures = "", 0, 0
            elif uplink is None:
                self._dial()
            elif (failure := uplink.failure()) and uplink is self.uplink:
                self._fail(failure, dropped=bool(uplink.connected_at))
            elif uplink.connected_at:
                self.alarm, age_s = "", time.monotonic() - uplink.opened
                if age_s > STEADY_S:
                    self.failures = 0
                if age_s > LONGEST_CONNECTION_S:
                    self.restart()

    def _dial(self) -> None:
        """A connection opens with the last keyframe, so that its first picture is whole."""
        with self.lock:
            if self._since_keyframe and self.carried and self.carried.flowing and time.monotonic() >= self._not_before:
                try:
                    self.uplink, self._origin_ms = Uplink(self.target), self._since_keyframe[0].ms
                except (OSError, InputError) as error:
                    self._fail(str(error), dropped=False)
                self._send(self._since_keyframe)

    def _fail(self, cause: str, dropped: bool) -> None:
        if dropped or not self.alarm:
            what = f"The stream to {self.target} dropped" if dropped else f"{self.target} is not taking the stream"
            self.alarm, self.drops = f"{what}. {cause}", self.drops + dropped
            logger.error("%s The relay keeps trying.", self.alarm)
        self._hang_up(rest_s=min(LONGEST_WAIT_S, 0.5 * 2 ** min(self.failures, 10)), grace_s=0)
        self.failures += 1

    def _hang_up(self, rest_s: float, grace_s: float) -> None:
        with self.lock:
            uplink, self.uplink = self.uplink, None
            self._not_before = time.monotonic() + grace_s + rest_s if uplink else time.monotonic() + rest_s
        if uplink:
            uplink.close(grace_s)
            self._not_before = time.monotonic() + rest_s
