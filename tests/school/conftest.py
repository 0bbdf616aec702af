import pytest

from tests.support.school import Pupil


@pytest.fixture
def pupil(model, monkeypatch, settings):
    """The Professor's model."""
    settings.LEAGUE_GATE_SPOTS = 10
    monkeypatch.setenv("OPENAI_PLAYER2", "pupil")
    return Pupil(model)
