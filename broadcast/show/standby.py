"""What the relay carries when no camera does: the station's reruns, and its slate."""

import logging
import time
from pathlib import Path
from typing import cast

from broadcast.show.relay import Feed, Relay, file_command
from broadcast.show.signals import Standby, between_shows

logger = logging.getLogger(__name__)
RETRY_S = 5


class Player:
    def __init__(self, relay: Relay) -> None:
        self.relay, self.alarm = relay, ""
        self.feed: Feed | None = None
        self.playing: str | Path | None = None  # A clip's name, or the slate's path.
        self.spent, self.started = "", 0.0  # The clip that has run out, and when the feed began.

    @property
    def clip_name(self) -> str:
        return self.playing if isinstance(self.playing, str) else ""

    @property
    def source(self) -> str:
        return "" if self.playing is None else "clip" if self.clip_name else "slate"

    def tend(self, during_a_show: bool) -> None:
        if self.relay.carries("camera"):
            return self._play(None)
        answers = [answer for _, answer in cast(list[tuple[object, object]], between_shows.send_robust(Player))]
        standby = next((answer for answer in answers if isinstance(answer, Standby)), None)
        if standby is None:
            # A station that failed to answer has not gone off the air.
            return None if any(isinstance(answer, Exception) for answer in answers) else self._play(None)
        if self.feed and self.feed.ended:
            self._ran_out(self.feed)
        clip = standby.clip
        if clip and clip.name != self.spent and not during_a_show:
            return self._play(clip.name, file_command(clip.path, clip.start_s))
        return self._play(standby.slate, file_command(standby.slate, loop=True))

    def _ran_out(self, feed: Feed) -> None:
        if self.clip_name:
            if not feed.heard:
                logger.warning(
                    "The slate covers for %s, which would not play. %s",
                    self.clip_name,
                    " ".join(feed.child.last_words()),
                )
            self.spent = self.clip_name
        else:
            self.alarm = "The slate cannot be played."
            if time.monotonic() - self.started > RETRY_S:
                self.playing = None

    def _play(self, what: str | Path | None, command: list[str] | None = None) -> None:
        if command is None:
            self.relay.unplug("standby")
            self.feed = self.playing = None
            self.alarm = ""
        elif what != self.playing:
            self.feed, self.playing, self.started = self.relay.plug("standby", command), what, time.monotonic()
        elif self.feed and self.feed.flowing:
            self.alarm = ""
