"""The camera that needs no OBS: Chromium draws the programme, and ffmpeg encodes it to standard output.

It is a process of its own, without Django, so that a busy server costs it no frames.
"""

import io
import os
import subprocess
import sys
import time
import wave
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from threading import Lock, Thread
from typing import IO, Any, cast

from broadcast.media import chromium
from broadcast.media.encoder import Encoder
from broadcast.show.children import ffmpeg
from broadcast.show.relay import TO_THE_RELAY

VOICE_RATE = 22_050
ROOM = {"r": 9, "g": 13, "b": 16, "a": 1}  # Behind a page that is transparent.
# Chromium's JPEGs are in the colours of a photograph, and players take HD video to be in those of television.
TELEVISION = "-vf", "scale=out_color_matrix=bt709:out_range=tv", "-colorspace", "bt709", "-color_range", "tv"


class Microphone:
    """The page hands over each of the booth's lines as it begins, and an empty one to cut it short."""

    def __init__(self) -> None:
        self.line, self.lock = io.BytesIO(), Lock()

    def hear(self, encoded: str) -> None:
        samples = b""
        if encoded:
            with wave.open(io.BytesIO(b64decode(encoded))) as clip:
                samples = clip.readframes(clip.getnframes())
        with self.lock:
            self.line = io.BytesIO(samples)

    def take(self, samples: int) -> bytes:
        with self.lock:
            return self.line.read(2 * samples).ljust(2 * samples, b"\0")


def pour(pipe: IO[bytes], fps: int, began: float, frame: Callable[[], bytes]) -> None:
    """Picture and sound are both counted in frames from one moment, so they cannot drift apart."""
    with suppress(OSError):
        for number in count():
            time.sleep(max(0, began + number / fps - time.monotonic()))
            pipe.write(frame())
            pipe.flush()


def encode(encoder: Encoder, picture: Callable[[], bytes], microphone: Microphone) -> subprocess.Popen[bytes]:
    outlet, inlet = os.pipe()
    known = "-probesize", "32", "-analyzeduration", "0", "-thread_queue_size", "64"
    pictures = *known, "-f", "image2pipe", "-c:v", "mjpeg", "-framerate", str(encoder.fps), "-i", "pipe:0"
    sound = *known, "-f", "s16le", "-ar", str(VOICE_RATE), "-ac", "1", "-i", f"pipe:{outlet}"
    command = ffmpeg(*pictures, *sound, *TELEVISION, *encoder.arguments(), "-tune", "zerolatency", *TO_THE_RELAY)
    process, began = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[outlet]), time.monotonic()
    os.close(outlet)
    tracks = [
        (cast(IO[bytes], process.stdin), picture),
        (os.fdopen(inlet, "wb"), lambda: microphone.take(VOICE_RATE // encoder.fps)),
    ]
    for pipe, frame in tracks:
        Thread(target=pour, args=[pipe, encoder.fps, began, frame], daemon=True).start()
    return process


def film(url: str, encoder: Encoder) -> None:
    microphone, latest = Microphone(), [b""]
    with chromium.page(encoder.width, encoder.height) as page:
        screen = page.context.new_cdp_session(page)

        def drawn(frame: dict[str, Any]) -> None:
            latest[0] = b64decode(frame["data"])
            screen.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        page.expose_function("onVoice", lambda encoded: microphone.hear(encoded))
        answer = page.goto(url, timeout=90_000)
        if answer and not answer.ok:
            sys.exit(f"The overlay answered {answer.status}.")
        screen.send("Emulation.setDefaultBackgroundColorOverride", {"color": ROOM})
        screen.on("Page.screencastFrame", drawn)
        screen.send("Page.startScreencast", {"format": "jpeg", "quality": 90})
        while not latest[0]:
            page.wait_for_timeout(50)
        encoding = encode(encoder, lambda: latest[0], microphone)
        while encoding.poll() is None:
            page.wait_for_timeout(500)  # It raises if the page has crashed.


def leave_with_the_server() -> None:
    """Chromium and ffmpeg hang on pipes from this process, as it does on the server's."""
    os.read(0, 1)
    os._exit(0)


def main() -> None:
    from playwright.sync_api import Error

    Thread(target=leave_with_the_server, daemon=True).start()
    try:
        film(sys.argv[1], Encoder(*map(int, sys.argv[2:])))
    except Error as error:
        sys.exit(f"Chromium failed: {error.message.splitlines()[0]}")
