"""The pros as the classroom needs them: each with its record, and its model if it has one."""

from typing import NamedTuple

from engine.errors import InputError
from league.minds.cast import Pro, cast
from league.minds.lineup import UNAIDED, entrant_for
from league.minds.mind import CannotPlayError
from league.minds.model.speaker import Speaker
from school.credentials.standing import Credential, standings
from school.facts.gate import Facts
from school.figures import number

WINNINGS = "adjusted_bb_per_100"


class Member(NamedTuple):
    key: str
    pro: Pro
    record: Credential | None
    speaker: Speaker | None

    @property
    def winnings(self) -> str:
        if not self.record:
            return "no hands on the record"
        won = self.record.figures[WINNINGS]
        within = f", give or take {won.margin:,.1f}," if won.margin is not None else ""
        return f"{number(won.value, 'bb/100')} bb per 100 hands{within} over {won.sample:,} hands, adjusted for luck"


def faculty(with_models: bool) -> list[Member]:
    """The best record first. A pro's record is its newest line's at a table: an older was another model or persona."""
    ranked, members = standings(), []
    for key, pro in cast().items():
        own = [
            (UNAIDED not in line.label, line.since, at)
            for at, (line, _) in enumerate(ranked)
            if (line.name, line.colour) == (pro.name, pro.colour)
        ]
        place = max(own)[-1] if own else len(ranked)
        members.append((place, Member(key, pro, ranked[place][1] if own else None, _speaker(key, with_models))))
    return [member for _, member in sorted(members, key=lambda one: one[0])]


def facts_of(lines: list[str]) -> Facts:
    return Facts(lines, (pro.name for pro in cast().values()))


def _speaker(key: str, with_models: bool) -> Speaker | None:
    try:
        return Speaker.writing_for(entrant_for(key, with_models))
    except (InputError, CannotPlayError):
        return None  # The table has already said what is wrong with its settings.
