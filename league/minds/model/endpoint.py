"""Where a model is, read from the environment each time, so that no key is ever stored with a game."""

import hashlib
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from engine.errors import InputError
from league import environment as env
from league.minds.model.style import Sampling

PROTOCOLS = ("tool", "json_schema", "prompt_json")
JEV_PROTOCOLS = ("jev_decisions", "jev_native")


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    protocol: str = PROTOCOLS[0]
    key: str = field(default="", repr=False)
    sampling: Sampling = field(default_factory=Sampling)
    outside: bool = False  # An outsider runs it, so it is sent nothing of the operator's.

    @property
    def fingerprint(self) -> str:
        """Tells one address from another without keeping it. It leaves out the parts that can hold a password."""
        parts = urlsplit(self.url)
        address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        return hashlib.sha256(address.encode()).hexdigest()[:12]

    def redact(self, text: str) -> str:
        """Some servers quote the key back in an error. Local ones take a word like "ollama", which is no secret."""
        return text.replace(self.key, "[key]") if len(self.key) >= 8 else text


def endpoint_for(model: str, slot: int | None = None) -> Endpoint:
    seat = f"OPENAI_PLAYER{slot}"
    own_url, shared_url = env.text(f"{seat}_BASE_URL"), env.text("OPENAI_BASE_URL")
    # The shared key belongs to the shared endpoint, and is never sent to a seat's own.
    elsewhere = own_url and own_url.rstrip("/") != (shared_url or env.OPENAI).rstrip("/")
    key = env.text(f"{seat}_API_KEY") or ("" if elsewhere else env.text("OPENAI_API_KEY"))
    if not (own_url or shared_url or key):
        raise InputError(f"There is no endpoint for {model}. Set OPENAI_BASE_URL, and OPENAI_API_KEY if it needs one.")
    if not key.isascii() or not key.isprintable():
        raise InputError(f"The API key for {model} holds a character that cannot be in a key. Paste it again.")
    protocol = env.text(f"{seat}_PROTOCOL") or env.text("OPENAI_PROTOCOL", PROTOCOLS[0])
    if protocol not in (known := PROTOCOLS + JEV_PROTOCOLS):
        raise InputError(f"The protocol for {model} is {protocol!r}; it must be one of {', '.join(known)}.")
    if protocol in PROTOCOLS and model.lstrip("~").startswith("typesafe/jev"):
        protocol = "jev_decisions"  # OpenRouter refuses it a chat.
    url = checked_url(own_url or shared_url or env.OPENAI, f"{seat}_BASE_URL" if own_url else "OPENAI_BASE_URL")
    return Endpoint(url.rstrip("/").removesuffix("/chat/completions"), model, protocol, key)


def checked_url(url: str, name: str) -> str:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        sound = False
    if not sound:
        raise InputError(f"{name} must be a full address, like http://127.0.0.1:11434/v1.")
    # Local servers listen on 127.0.0.1, and `localhost` may resolve to ::1 first.
    return url.replace("localhost", "127.0.0.1", 1) if parts.scheme == "http" and parts.hostname == "localhost" else url
