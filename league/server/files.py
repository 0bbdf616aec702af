import resource
import sys

MOST_OPEN = 10_240 if sys.platform == "darwin" else 65_536  # macOS refuses more, whatever its hard limit says.


def allow_many_open() -> None:
    """Each viewer is an open file, and a shell allows 1,024 of them, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
