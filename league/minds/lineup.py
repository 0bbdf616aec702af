"""Who sits down: the cast and the configured models, or the minds named on a command line."""

from dataclasses import replace
from pathlib import Path
from zlib import crc32

import msgspec
from django.utils.crypto import salted_hmac

from engine.charts.chart import MOST_CHART_MB, library_text, parse_chart
from engine.errors import InputError, naming
from engine.files import read_text
from engine.log.events import Player
from engine.rules.kernel import MAX_PLAYERS
from league import environment as env
from league.layers.nightly import switched_on
from league.minds.cast import Pro, cast
from league.minds.kinds import CHARACTER, Entrant
from league.minds.mind import printable
from league.minds.model.endpoint import checked_url, endpoint_for
from league.minds.model.style import PLAIN, Sampling, Style, table_style
from league.personas import versions

CONTROLS = Path(__file__).parent / "controls"
UNAIDED = " (unaided)"
GUEST_COLOURS = ("#5fe0c0", "#ffd75e", "#8fb0ff", "#ff7a7a", "#e59bff", "#7ee08a", "#f2b8a0", "#7fd8e8")


def lineup(with_models: bool = True, style: Style | None = None) -> list[Entrant]:
    """OPENAI_PLAYERn takes the nth chair: as its pro if that pro has a persona, and otherwise as a guest."""
    pros, entrants = list(cast().items()), []
    for slot in range(1, MAX_PLAYERS + 1):
        key, pro = pros[slot - 1] if slot <= len(pros) else ("", None)
        model = env.text(f"OPENAI_PLAYER{slot}") if with_models else ""
        if pro and (pro.persona or not model):
            entrants.append(_pro(key, pro, model, slot))
        elif model:
            entrants.append(_model(model, slot, None))
    return [asked(entrant, style or table_style()) for entrant in entrants]


def entrant_for(spec: str, with_model: bool = True) -> Entrant:
    """The mind that a command line's MIND names. Without its model, a pro plays as when none is set."""
    kind, _, detail = spec.partition(":")
    if kind == "chart" and detail:
        return _chart(_chart_in(detail), None)
    if kind == "model" and detail:
        return _model(detail, None, None)
    if kind == "agent" and detail:
        url = checked_url(detail, "An agent's address")
        return Entrant(_player("Agent", None, "agent", "outside program"), {"url": url})
    pros, wanted = cast(), spec.strip().lower()
    for slot, (key, pro) in enumerate(pros.items(), 1):
        if wanted in (key.lower(), pro.name.lower()):
            return _pro(key, pro, env.text(f"OPENAI_PLAYER{slot}") if pro.persona and with_model else "", slot)
    if wanted == "book":
        return Entrant(_player("The Book", None, "book", "The Book"), {})
    if wanted == "engine":
        return _engine(None)
    if wanted == "machine":  # The control is there whatever the cast.
        return _chart(library_text("machine"), None)
    if wanted in ("always-call", "random"):
        return _chart(read_text(CONTROLS / f"{wanted}.toml", most_mb=1), None)
    known = ", ".join([*pros, "engine", "book", "always-call", "random", "chart:FILE", "model:NAME"])
    raise InputError(f"{spec!r} is not a mind. {_meant(spec)}The minds are {known} and agent:URL.")


def _meant(spec: str) -> str:
    """People leave out the kind."""
    if not spec.strip() or spec.endswith(":"):
        return ""
    kind = "agent" if spec.startswith(("http://", "https://")) else "chart" if spec.endswith(".toml") else "model"
    return f"If it is {'an' if kind == 'agent' else 'a'} {kind}, write {kind}:{spec}. "


def asked(entrant: Entrant, style: Style, sampling: Sampling | None = None, persona: str | None = None) -> Entrant:
    """The entrant, if it is a model, asked in this way. Its label says so, unless that is the usual way."""
    if entrant.player.mind != "model":
        return entrant
    changes = {"style": style if style != PLAIN else None, "sampling": sampling, "persona": persona}
    recipe = entrant.recipe | {name: msgspec.to_builtins(new) for name, new in changes.items() if new is not None}
    label = entrant.player.label + f" ({style})" * (str(style) != str(PLAIN))
    return replace(entrant, player=msgspec.structs.replace(entrant.player, label=label[:200]), recipe=recipe)


def unaided(entrant: Entrant) -> Entrant:
    """A pro's model without its notebook or its own book. That is another prompt, so its label says so."""
    if entrant.player.mind != "model" or CHARACTER not in entrant.recipe:
        return entrant
    player = msgspec.structs.replace(entrant.player, label=entrant.player.label[: 200 - len(UNAIDED)] + UNAIDED)
    recipe = entrant.recipe | {CHARACTER: entrant.recipe[CHARACTER] | {"unaided": True}}
    return replace(entrant, player=player, recipe=recipe)


def _pro(key: str, pro: Pro, model: str, slot: int) -> Entrant:
    if not model:
        if pro.engine:
            return _engine(pro)
        with naming(f"{pro.name}'s chart"):
            return _chart(pro.chart_text(), pro)
    persona, entrant = versions.current(key, pro.persona), _model(model, slot, pro)
    recipe = entrant.recipe | {"persona": persona.text, CHARACTER: {"pro": key, "version": persona.version}}
    if not pro.engine:
        return replace(entrant, recipe=recipe)
    engine = _engine(pro)
    player = _player(pro.name, pro, "voiced", f"{engine.player.label}, voiced by {model}")
    return Entrant(player, engine.recipe | recipe, engine.sealed)


def _engine(pro: Pro | None) -> Entrant:
    """The layers and the tuning are fixed as the game opens. The tuning's text stays with the seat, out of the log."""
    tuning = _chart_in(env.text("LEAGUE_TUNING")) if env.text("LEAGUE_TUNING") else ""
    label = "The Engine"
    if tuning:
        label += f", tuning {salted_hmac('tuning', tuning, algorithm='sha256').hexdigest()[:8]}"
    return Entrant(
        _player("The Engine", pro, "engine", label), {"layers": switched_on(), "tuning": tuning}, bool(tuning)
    )


def _chart_in(file: str) -> str:
    text = read_text(Path(file), MOST_CHART_MB)
    with naming(file):
        parse_chart(text)
    return text


def _chart(text: str, pro: Pro | None) -> Entrant:
    name = parse_chart(text).name
    return Entrant(_player(name, pro, "chart", name), {"chart": text})


def _model(model: str, slot: int | None, pro: Pro | None) -> Entrant:
    recipe = {"model": model, "slot": slot, "persona": "", "address": endpoint_for(model, slot).fingerprint}
    return Entrant(_player(model.rpartition("/")[2] or model, pro, "model", model), recipe)


def _player(guest_name: str, pro: Pro | None, mind: str, label: str) -> Player:
    name, label = (" ".join(printable(text).split()) for text in (pro.name if pro else guest_name, label))
    colour = pro.colour if pro else GUEST_COLOURS[crc32(name.encode()) % len(GUEST_COLOURS)]
    return Player(name[:40], colour, pro.emblem if pro else "spark", mind, label[:200])
