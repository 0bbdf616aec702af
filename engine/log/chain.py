"""The hash chain, and the line that each event becomes in a JSONL export."""

import hashlib
import json
import secrets
from typing import Any

import msgspec
from msgspec import Struct

from engine.log.events import Event

GENESIS = "0" * 64
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False)


class Link(Struct, frozen=True):
    """An event as it is stored. The salt keeps a withheld event from being guessed from its digest."""

    seq: int
    type: str
    body: str
    salt: str
    hash: str

    def line(self, at: str, withheld: bool) -> str:
        place = f'"seq":{self.seq},"at":"{at}","type":"{self.type}"'
        if withheld:
            return f'{{{place},"withheld":"{digest(self.salt, self.body)}","hash":"{self.hash}"}}\n'
        return f'{{{place},"event":{self.body},"salt":"{self.salt}","hash":"{self.hash}"}}\n'


class LogLine(Struct, forbid_unknown_fields=True):
    seq: int
    type: str
    hash: str
    at: str = ""
    event: dict[str, Any] | None = None
    salt: str = ""
    withheld: str = ""


def canonical(body: dict[str, Any]) -> str:
    return _CANONICAL.encode(body)


def digest(salt: str, body: str) -> str:
    return hashlib.sha256(f"{salt}:{body}".encode()).hexdigest()


def chained(previous: str, seq: int, tag: str, event_digest: str) -> str:
    return hashlib.sha256(f"{previous}:{seq}:{tag}:{event_digest}".encode()).hexdigest()


def link(previous: str, seq: int, event: Event, salted: bool = True) -> Link:
    body, salt = canonical(msgspec.to_builtins(event)), secrets.token_hex(16) if salted else ""
    return Link(seq, event.tag(), body, salt, chained(previous, seq, event.tag(), digest(salt, body)))
