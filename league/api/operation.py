"""An operation: what it is asked, who may ask, and what it answers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from django.conf import settings
from msgspec import Struct

from league.accounts import limits, tokens
from league.rooms import retries
from league.rooms.refusals import RefusedError, ThrottledError

MOST_BYTES = 64 << 10


class Asking(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class Caller(NamedTuple):
    owner_id: int | None
    is_model: bool = False  # The answer goes into a prompt, so it may hold no outsider's text.

    @property
    def owner(self) -> int:
        if self.owner_id is None:
            raise _no_token()
        return self.owner_id


@dataclass(frozen=True)
class Operation:
    """`run` takes the caller, what was asked, and the path's parts by name. Its annotations are the schema."""

    method: Literal["GET", "POST"]
    path: str  # Under /api/v1/, as Django writes one.
    run: Callable[..., Struct]
    signed: bool = False
    status: int = 200
    urgent: bool = False  # A clock is running, so it goes by the fast lane.
    example: dict[str, Any] | None = None  # A body that works, for the browsable docs.

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def asks(self) -> type[Asking]:
        asks: type[Asking] = self.run.__annotations__["asked"]
        return asks

    @property
    def answers(self) -> type[Struct]:
        answers: type[Struct] = self.run.__annotations__["return"]
        return answers

    @property
    def parts(self) -> list[str]:
        return re.findall(r":(\w+)>", self.path)

    def admit(self, caller: Caller) -> Caller:
        if self.signed and caller.owner_id is None:
            raise _no_token()
        return caller

    def answer(self, caller: Caller, asked: Asking, parts: dict[str, Any]) -> retries.Answer:
        change = partial(self.run, caller, asked, **parts)
        if key := getattr(asked, "idempotency_key", None):
            return retries.answer_once(caller.owner, key, (self.name, parts, asked), self.status, change)
        return retries.answer(self.status, change)


def identify(authorization: str, address: str) -> int | None:
    """A token that is sent must be a live one, even where none is needed."""
    owner_id = tokens.bearer(authorization) if authorization else None
    if authorization and owner_id is None:
        # Only wrong ones wait: a seat on the clock may share its address with an agent whose token was revoked.
        if wait_s := limits.try_wait_s("token", address):
            raise ThrottledError(wait_s)
        raise RefusedError(401, "bad_token", "That token is unknown or revoked. Send `Authorization: Bearer TOKEN`.")
    return owner_id


def throttle_s(owner_id: int | None, address: str) -> int:
    """An owner's tokens share one allowance. Without a token, an address gets a tenth of it."""
    if owner_id:
        return limits.wait_s(f"owner:{owner_id}", settings.LEAGUE_API_RATE)
    return limits.try_wait_s("api", address, settings.LEAGUE_API_RATE // 10)


def _no_token() -> RefusedError:
    return RefusedError(401, "no_token", "Send a token as `Authorization: Bearer TOKEN`. /account/ makes one.")
