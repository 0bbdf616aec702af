"""The camera that needs no OBS: Chromium draws the programme, and ffmpeg encodes it to standard output.

It is a process of its own, without Django, so that a busy server costs it no frames.
"""

import io
import os
import struct
import subprocess
import sys
import time
import wave
from base64 import b64decode
from contextlib import suppress
from itertools import count
from queue import Queue
from threading import Lock, Thread
from typing import IO, TYPE_CHECKING, Any
from urllib.parse import urlsplit

from broadcast.media import chromium
from broadcast.media.encoder import Encoder
from broadcast.show.children import ffmpeg
from broadcast.show.relay import TO_THE_RELAY

if TYPE_CHECKING:
    from playwright.sync_api import Page, Request

VOICE_RATE = 22_050
ROOM = {"r": 9, "g": 13, "b": 16, "a": 1}  # Behind a page that is transparent.
CANVAS = {"width": 1920, "height": 1080, "deviceScaleFactor": 0, "mobile": False, "dontSetVisibleSize": True}
JPEG = {"format": "jpeg", "quality": 90}
SETTLE_S = 0.2
CORES_TO_ANIMATE = 4  # With fewer, a movement would stutter and take the solver's time. A clean cut looks better.
# Left to fill its bitrate, x264 would keep refining a picture that has not changed. It pads the stream instead.
LIVE = "-tune", "zerolatency", "-qmin", "16", "-threads", "1", "-filter_threads", "1"
RESEND_EVERY = 12  # Frames. ffmpeg repeats a still picture only once the next has come.
MOST_MADE_UP_S = 2  # After a stall. Hurrying through more would show a frozen table over speech that is cut short.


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


class Screen:
    """The page's latest picture. Chromium sends one only when the page has changed."""

    def __init__(self, page: "Page", width: int) -> None:
        self.session, self.picture = page.context.new_cdp_session(page), b""
        self.changed_at: float | None = None
        # Laid out at full size and drawn smaller, or a small picture would get the table that is made for a phone.
        self.session.send("Emulation.setDeviceMetricsOverride", CANVAS | {"scale": width / CANVAS["width"]})
        self.session.send("Emulation.setDefaultBackgroundColorOverride", {"color": ROOM})
        self.session.on("Page.screencastFrame", lambda frame: self._drawn(frame))
        self.session.send("Page.startScreencast", JPEG)

    def _drawn(self, frame: dict[str, Any]) -> None:
        if (picture := b64decode(frame["data"])) != self.picture:
            self.picture, self.changed_at = picture, time.monotonic()
        self.session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def settle(self) -> None:
        """A busy Chromium drops pictures, and may drop a movement's last. Starting afresh makes it send that."""
        if self.changed_at and time.monotonic() - self.changed_at > SETTLE_S:
            self.changed_at = None
            self.session.send("Page.stopScreencast")
            self.session.send("Page.startScreencast", JPEG)


def track(pipe: IO[bytes], room: int) -> Queue[bytes]:
    """ffmpeg reads its inputs as it pleases, so each is written by a thread of its own."""
    waiting: Queue[bytes] = Queue(room)

    def pour() -> None:
        with suppress(OSError):
            while True:
                pipe.write(waiting.get())
                pipe.flush()

    Thread(target=pour, daemon=True).start()
    return waiting


def shoot(encoder: Encoder, screen: Screen, microphone: Microphone, video: IO[bytes], audio: IO[bytes]) -> None:
    """One clock takes both picture and sound, so they cannot drift apart.

    Pictures go as IVF, which numbers them. So a still one need not be sent, and decoded, for every frame.
    """
    pictures, sound = track(video, encoder.fps // 2), track(audio, encoder.fps // 2)
    pictures.put(struct.pack("<4sHH4sHHIIQ", b"DKIF", 0, 32, b"MJPG", encoder.width, encoder.height, encoder.fps, 1, 0))
    due, sent = time.monotonic(), b""
    for number in count():
        if (picture := screen.picture) is not sent or number % RESEND_EVERY == 0:
            pictures.put(struct.pack("<IQ", len(picture), number) + picture)
            sent = picture
        sound.put(microphone.take(VOICE_RATE // encoder.fps))
        due = max(due + 1 / encoder.fps, time.monotonic() - MOST_MADE_UP_S)
        time.sleep(max(0, due - time.monotonic()))


def encode(encoder: Encoder, screen: Screen, microphone: Microphone) -> subprocess.Popen[bytes]:
    outlet, inlet = os.pipe()
    known = "-probesize", "32", "-analyzeduration", "0", "-fpsprobesize", "0", "-thread_queue_size", "16"
    pictures = *known, "-threads", "1", "-f", "ivf", "-i", "pipe:0"
    sound = *known, "-f", "s16le", "-ar", str(VOICE_RATE), "-ac", "1", "-i", f"pipe:{outlet}"
    # Chromium's JPEGs are in the colours of a photograph, and players take HD video to be in those of television.
    colours = "colorspace=iall=bt601-6-625:irange=pc:all=bt709:range=tv:format=yuv420p:fast=1"
    television = "-vf", f"{colours},fps={encoder.fps}", "-colorspace", "bt709", "-color_range", "tv"
    command = ffmpeg(*pictures, *sound, *television, *encoder.arguments("superfast"), *LIVE, *TO_THE_RELAY)
    process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[outlet])
    os.close(outlet)
    Thread(target=shoot, args=[encoder, screen, microphone, process.stdin, os.fdopen(inlet, "wb")], daemon=True).start()
    return process


def film(url: str, encoder: Encoder) -> None:
    microphone, missing = Microphone(), list["Request"]()
    with chromium.page(encoder.width, encoder.height) as page:
        if (os.cpu_count() or 1) < CORES_TO_ANIMATE:
            page.emulate_media(reduced_motion="reduce")
        page.expose_function("onVoice", lambda encoded: microphone.hear(encoded))
        page.on("response", lambda answer: None if answer.status < 400 else missing.append(answer.request))
        page.on("requestfailed", lambda request: missing.append(request))
        page.goto(url, timeout=90_000)
        insist_on(missing)
        screen = Screen(page, encoder.width)
        while not screen.picture:
            page.wait_for_timeout(50)
        encoding = encode(encoder, screen, microphone)
        while encoding.poll() is None:
            page.wait_for_timeout(1000 * SETTLE_S)  # It raises if the page has crashed.
            screen.settle()
            insist_on(missing)


def insist_on(missing: list["Request"]) -> None:
    """A page that lacks a script would be filmed all night, frozen. Ending raises the alarm, and brings a new one."""
    while missing:
        if (request := missing.pop()).resource_type in ("document", "script", "stylesheet"):
            sys.exit(f"The overlay did not load: {urlsplit(request.url).path} is missing.")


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
