"""The booth's lines, as a pure function of frames: the same hand gets the same words, live or on tape."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Literal, NamedTuple
from zlib import crc32

import msgspec
from msgspec import Struct

from broadcast.booth.censor import Censor
from broadcast.booth.moments import Moment, moment
from engine.frames import Frame
from engine.log.events import Player

GUEST_EVERY = 3  # Of the analyst's lines, when there is a guest to take them.


class Commentator(NamedTuple):
    name: str
    colour: str
    role: str


CALLER = Commentator("Lou", "#f2b84b", "Play-by-play")
ANALYST = Commentator("Nadia", "#5fe0c0", "Analyst")
GUEST = "Knocked out"  # The role of a pro in the booth.


class Line(Struct, frozen=True):
    step: int  # Which of the frames it is about.
    speaker: str
    colour: str
    role: str
    text: str
    topic: str
    weight: int  # From 1, for filler, to 5, for what must be said.
    keeps: int  # How many more steps may go by before it is stale.
    facts: tuple[str, ...]
    model: str = ""  # Empty for a template.
    credit: str = "From a template"


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    by: Literal["caller", "analyst", "guest"]
    weight: int
    keeps: int
    facts: list[str]
    say: list[str]
    mood: str = "plain"  # Which of a guest's asides suit it.


class Phrasebook(Struct, frozen=True):
    topics: dict[str, Topic]
    asides: dict[str, dict[str, list[str]]]  # By pro, and then by mood.


@cache
def phrasebook() -> Phrasebook:
    return msgspec.convert(tomllib.loads((Path(__file__).parent / "lines.toml").read_text("utf-8")), Phrasebook)


def commentary(
    frames: Iterable[Frame], censor: Censor, fallen: Sequence[Player] = (), replay: bool = False
) -> list[Line]:
    """At most a line a frame. Pros who are out join in, as do any among `fallen`, who left other tables."""
    lines: list[Line] = []
    hand: list[Frame] = []
    before: Frame | None = None
    said: Counter[str] = Counter()
    for step, frame in enumerate(map(censor.frame, frames)):
        if hand and hand[-1].hand != frame.hand:
            before, hand, said = hand[-1], [], Counter()
        hand.append(frame)
        out = [*(seat.player for seat in frame.seats if seat.status == "out"), *fallen]
        guests = [player for player in out if censor.pro(player) and player.name not in censor.muted]
        just_out = [seat.player for seat in before.seats if seat.place] if before and frame.step == "deal" else []
        found = Moment("again", {"hand": str(frame.hand)}) if replay and not step else moment(hand, before)
        if arriving := [player for player in guests if player in just_out]:
            guests, found = arriving[:1], Moment("joins", {"name": arriving[0].name})
        if found is None:
            continue
        # Counting on, rather than drawing afresh, keeps a topic from repeating itself in the same hand or the next.
        count = len(out) if arriving else frame.hand - said[found.topic]
        turn = crc32(f"{frame.game}:{found.topic}".encode()) + count
        said[found.topic] += 1
        if line := _line(step, found, turn, guests, quip=not said[GUEST]):
            lines.append(line)
            said[line.role] += 1
    return lines


def announcement(text: str, credit: str) -> Line:
    return Line(0, *CALLER, text, "announcement", 5, 0, (), credit=credit)


def _line(step: int, found: Moment, turn: int, guests: Sequence[Player], quip: bool) -> Line | None:
    """A guest adds an aside only with `quip`, since more than one a hand grows tiresome."""
    topic = phrasebook().topics[found.topic]
    choices = _filled(topic.say, found.words)
    if not choices:
        return None
    text, who = choices[turn % len(choices)], CALLER if topic.by == "caller" else ANALYST
    draw = crc32(str(turn).encode()) >> 8
    if guests and (topic.by == "guest" or (topic.by == "analyst" and draw % GUEST_EVERY == 0)):
        guest = guests[draw // GUEST_EVERY % len(guests)]
        who = Commentator(guest.name, guest.colour, GUEST)
        asides = phrasebook().asides.get(guest.name, {}).get(topic.mood)
        if asides and quip and (topic.mood != "plain" or (draw >> 8) % 2):
            text += f" {asides[(draw >> 9) % len(asides)]}"
    facts = tuple(_filled(topic.facts, found.words))
    return Line(step, *who, text, found.topic, topic.weight, topic.keeps, facts)


def _filled(templates: Iterable[str], words: dict[str, str]) -> list[str]:
    """Those whose every blank can be filled."""
    usable = (one for one in templates if all(not blank or blank in words for _, blank, _, _ in Formatter().parse(one)))
    return [one.format_map(words) for one in usable]
