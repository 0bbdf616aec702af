from itertools import count

import pytest
from django.utils import timezone

from broadcast.tape.models import Video

ORDERS = count()
CAPTIONS = b"WEBVTT\n\n00:00:00.000 --> 00:00:02.000\n<v Vera>Good evening.\n"


@pytest.fixture
def make_video(db, settings, tmp_path):
    """A finished video whose files hold whatever bytes they are given."""
    settings.LEAGUE_MEDIA = tmp_path / "media"

    def make(title="Sit-n-go 87", files=(), **fields):
        usual = {"kind": "episode", "state": "ready", "seconds": 1800, "has_rerun": True, "ready_at": timezone.now()}
        video = Video.objects.create(order=f"test {next(ORDERS)}", title=title, **usual | fields)
        video.folder.mkdir(parents=True)
        parts = {"video": b"film", "rerun": b"rerun", "edit": b"{}", "captions": CAPTIONS, "thumbnail": b"jpeg"}
        for part, content in (parts | {"chapters": b"WEBVTT\n"} | dict(files)).items():
            video.file(part).write_bytes(content)
        return video

    return make
