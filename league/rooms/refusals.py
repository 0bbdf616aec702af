from msgspec import UNSET, Struct, UnsetType

from engine.errors import InputError
from league.rooms.moves import LegalMove


class Refusal(Struct):
    """`error` is for a program, and `detail` for its author."""

    error: str
    detail: str
    version: int | UnsetType = UNSET
    legal_actions: list[LegalMove] | UnsetType = UNSET


class RefusedError(InputError):
    def __init__(
        self,
        status: int,
        error: str,
        detail: str,
        version: int | UnsetType = UNSET,
        legal_actions: list[LegalMove] | UnsetType = UNSET,
    ) -> None:
        super().__init__(detail)
        self.status, self.refusal = status, Refusal(error, detail, version, legal_actions)


class ThrottledError(RefusedError):
    def __init__(self, wait_s: int) -> None:
        super().__init__(429, "throttled", f"Too many requests. Try again in {wait_s} seconds.")
        self.wait_s = wait_s
