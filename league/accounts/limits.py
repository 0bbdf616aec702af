"""Rate limits, counted by the minute in each web process."""

from collections import Counter
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from threading import Lock
from time import monotonic

TRIES_A_MINUTE = 10
_lock = Lock()
_minutes: dict[int, Counter[str]] = {}


def wait_s(who: str, most_a_minute: int) -> int:
    """Count one request. Returns 0 if it may go ahead, and otherwise how long until one may."""
    minute, second = divmod(int(monotonic()), 60)
    with _lock:
        if minute not in _minutes:
            _minutes.clear()
            _minutes[minute] = Counter()
        _minutes[minute][who] += 1
        return 60 - second if _minutes[minute][who] > most_a_minute else 0


def try_wait_s(kind: str, address: str, most_a_minute: int = TRIES_A_MINUTE) -> int:
    """Count one of an address's requests, by default a try at a secret. One IPv6 caller has a whole /64."""
    with suppress(ValueError):
        caller = IPv6Address(address)
        address = str(caller.ipv4_mapped or IPv6Network((caller, 64), strict=False))
    return wait_s(f"{kind}:{address}", most_a_minute)
