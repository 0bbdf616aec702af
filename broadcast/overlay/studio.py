"""Change what the overlays show. The director, the remote and the admin all come through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from broadcast.booth.censor import Censor
from broadcast.overlay.models import SCENES, Studio
from broadcast.overlay.picture import hands_shown
from broadcast.overlay.replay import replay_frames
from engine.errors import InputError
from league.games.models import Game, Hand
from league.minds.cast import cast

__all__ = ["SCENES"]
RECENT_HANDS = 5
MOST_ANNOUNCED = 400


def current() -> Studio:
    return Studio.objects.filter(id=1).first() or Studio(id=1)


def censor(studio: Studio | None = None) -> Censor:
    studio = studio or current()
    return Censor(studio.words, studio.muted, cast().values())


@contextmanager
def _changing() -> Iterator[Studio]:
    with transaction.atomic():
        studio, _ = Studio.objects.select_for_update().get_or_create(id=1)
        yield studio
        studio.save()


def cut_to(scene: str, seconds: float | None = None, title: str = "") -> None:
    """With `seconds`, the scene that it interrupts comes back afterwards."""
    if scene not in SCENES:
        raise InputError(f"{scene!r} is not a scene. Use one of {', '.join(SCENES)}.")
    if scene == "replay":
        hand = current().replayed
        if hand is None:
            raise InputError("No hand has been cued for a replay.")
        replay(hand)
        return
    with _changing() as studio:
        _cut(studio, scene, seconds)
        studio.title = title[:120] or studio.title


def replay(hand: Hand) -> float:
    """Returns how many seconds it will take."""
    if not Hand.objects.on_record().filter(id=hand.id).exists():
        raise InputError(f"{hand} has not aired, so it cannot be replayed.")
    seconds = sum(frame.hold_ms for frame in replay_frames(hand.id)) / 1000
    with _changing() as studio:
        _cut(studio, "replay", seconds)
        studio.replayed = hand
    return seconds


def big_hand(game: Game) -> Hand | None:
    recent = hands_shown(game).order_by("-number")[:RECENT_HANDS]
    return max(recent, key=lambda hand: hand.pot_bb, default=None)


def _cut(studio: Studio, scene: str, seconds: float | None) -> None:
    studio.back_to = studio.back_to if studio.until else studio.scene
    studio.play = scene if scene in ("table", "rail") else studio.play
    studio.scene, studio.cut_at = scene, timezone.now()
    studio.until = studio.cut_at + timedelta(seconds=seconds) if seconds else None


def set_on_air(on_air: bool) -> None:
    with _changing() as studio:
        studio.on_air = on_air


def mute(name: str, muted: bool = True) -> None:
    """A mute goes by name, so that it follows a player from table to table and onto the tape."""
    with _changing() as studio:
        if muted:
            studio.muted.setdefault(name, timezone.now().isoformat())
        else:
            studio.muted.pop(name, None)


def mute_booth(muted: bool) -> None:
    with _changing() as studio:
        studio.booth_muted = muted


def announce(text: str, credit: str = "From a template") -> None:
    """Have the booth read this once. Whoever wrote it has put it through the facts gate."""
    if len(text) > MOST_ANNOUNCED:
        raise InputError(f"The booth reads at most {MOST_ANNOUNCED} characters at a time, not {len(text):,}.")
    with _changing() as studio:
        studio.announcement, studio.announcement_credit = text, credit
        studio.announced_at = timezone.now()
