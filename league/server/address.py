"""Where the server last listened, so that a command in another terminal can print a link to it."""

from django.conf import settings

USUAL = "http://127.0.0.1:8000"


def remember(site: str) -> None:
    (settings.LEAGUE_HOME / "address").write_text(site)


def recall() -> str:
    noted = settings.LEAGUE_HOME / "address"
    return settings.LEAGUE_URL or (noted.read_text() if noted.exists() else USUAL)
