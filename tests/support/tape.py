"""Hands with chosen cards, and videos small enough to render in a test."""

import pytest
from msgspec.structs import replace

from broadcast.booth.censor import Censor
from broadcast.media.programs import ffmpeg
from broadcast.tape import looks
from broadcast.tape.hands import Played
from broadcast.tape.render import Film
from broadcast.tape.segments import FPS
from engine.log import events as ev
from engine.rules.structure import sit_n_go
from league.games.table import open_game
from league.minds.lineup import entrant_for
from tests.support import needs
from tests.support.games import finish
from tests.support.hands import deal, opening_for, recorded

CAST = "professor", "rose", "moose", "petey"


@pytest.fixture
def studio(settings, tmp_path, monkeypatch):
    """An empty media folder, with a name that needs quoting, and pictures of 256 by 144."""
    for program in ("ffmpeg", "espeak-ng"):
        needs.program(program)
    needs.program("chromium", "chromium-browser", "google-chrome")
    settings.LEAGUE_MEDIA, settings.LEAGUE_TAPE = tmp_path / "Vera's 100%d media", "auto"
    monkeypatch.setitem(looks.QUALITIES, "standard", looks.Quality(144, 10))
    monkeypatch.setenv("LEAGUE_STREAM_HEIGHT", "180")
    return settings.LEAGUE_MEDIA


def plain(colour):
    return ffmpeg("-f", "lavfi", "-i", f"color={colour}:32x18", "-frames:v", "1", "-f", "mjpeg", "-")


@pytest.fixture
def lens_cap(monkeypatch):
    """Black pictures and no Chromium, for a test of what becomes of segments."""
    black = plain("black")
    monkeypatch.setattr(Film, "photograph", lambda film, camera, stretch: [(black, stretch.ms * FPS // 1000)])


def played(holes, board, play, stacks=(1000, 1000), losses=None, basis="solved"):
    """Heads-up, seat 0 is the big blind. `losses` gives some of the actions, by number, a price in chips."""
    events, actions = [], 0
    for event in recorded(deal(stacks, holes, board, play)):
        if isinstance(event, ev.Acted):
            if loss := (losses or {}).get(actions):
                lines = ev.Line("fold", 0, 1, 0), ev.Line(event.action.verb, event.action.to, 0, -loss)
                events.append(ev.Verdict(event.seat, basis, lines, 1))
            actions += 1
        events.append(event)
    return Played(opening_for(len(stacks)), events, Censor(""))


def quick_sit_n_go(seed="tape", entrants=None, stack=1500, **options):
    structure = replace(sit_n_go(), stack=stack, hands_per_level=3)
    return finish(open_game(entrants or [entrant_for(mind) for mind in CAST], structure, seed, **options))
