"""Tournaments and seasons, stepped as a worker would, on a clock that a test can wind on."""

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone
from msgspec.structs import replace

from engine.log.verify import verify
from engine.rules.structure import sit_n_go
from house.seasons import final
from house.seasons import running as seasons
from house.tournaments import opening, running, tables
from house.tournaments.exports import export
from house.tournaments.opening import Staging
from house.tournaments.terminal import play_out
from league.games.turns import take_turn

SHOVE = '{"action": "all in", "amount": null, "reason": "Everything, dear."}'


class Time:
    def __init__(self):
        self.now = timezone.now() + timedelta(hours=1)  # Ahead, since fields take their defaults from the real clock.

    def passes(self, seconds):
        self.now += timedelta(seconds=seconds)


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time


@pytest.fixture
def short_final(monkeypatch):
    monkeypatch.setattr(final, "sit_n_go", lambda **terms: replace(sit_n_go(**terms), stack=300, hands_per_level=2))


@pytest.fixture
def rose_is_a_model(model, monkeypatch, settings, tmp_path):
    """And Vera plays her chart, since the Engine's solves would only slow these tests."""
    (tmp_path / "cast.toml").write_text(settings.LEAGUE_CAST.read_text().replace("engine = true", ""))
    settings.LEAGUE_CAST = tmp_path / "cast.toml"
    monkeypatch.setattr(opening, "STACK", 1500)  # Each of its hands costs as much as a thousand compiled ones.
    monkeypatch.setenv("OPENAI_PLAYER3", "shover")
    model.script(SHOVE)
    return model


def work(tournament):
    """One step at each table that is playing, and one of the director's."""
    for game in tables.busy(tournament):
        take_turn(game.id, game.version)
    running.step(tournament.id)
    tournament.refresh_from_db()


def play_the_events(entrants, charts_only=True, staging=None):
    season = seasons.open_season(staging or Staging(), charts_only, entrants)
    for _ in range(seasons.EVENTS):
        assert seasons.step(season.number)
        play_out(season.events.last(), "")
    return season


def verified(tournament):
    return verify(export(tournament, "jsonl"))


def downloaded(response):
    async def pieces():
        return b"".join([piece async for piece in response])

    return (async_to_sync(pieces)() if response.streaming else response.content).decode(errors="replace")
