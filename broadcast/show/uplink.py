"""One connection to the target: an ffmpeg that copies FLV from a pipe to RTMP."""

import os
import ssl
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from broadcast.show import flv
from broadcast.show.children import Child, ffmpeg
from broadcast.show.target import Target

MOST_BEHIND_S = 12
HUNG_UP = ("", "Broken pipe", "Connection reset by peer", "End of file", "Input/output error")


def _line(target: Target) -> list[str]:
    """A small send buffer lets a slow line show at once. Unasked, ffmpeg would give the key to any TLS server."""
    options = ["-rw_timeout", "15000000", "-send_buffer_size", "200000"]
    if not target.server.startswith("rtmps:"):
        return options
    authorities = ssl.get_default_verify_paths().cafile
    return [*options, "-tls_verify", "1", *(["-ca_file", authorities] if authorities else [])]


def _cause(said: list[str]) -> str:
    """The service's own words if it had any, and otherwise the system's, which end ffmpeg's last line."""
    telling = [line for line in said if "Server error" in line or "certificate" in line.lower()]
    cause = (telling[0] if telling else said[-1].rpartition(": ")[2] if said else "").rstrip(".")
    return "It hung up." if cause in HUNG_UP else f"{cause[:200]}."


class Uplink:
    """`send` never waits, so a slow line holds up neither a camera nor a file."""

    def __init__(self, target: Target) -> None:
        self.target, self.opened = target, time.monotonic()
        self.connected_at: float | None = None  # By the wall clock.
        self.sent = (self.opened, 0)  # When it last reported, and how many bytes had gone by then.
        self.queued_ms = self.written_ms = 0
        self.queue: SimpleQueue[flv.Tag | None] = SimpleQueue()
        # Anyone on this computer can read a command line, so the key goes in as a preset, through a pipe.
        preset, inlet = os.pipe()
        try:
            with open(inlet, "w") as file:  # noqa: PTH123
                file.write(f"rtmp_playpath={target.key}\n")
            source = "-analyzeduration", "500000", "-fpsprobesize", "0", "-f", "flv", "-i", "pipe:0"
            options = "-c", "copy", "-fpre", f"/dev/fd/{preset}", "-progress", "pipe:1", *_line(target)
            output = "-flvflags", "no_duration_filesize", "-f", "flv", target.server
            self.child = Child(ffmpeg(*source, *options, *output), pass_fds=[preset])
        finally:
            os.close(preset)
        for job in (self._write, self._follow):
            Thread(target=job, daemon=True).start()

    def send(self, tag: flv.Tag) -> None:
        self.queued_ms = tag.ms
        self.queue.put(tag)

    def failure(self) -> str:
        """Why this connection is no good any more, if it is not."""
        if not self.child.running:
            return _cause([self.target.redact(line) for line in self.child.last_words()])
        if self.queued_ms - self.written_ms > 1000 * MOST_BEHIND_S:
            return "The uplink cannot keep up. Lower LEAGUE_UPLINK_MBPS." if self.connected_at else "It did not answer."
        return ""

    def close(self, grace_s: float = 0) -> None:
        self.queue.put(None)
        self.child.end(grace_s)

    def _write(self) -> None:
        with suppress(OSError, ValueError), self.child.input as pipe:
            pipe.write(flv.OPENING)
            while tag := self.queue.get():
                pipe.write(tag.pack())
                if self.queue.empty():
                    pipe.flush()
                self.written_ms = tag.ms

    def _follow(self) -> None:
        """ffmpeg reports progress only once the server has accepted the stream."""
        with self.child.output as report:
            for line in report:
                name, _, value = line.strip().partition(b"=")
                if name == b"total_size" and value.isdigit():
                    self.sent, self.connected_at = (time.monotonic(), int(value)), self.connected_at or time.time()
