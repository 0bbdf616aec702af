import httpx2
import pytest

from broadcast.uploads import sending
from tests.support.videos import make_video  # noqa: F401
from tests.support.youtube import QUANTUM, YouTubeServer


@pytest.fixture
def youtube(monkeypatch):
    with YouTubeServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(sending, "CHUNK", 2 * QUANTUM)
        yield server


@pytest.fixture
def consent(youtube, admin_client):
    """Press Connect and agree. Returns the address that Google sends the browser back to."""

    def give():
        page = admin_client.post("/uploads/connect/", headers={"Host": "127.0.0.1:8000"}).url
        return httpx2.get(page, trust_env=False, verify=False).headers["Location"]

    return give


@pytest.fixture
def staff(admin_client, consent):
    """With a channel connected."""
    assert b"League TV" in admin_client.get(consent(), follow=True).content
    return admin_client
