"""Where the stream goes. It is read from the environment each time, so that its key is never stored."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from engine.errors import InputError
from league import environment as env

TWITCH = "rtmps://ingest.global-contribute.live-video.net/app"
UNSET = "There is nowhere to stream to. Put LEAGUE_STREAM_KEY in .env, and LEAGUE_STREAM_URL too unless it is Twitch's."
MALFORMED = (
    "LEAGUE_STREAM_URL must be an address like rtmp://host/app, with the key in LEAGUE_STREAM_KEY or on its end."
)
LONGEST_KEY = 900  # ffmpeg reads a preset's lines into 1,000 bytes.


@dataclass(frozen=True)
class Target:
    server: str
    key: str = field(repr=False)

    def __str__(self) -> str:
        return "Twitch" if self.is_twitch else urlsplit(self.server).netloc

    @property
    def is_twitch(self) -> bool:
        return (urlsplit(self.server).hostname or "").endswith((".live-video.net", ".twitch.tv"))

    def for_a_test(self) -> "Target":
        """Twitch takes a stream so marked without showing it."""
        return replace(self, key=f"{self.key.partition('?')[0]}?bandwidthtest=true") if self.is_twitch else self

    def redact(self, text: str) -> str:
        """A server may quote the key back, whole or without its query."""
        for secret in filter(None, (self.key, self.key.partition("?")[0])):
            text = text.replace(secret, "[key]")
        return text


def is_set() -> bool:
    return bool(env.text("LEAGUE_STREAM_KEY") or env.text("LEAGUE_STREAM_URL"))


def target() -> Target:
    """No message quotes either setting, since a key may have been pasted into the wrong one."""
    if not is_set():
        raise InputError(UNSET)
    url, key = env.text("LEAGUE_STREAM_URL", TWITCH).rstrip("/"), env.text("LEAGUE_STREAM_KEY")
    if "://" in key:
        raise InputError("LEAGUE_STREAM_KEY holds an address. That belongs in LEAGUE_STREAM_URL.")
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("rtmp", "rtmps") and parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        sound = False
    if not sound or not url.isprintable() or " " in url:
        raise InputError(MALFORMED)
    app, _, rest = url.partition(parts.netloc)[2].lstrip("/").partition("/")
    if not app or "?" in app or not (key or rest):
        raise InputError(MALFORMED)
    if key and rest not in ("", key):
        # It might be part of the server's path, or an old key. Either way it must stay off the command line.
        raise InputError("LEAGUE_STREAM_URL has more after its app, and LEAGUE_STREAM_KEY is set too. Keep one.")
    key = key or rest
    if not (key.isascii() and key.isprintable()) or " " in key or len(key) > LONGEST_KEY:
        raise InputError("The stream key holds something that cannot be in a key. Paste it again.")
    return Target(f"{parts.scheme}://{parts.netloc}/{app}", key)
