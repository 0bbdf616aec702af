"""Who says what: the seats' own thoughts, the booth's lines on the play, and the links between hands."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial

from broadcast.booth.censor import Censor
from broadcast.booth.lines import ANALYST, CALLER, Commentator, commentary
from broadcast.tape.edit import Line
from broadcast.tape.words import one_line
from engine.frames import Frame

TEMPLATE = "From a template"
BIG_POT_BB = 10
LULL_MS = 4000
LONGEST_THOUGHT = 220  # Characters: about a quarter of a minute.
Heard = Callable[[Frame], bool]  # Given the frame of an action, whether the thought behind it is spoken.


def trimmed(text: str) -> str:
    """To the last whole sentence that fits."""
    text = one_line(text)
    if len(text) <= LONGEST_THOUGHT:
        return text
    if sentences := re.match(rf".{{40,{LONGEST_THOUGHT - 1}}}[.!?](?= )", text):
        return sentences[0]
    return text[: LONGEST_THOUGHT - 1].rsplit(" ", 1)[0] + "…"  # Some languages have no spaces.


def thought_of(frame: Frame) -> list[Line]:
    if not (frame.thought and frame.thought.text.strip()):
        return []
    player, how = frame.seats[frame.thought.seat].player, frame.thought.how
    basis = f"{player.label}, no model" if player.mind in ("chart", "engine", "book") else player.label
    said = Line(speaker=player.name, colour=player.colour, voice=player.name, text=trimmed(frame.thought.text))
    said.seat, said.basis = frame.thought.seat, "On instinct" if how == "fallback" else basis
    return [said]


def said_by(who: Commentator, text: str, basis: str = TEMPLATE) -> Line:
    return Line(speaker=who.name, colour=who.colour, voice=who.name, role=who.role, text=text, basis=basis)


caller, analyst = partial(said_by, CALLER), partial(said_by, ANALYST)


class Booth:
    """It follows all of these frames, so that what it says stays true when hands are cut."""

    def __init__(
        self, frames: Sequence[Frame], censor: Censor, least_weight: int = 3, leaving: Collection[str] = ()
    ) -> None:
        self.lines: dict[tuple[int, int], tuple[Line, int]] = {}
        for line in commentary(frames, censor):
            frame, who = frames[line.step], Commentator(line.speaker, line.colour, line.role)
            # A big pot has time for more talk.
            weight = line.weight + (frame.pot >= BIG_POT_BB * frame.stakes.big_blind and frame.step != "turn")
            if line.topic not in leaving:
                self.lines[frame.hand, frame.began] = said_by(who, line.text, line.credit), least_weight - weight

    def on(self, frame: Frame, quiet_ms: int) -> list[Line]:
        """The longer nobody has spoken, the less a line need matter."""
        line, short_by = self.lines.get((frame.hand, frame.began), (None, 0))
        return [line] if line and short_by <= min(2, quiet_ms // LULL_MS) else []
