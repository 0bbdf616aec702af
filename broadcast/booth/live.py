"""The booth on air. An overlay says which frame it has reached, and gets the best line that is still fresh there."""

import logging
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from broadcast.booth import voices
from broadcast.booth.censor import Censor
from broadcast.booth.lines import Line
from broadcast.booth.writer import booth_model, reworded
from engine.errors import InputError
from engine.frames import Frame, frames
from league.games import log
from league.games.models import Game

logger = logging.getLogger(__name__)
MOST_HANDS_BEHIND = 4
MODEL_S = 3
NEWS = ("seated", "award", "closed")  # Steps whose lines are still true in the next hand,
STILL_TRUE = ("first_hand", "level", "joins")  # as are these topics.
READING_RATE = 16  # Characters a second.


class Chosen(Struct, frozen=True):
    line: Line
    began: int = 0  # Of its frame. The overlay gives it back, so that nothing is said twice or out of order.
    keeps: int = 10**6  # The steps that it has left,
    lasts: bool = True  # and whether they may run on past the next card.


class Spoken(Struct, frozen=True):
    chosen: Chosen
    seconds: float
    wav: bytes | None


def frames_through(game_id: str, seq: int) -> list[Frame]:
    """This hand and the one before, ending where the overlay has got to. What has not aired is never read."""
    game = Game.objects.get(id=game_id)
    rows = log.aired(game).filter(seq__lte=seq)
    hand = rows.values_list("hand", flat=True).last()
    if hand is None or game.hands.on_record().filter(number__gt=hand)[MOST_HANDS_BEHIND:].exists():
        return []
    events = [(1, log.opening(game_id)), *log.numbered(rows.filter(hand__gte=hand - 1, seq__gt=1))]
    return list(frames(events, log.audience(game), after=int(hand > 1)))


def freshest(shown: Sequence[Frame], lines: Sequence[Line], after: int) -> Chosen | None:
    """The weightiest line that is not stale at the last frame. A booth that has fallen behind drops the rest."""
    fresh = []
    for line in lines:
        about, now = shown[line.step], shown[-1]
        lasts = about.step in NEWS or line.topic in STILL_TRUE
        keeps = line.keeps - (len(shown) - 1 - line.step)
        began = about.began or 1  # The seating begins with the log itself.
        if began > after and keeps >= 0 and (lasts or (about.hand, about.board) == (now.hand, now.board)):
            fresh.append(Chosen(line, began, keeps, lasts))
    return max(fresh, key=lambda one: (one.line.weight, one.began), default=None)


def wants_model(chosen: Chosen, game_id: str | None) -> bool:
    """Not for filler, nor for a line that would be stale by then, nor while a seat's model has the floor."""
    worth_it = chosen.line.facts and chosen.line.weight > 1 and chosen.keeps > 1
    return bool(worth_it) and not Game.objects.filter(id=game_id, clock_ends_at__isnull=False).exists()


def spoken(chosen: Chosen, censor: Censor, with_model: bool, with_voice: bool) -> Spoken:
    """If the model or the voice is missing, the caption still runs."""
    line, clip = chosen.line, None
    try:
        line = _reworded(replace(line, step=0), censor) if with_model else line
        clip = voices.speak(line.speaker, line.text) if with_voice else None
    except InputError as error:
        _warn_once(str(error))
    seconds = clip.seconds if clip else 1 + len(line.text) / READING_RATE
    return Spoken(replace(chosen, line=line), seconds, clip.path.read_bytes() if clip else None)


@lru_cache(maxsize=1024)
def _reworded(line: Line, censor: Censor) -> Line:
    """Cached, so that a second overlay costs no more tokens. It holds more lines than can be asked for."""
    return reworded(line, booth_model(), censor, MODEL_S)


@lru_cache(maxsize=8)
def _warn_once(trouble: str) -> None:
    logger.warning("The booth is making do without a model or a voice. %s", trouble)
