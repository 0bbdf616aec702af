import pytest

from broadcast.media.encoder import Encoder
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
