"""What an overlay should be showing now. However many pages ask, a process reads the database once for them all."""

import time
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from broadcast.booth.censor import Censor
from broadcast.booth.lines import Line, announcement
from broadcast.chat import polls
from broadcast.overlay import studio
from broadcast.overlay.boards import board
from broadcast.overlay.models import Studio
from broadcast.overlay.reels import Reel, on_the_rail, rail_reel, replay_reel
from broadcast.seasons.rail import moment_on_air
from broadcast.station import guide
from engine.tournament.clock import Reading
from house.models import Tournament
from league.games import show
from league.games.models import Game
from league.minds.cast import cast

LOOK_S, RAIL_S, BOARD_S = 0.25, 0.5, 2
ANNOUNCED_FOR = timedelta(minutes=1)


class Cue(Struct, kw_only=True):
    scene: str
    current: bool  # It is the studio's scene, and so the one that may be heard.
    booth_muted: bool
    poll: polls.Tally | None
    announcement: str = ""  # Changes when there is another to read.
    counts_down_to: float | None = None
    status: str = ""
    table_clock: Reading | None = None


class Sight(NamedTuple):
    cue: Cue
    board: str
    reel: Reel | None
    announcement: Line | None
    censor: Censor
    on_air: bool


class Scene(NamedTuple):
    board: str = ""
    reel: Reel | None = None
    status: str = ""
    table_clock: Reading | None = None
    counts_down_to: float | None = None
    following: guide.Entry | None = None


def look(pinned: str | None) -> Sight:
    """For a page that is `pinned` to a scene, or else follows the studio."""
    state, censor, poll = _studio(_tick(LOOK_S))
    name = pinned or state.showing
    if name == "table":
        scene = Scene()
    elif name == "replay":
        reel = replay_reel(state, censor)
        scene = Scene(reel=reel, status="replay" if reel else "", board=_board("replay", "", "", censor, 0)[0])
    else:
        scene = _scene(name, state.title, state.play, censor, _tick(RAIL_S))
    key, line = _announcement(state, name, scene.following, censor)
    timed = state.until.timestamp() if state.until and state.scene == name else None
    cue = Cue(
        scene=name,
        current=name == state.showing,
        booth_muted=state.booth_muted,
        poll=poll,
        announcement=key,
        counts_down_to=scene.counts_down_to or timed,
        status=scene.status,
        table_clock=scene.table_clock,
    )
    return Sight(cue, scene.board, scene.reel, line, censor, state.on_air)


def _tick(every_s: float) -> float:
    """As an argument to a cached function, it makes the cache expire."""
    return time.monotonic() // every_s


@lru_cache(maxsize=1)
def _studio(_: float) -> tuple[Studio, Censor, polls.Tally | None]:
    state, poll = studio.current(), polls.showing()
    censor = _censor(state.words, tuple(state.muted))
    if poll:
        poll = replace(poll, question=censor.text(poll.question), options=list(map(censor.name, poll.options)))
    return state, censor, poll


@lru_cache(maxsize=1)
def _censor(words: str, muted: tuple[str, ...]) -> Censor:
    """The same object until the filter or a mute changes, which is how pages and caches know."""
    return Censor(words, muted, cast().values())


@lru_cache(maxsize=16)
def _scene(name: str, title: str, play: str, censor: Censor, _: float) -> Scene:
    play = "rail" if name == "rail" else play
    html, following = _board(name, title, play, censor, _tick(BOARD_S))
    scene, now = Scene(html, following=following), timezone.now()
    subject = _subject(play) if name in ("rail", "break") else None
    clock = None
    if isinstance(subject, Tournament):
        on_air = moment_on_air(subject)
        clock = on_air.table_clock
        if name == "rail":
            behind = "delayed" if subject.delay_s else "a hand behind"
            status = behind if on_air.status == "live" else on_air.status
            return scene._replace(reel=rail_reel(subject, on_air, censor), status=status, table_clock=clock)
    elif subject and not subject.closed_at:
        clock = subject.clock.reading(now.timestamp())
    if clock and clock.state == "break":
        return scene._replace(counts_down_to=round(now.timestamp() + (clock.left_s or 0)))
    return scene


@lru_cache(maxsize=16)
def _board(name: str, title: str, play: str, censor: Censor, _: float) -> tuple[str, guide.Entry | None]:
    listings = guide.now_and_next() if name in ("next", "closing") else None
    following = listings[1] if listings else None
    if following:
        following = following._replace(title=censor.text(following.title), line=censor.text(following.line))
    return board(name, title, _subject(play) if play else None, following, censor), following


def _subject(play: str) -> Game | Tournament | None:
    return on_the_rail() if play == "rail" else show.featured()


def _announcement(state: Studio, scene: str, following: guide.Entry | None, censor: Censor) -> tuple[str, Line | None]:
    if state.announced_at and timezone.now() - state.announced_at < ANNOUNCED_FOR:
        return str(state.announced_at), announcement(censor.text(state.announcement), state.announcement_credit)
    if following and scene == state.showing:
        return f"{state.cut_at} {following.start}", announcement(following.announcement, following.credit)
    return "", None
