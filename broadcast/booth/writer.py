"""Let a model put a line in its own words. The facts gate and the word filter have the last say."""

import time

from msgspec.structs import replace

from broadcast.booth.censor import Censor
from broadcast.booth.lines import Line
from league import environment as env
from league.minds.cast import cast
from league.minds.lineup import entrant_for
from league.minds.mind import CannotPlayError
from league.minds.model.speaker import Speaker
from school.facts.gate import Facts
from school.facts.writing import write

MOST_CHARACTERS = 140
MANNERS = {
    "Lou": "You are Lou, who calls the play on televised poker: quick, warm and vivid.",
    "Nadia": "You are Nadia, the analyst on televised poker: dry, exact and fair.",
}
TASK = "{manner}\nSay one sentence of live commentary, in at most 20 words. Predict nothing. A plain version: {text}"


def booth_model() -> Speaker | None:
    """Seats' models are never borrowed: the booth spends tokens only if it is given a model of its own."""
    model = env.text("LEAGUE_BOOTH_MODEL")
    return Speaker.writing_for(entrant_for(f"model:{model}")) if model else None


def reworded(line: Line, speaker: Speaker | None, censor: Censor, within_s: float = 60) -> Line:
    """The template stands if the model is late, invents something or trips the filter."""
    if speaker is None:
        return line
    deadline, personas = time.monotonic() + within_s, {pro.name: pro.persona for pro in cast().values()}

    def in_time() -> None:
        if time.monotonic() > deadline:
            raise CannotPlayError

    manner = MANNERS.get(line.speaker) or f"{personas.get(line.speaker, '')} You are out, and a guest in the booth."
    task, facts = TASK.format(manner=manner, text=line.text), Facts(line.facts, roster=personas)
    script = write(speaker, task, facts, line.text, in_time, MOST_CHARACTERS)
    if not script.model or censor.text(script.text) != script.text:
        return line
    return replace(line, text=script.text, model=script.model, credit=script.credit)
