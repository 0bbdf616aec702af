from collections.abc import Callable, Iterable

from league.minds.outage import OutageError


def for_each_pro(pros: Iterable[str], work: Callable[[str], object]) -> None:
    """One pro's outage holds up no other. It is raised once the rest have had their turn."""
    outages = []
    for pro in pros:
        try:
            work(pro)
        except OutageError as outage:
            outages.append(outage)
    if outages:
        raise outages[0]
