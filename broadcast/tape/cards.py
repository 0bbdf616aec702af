"""A decision's share card: the flat look's close-up, as one picture."""

from hashlib import sha256
from pathlib import Path

import msgspec
from django.conf import settings

from broadcast.tape import disk, words
from broadcast.tape.camera import Camera
from broadcast.tape.director import close_on
from broadcast.tape.edit import EditList, read_edit
from broadcast.tape.hands import Played
from broadcast.tape.looks import CARD
from broadcast.tape.script import thought_of
from broadcast.tape.segments import fingerprint
from broadcast.tape.timeline import Timeline
from engine.errors import InputError
from engine.frames import Frame

SIZE = 1080, 1350
PATIENCE_S = 15


def decision_at(frames: list[Frame], step: int, unspoilt: bool = False) -> int | None:
    """The step that stands for this one: its own action, or the hand's biggest if it is not part of a decision.

    `unspoilt` looks no further ahead than it must.
    """
    if frames[step].step in ("turn", "action"):
        return step + (frames[step].step == "turn")
    actions = [at for at, frame in enumerate(frames) if frame.step == "action"]
    if unspoilt:
        actions = [at for at in actions if at < step] or actions[:1]
    return max(actions, key=lambda at: (frames[at].amount, at), default=None)


def headline(frame: Frame) -> str:
    seat = frame.seats[frame.subject or 0]
    held = f" with {words.spelled(seat.cards)}" if seat.cards else ""
    return f"{seat.player.name} {frame.says}" + f" {frame.amount:,}" * bool(frame.amount) + held


def card_of(hand: Played, step: int, occasion: str, seat: int | None = None, unspoilt: bool = False) -> EditList:
    """A `seat`, counted from 1, keeps the card to that seat's view."""
    frames = hand.frames_from(seat - 1) if seat else hand.frames
    if step >= len(frames) or (at := decision_at(frames, step, unspoilt)) is None:
        raise InputError(f"Hand {hand.setup.number} has no decision at step {step}.")
    frame = frames[at]
    tape = Timeline(EditList(title=headline(frame), subtitle=occasion, shape="vertical"))
    tape.cut("decision", **close_on(frame))
    tape.show(frame, 0, *thought_of(frame))
    return read_edit(msgspec.json.encode(tape.finish()))  # As a worker will get it, so that both give it one name.


def path_of(card: EditList) -> Path:
    """A later grade, or a name that is muted, makes it another card."""
    name = sha256(msgspec.json.encode([fingerprint(CARD), card])).hexdigest()[:32]
    return Path(settings.LEAGUE_MEDIA, "cards", f"{name}.jpg")


def draw(card: EditList) -> Path:
    if not disk.is_cached(path := path_of(card)):
        disk.prune_caches()
        with disk.workbench() as bench, Camera(CARD, card, SIZE) as camera:
            (bench / path.name).write_bytes(camera.still(0))
            (bench / path.name).replace(disk.folder("cards") / path.name)
    return path
