"""Who sits down: the cast and the configured models, or the minds named on a command line."""

from pathlib import Path
from zlib import crc32

from engine.charts.chart import library_text, parse_chart
from engine.errors import InputError, read_text
from engine.log.events import Player
from engine.rules.kernel import MAX_PLAYERS
from league import environment as env
from league.minds.cast import Pro, cast
from league.minds.kinds import Entrant
from league.minds.mind import printable
from league.minds.model.endpoint import checked_url, endpoint_for

GUEST_COLOURS = ("#5fe0c0", "#ffd75e", "#8fb0ff", "#ff7a7a", "#e59bff", "#7ee08a", "#f2b8a0", "#7fd8e8")


def lineup() -> list[Entrant]:
    """OPENAI_PLAYERn takes the nth chair: as its pro if that pro has a persona, and otherwise as a guest."""
    pros, entrants = list(cast().values()), []
    for slot in range(1, MAX_PLAYERS + 1):
        pro = pros[slot - 1] if slot <= len(pros) else None
        if model := env.text(f"OPENAI_PLAYER{slot}"):
            entrants.append(_model(model, slot, pro if pro and pro.persona else None))
        elif pro:
            entrants.append(_chart(pro.chart_text(), pro))
    return entrants


def chart_lineup() -> list[Entrant]:
    return [_chart(pro.chart_text(), pro) for pro in cast().values()]


def entrant_for(spec: str) -> Entrant:
    """The mind that a command line's MIND names."""
    kind, _, detail = spec.partition(":")
    if kind == "chart" and detail:
        return _chart(read_text(Path(detail).expanduser(), most_mb=1), None)
    if kind == "model" and detail:
        return _model(detail, None, None)
    if kind == "agent" and detail:
        url = checked_url(detail, "An agent's address")
        return Entrant(_player("Agent", None, "agent", "outside program"), {"url": url})
    pros, wanted = cast(), spec.strip().lower()
    for slot, (key, pro) in enumerate(pros.items(), 1):
        if wanted in (key.lower(), pro.name.lower()):
            model = env.text(f"OPENAI_PLAYER{slot}") if pro.persona else ""
            return _model(model, slot, pro) if model else _chart(pro.chart_text(), pro)
    if wanted == "machine":  # The control is there whatever the cast.
        return _chart(library_text("machine"), None)
    raise InputError(f"{spec!r} is not a mind. Use one of {', '.join(pros)}, chart:FILE, model:NAME or agent:URL.")


def _chart(text: str, pro: Pro | None) -> Entrant:
    name = parse_chart(text).name
    return Entrant(_player(name, pro, "chart", name), {"chart": text})


def _model(model: str, slot: int | None, pro: Pro | None) -> Entrant:
    endpoint_for(model, slot)  # Refuse a bad setting now, not in the first hand.
    recipe = {"model": model, "slot": slot, "persona": pro.persona if pro else ""}
    return Entrant(_player(model.rpartition("/")[2] or model, pro, "model", model), recipe)


def _player(guest_name: str, pro: Pro | None, mind: str, label: str) -> Player:
    name, label = (" ".join(printable(text).split()) for text in (pro.name if pro else guest_name, label))
    colour = pro.colour if pro else GUEST_COLOURS[crc32(name.encode()) % len(GUEST_COLOURS)]
    return Player(name[:40], colour, pro.emblem if pro else "spark", mind, label[:200])
