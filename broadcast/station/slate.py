"""The card that covers any hole: drawn by Chromium, and encoded once so that it too goes out by stream copy."""

import hashlib
import logging
import time
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string

from broadcast.booth import voices
from broadcast.booth.lines import CALLER
from broadcast.media import chromium
from broadcast.media.encoder import SAMPLE_RATE, Encoder, station_encoder
from broadcast.media.programs import MediaError, ffmpeg
from broadcast.overlay import studio
from broadcast.station.guide import Entry
from broadcast.station.reruns import TRAIL
from broadcast.station.schedule import Schedule
from broadcast.tape import disk
from engine.errors import InputError

logger = logging.getLogger(__name__)
SECONDS = 8  # A whole number of keyframe intervals and of AAC frames, so it loops cleanly.
RETRY_S, UNUSED_S = 300, 8 * 24 * 3600


class Card(NamedTuple):
    kicker: str = "Stay with us"
    heading: str = "We’ll be right back"
    when: str = ""
    line: str = ""
    credit: str = ""
    spoken: str = ""  # A card with this is played once, and not looped.


PLAIN = Card()


def card_for(schedule: Schedule) -> Card:
    this, show = schedule.ahead[0], schedule.status.show
    if show and show.started_at:
        return PLAIN
    if this.is_show and schedule.stage(this) in ("due", "starting"):
        return Card("Starting soon", this.title)
    following = schedule.following
    return Card("Up next", following.title, schedule.when(following)) if following else PLAIN


def trail_for(entry: Entry) -> Card:
    fit = studio.censor().text
    return Card("Up next", entry.title, entry.when, fit(entry.line), entry.credit, fit(entry.announcement))


def path_of(card: Card, encoder: Encoder) -> Path:
    name = hashlib.sha256(repr((tuple(card), encoder.arguments())).encode()).hexdigest()[:16]
    return disk.folder("slates") / f"{name}.mp4"


def make(card: Card = PLAIN) -> Path:
    encoder = station_encoder()
    path = path_of(card, encoder)
    if not disk.is_cached(path):
        with disk.workbench(path.parent) as bench:
            _draw(card, encoder, bench)
            picture = "-framerate", str(encoder.fps), "-i", bench / "slate.png"
            sound, seconds = _sound(card)
            held = "-vf", "format=yuv420p,loop=-1:1", "-af", "adelay=1000:all=1,apad", "-t", str(seconds)
            ffmpeg(*picture, *sound, *held, *encoder.arguments(), bench / path.name)
            (bench / path.name).replace(path)
        for old in path.parent.glob("*.mp4"):
            if old.stat().st_mtime < time.time() - UNUSED_S:
                old.unlink(missing_ok=True)
    return path


def _sound(card: Card) -> tuple[list[str | Path], float]:
    """ffmpeg's input, and how long the card is held for it."""
    silence: list[str | Path] = ["-f", "lavfi", "-i", f"anullsrc=r={SAMPLE_RATE}:cl=stereo"]
    if not card.spoken:
        return silence, SECONDS
    try:
        voice = voices.speak(CALLER.name, card.spoken)
    except MediaError:  # With no voice installed, the line is still there to read.
        return silence, SECONDS
    return ["-i", voice.path], min(voice.seconds + 3, TRAIL.total_seconds())


def _draw(card: Card, encoder: Encoder, bench: Path) -> None:
    from playwright.sync_api import Error  # Slow to import.

    context = {"card": card, "static": (settings.ASSETS / "static").as_uri()}
    (bench / "slate.html").write_text(render_to_string("broadcast/station/slate.html", context), encoding="utf-8")
    try:
        with chromium.page(encoder.width, encoder.height) as page:
            page.goto((bench / "slate.html").as_uri())
            page.evaluate("document.fonts.ready.then(() => true)")
            page.screenshot(path=bench / "slate.png")
    except Error as error:
        raise MediaError(f"Chromium could not draw the slate: {error.message.splitlines()[0]}") from None


class Signwriter:
    """The control room cannot wait for an encoder, so a missing slate is made on the side."""

    def __init__(self) -> None:
        self.thread: Thread | None = None
        self.not_before = 0.0

    def slate(self, card: Card) -> Path:
        """That card's if it is ready, and the plain one until then."""
        plain = self.ready(PLAIN)
        return (plain and self.ready(card)) or path_of(PLAIN, station_encoder())

    def ready(self, card: Card) -> Path | None:
        if disk.is_cached(path := path_of(card, station_encoder())):
            return path
        if time.monotonic() >= self.not_before and not (self.thread and self.thread.is_alive()):
            self.thread = Thread(target=self._make, args=[card], name="slate", daemon=True)
            self.thread.start()
        return None

    def _make(self, card: Card) -> None:
        try:
            make(card)
        except (InputError, OSError) as error:
            self.not_before = time.monotonic() + RETRY_S
            logger.error("The station could not make a slate. %s", error)
