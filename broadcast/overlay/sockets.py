"""An overlay's one socket: the table's frames made fit to air, the studio's cues, and the booth's lines."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import msgspec
from channels.db import database_sync_to_async
from msgspec import Meta, Struct

from broadcast.booth import live
from broadcast.booth.censor import Censor
from broadcast.booth.lines import commentary
from broadcast.overlay import cues
from broadcast.overlay.models import SCENES
from broadcast.table.sockets import Viewer
from engine.log.events import Player
from league.games.feed import Update
from league.server.together import read_together

logger = logging.getLogger(__name__)
# Voices and the booth's model share one thread, so however many overlays are open they take one core at most.
BOOTH = ThreadPoolExecutor(1, "booth")
MOST_QUEUED_S = 2
Seq = Annotated[int, Meta(ge=0, lt=2**31)]


class Ask(Struct, frozen=True):
    source: str  # A game's id, a reel's key or an announcement's.
    seq: Seq  # Of the frame on screen.
    after: Seq
    voice: bool


class Aired(NamedTuple):
    update: Update | None
    text: str
    thinker: Player | None


@lru_cache(maxsize=16)
def fit_to_air(text: str, censor: Censor, thinker: Player | None) -> Aired:
    """Worked out once for all the overlays of a table. `thinker` is whoever was to act before this update."""
    update = msgspec.json.decode(text, type=Update | None)
    if update:
        if update.frames:
            last = update.frames[-1]
            thinker = None if last.to_act is None else last.seats[last.to_act].player
        update.draft = censor.draft(update.draft) if thinker and thinker.name not in censor.muted else ""
        update.frames, update.occasion = list(map(censor.frame, update.frames)), censor.text(update.occasion)
    return Aired(update, msgspec.json.encode(update).decode(), thinker)


class Overlay(Viewer):
    """A page pinned to a scene that has no live table is sent none."""

    async def __call__(self, *asgi: Any) -> None:
        self.tasks: dict[str, asyncio.Task[None]] = {}
        try:
            await super().__call__(*asgi)
        finally:  # A consumer that fails is never told to disconnect.
            for task in self.tasks.values():
                task.cancel()

    async def connect(self) -> None:
        self.pinned = self.scope["url_route"]["kwargs"].get("scene")
        self.game_id, self.playing = None, ""
        self.thinker: Player | None = None
        if self.pinned and self.pinned not in SCENES:
            await self.close()
            return
        await self.look()
        self.has_table = self.pinned in (None, "table")
        await (super().connect() if self.has_table else self.accept())
        self.tasks["studio"] = asyncio.create_task(self.follow_the_studio())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        with suppress(msgspec.DecodeError, RecursionError):
            ask = msgspec.json.decode(text_data or "", type=Ask)
            if "booth" not in self.tasks or self.tasks["booth"].done():  # One line at a time.
                self.tasks["booth"] = asyncio.create_task(self.answer(ask))
            return
        await (self.catch_up() if self.has_table else self.show("null"))

    async def show(self, text: str) -> None:
        aired = fit_to_air(text, self.sight.censor, self.thinker)
        self.thinker, self.playing = aired.thinker, aired.update.game if aired.update else self.playing
        await self.air(aired)

    async def air(self, aired: Aired) -> None:
        await self.send(aired.text)

    async def look(self) -> None:
        self.sight = await read_together(cues.look, self.pinned)

    async def follow_the_studio(self) -> None:
        sent: dict[str, Any] = {}
        try:
            while True:
                sight = self.sight
                parts = {"cue": sight.cue, "board": sight.board, "reel": sight.reel}
                marks = parts | {"reel": (sight.reel and sight.reel.key, sight.censor), "censor": sight.censor}
                refilter = sent.get("censor", sight.censor) is not sight.censor
                if changed := {name: part for name, part in parts.items() if marks[name] != sent.get(name, ...)}:
                    await self.say({"studio": changed, "now": time.time(), "refilter": refilter})
                if refilter:  # The page throws away the frames it had waiting, so a mute takes hold at once.
                    await self.receive()
                sent = marks
                await asyncio.sleep(cues.LOOK_S)
                await self.look()
        except Exception:
            await self.close()  # The page connects again, where a silent socket would leave it on one scene.
            raise

    async def answer(self, ask: Ask) -> None:
        spoken, sight, asked_at = None, self.sight, time.monotonic()
        try:
            chosen, with_model = await database_sync_to_async(self.choose)(ask, sight)

            def speak(line: live.Chosen) -> live.Spoken:
                late = time.monotonic() - asked_at > MOST_QUEUED_S
                return live.spoken(line, sight.censor, with_model and not late, ask.voice and not late)

            if chosen and (with_model or ask.voice):
                spoken = await database_sync_to_async(speak, thread_sensitive=False, executor=BOOTH)(chosen)
            elif chosen:
                spoken = speak(chosen)
        except Exception:
            logger.exception("The booth lost a line.")  # The page still needs an answer, or it would never ask again.
        await self.say({"spoken": spoken if sight.censor is self.sight.censor else None})

    def choose(self, ask: Ask, sight: cues.Sight) -> tuple[live.Chosen | None, bool]:
        """The line, and whether a model is to word it."""
        reel = sight.reel
        if sight.cue.booth_muted:
            return None, False
        if sight.announcement and ask.source == sight.cue.announcement:
            return live.Chosen(sight.announcement), False
        if reel and ask.source == reel.key:
            shown = [frame for frame in reel.frames if frame.seq <= ask.seq]
            lines = commentary(shown, sight.censor, reel.fallen, reel.replay)
        else:
            shown = live.frames_through(self.playing, ask.seq) if self.playing and ask.source == self.playing else []
            lines = commentary(shown, sight.censor)
        chosen = live.freshest(shown, lines, ask.after)
        is_the_show = sight.on_air and sight.cue.current and not self.game_id
        return chosen, bool(chosen and is_the_show and live.wants_model(chosen, self.playing))

    async def say(self, message: object) -> None:
        await self.send(msgspec.json.encode(message).decode())
