from datetime import timedelta

import pytest
from django.utils import timezone

from broadcast.media.encoder import Encoder
from broadcast.show.models import Channel
from tests.support.needs import program
from tests.support.rtmp import Listener, clip


@pytest.fixture(scope="session")
def clips(tmp_path_factory):
    """The blue one is another size, as a show and a rerun may be."""
    program("ffmpeg")
    folder = tmp_path_factory.mktemp("clips")
    made = {colour: clip(folder / f"{colour}.mp4", colour) for colour in ("red", "green")}
    return made | {"blue": clip(folder / "blue.mp4", "blue", encoder=Encoder(320, 180, 100))}


@pytest.fixture
def listener(tmp_path):
    with Listener(tmp_path) as listening:
        yield listening


@pytest.fixture
def charts(settings, tmp_path):
    """Vera plays her chart, since the Engine's solves would only slow these tests."""
    (tmp_path / "cast.toml").write_text(settings.LEAGUE_CAST.read_text().replace("engine = true", ""))
    settings.LEAGUE_CAST = tmp_path / "cast.toml"
    return settings.LEAGUE_CAST


@pytest.fixture
def staffed(db, charts):
    """As if a control room were running elsewhere."""
    Channel(id=1, leased_until=timezone.now() + timedelta(days=30)).save()
