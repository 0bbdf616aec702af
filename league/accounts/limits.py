"""Rate limits, counted by the minute in each web process."""

import time
from collections import Counter
from threading import Lock

_lock = Lock()
_minutes: dict[int, Counter[str]] = {}


def wait_s(who: str, most_a_minute: int) -> int:
    """Count one request. Returns 0 if it may go ahead, and otherwise how long until one may."""
    minute, second = divmod(int(time.monotonic()), 60)
    with _lock:
        if minute not in _minutes:
            _minutes.clear()
            _minutes[minute] = Counter()
        _minutes[minute][who] += 1
        return 60 - second if _minutes[minute][who] > most_a_minute else 0
