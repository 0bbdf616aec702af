"""The parts of a scene that are not drawn from frames: standings, a tournament's field, and the slates."""

from typing import Any, NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.loader import render_to_string

from broadcast.booth.censor import Censor
from broadcast.overlay.picture import hands_shown
from broadcast.record.graph import graph
from broadcast.seasons.field import Runner, field_of
from broadcast.show.models import Show
from broadcast.station.guide import Entry
from broadcast.templatetags.poker import signed
from engine.log.events import Player
from house.models import Season, Tournament
from house.seasons.standings import finalists
from league.games import log
from league.games.models import Game
from league.minds.cast import Pro, cast

MOST_ROWS = 10


class Row(NamedTuple):
    rank: int
    player: Player
    amount: str
    share: float  # Of the longest bar, in percent.
    out: bool
    points: str = ""  # Its line on the graph.


def board(scene: str, title: str, play: Game | Tournament | None, following: Entry | None, censor: Censor) -> str:
    """All of it comes from what has aired."""
    context: dict[str, Any] = {"scene": scene, "title": censor.text(title), "following": following}
    if play and scene not in ("next", "starting"):
        context |= _standings(play, censor) if isinstance(play, Game) else _field(play, censor)
    if scene == "starting":
        context["billed"] = _billed(censor)
    return render_to_string(f"broadcast/overlay/{scene}.html", context).strip()  # A plain str, for msgspec.


def _billed(censor: Censor) -> list[tuple[Player | Pro, str]]:
    """Who is about to play, each with a line."""
    season = Season.objects.filter(is_open=True, final_set=True).first()
    if not (season and Show.objects.filter(is_open=True, kind="final").exists()):
        return [(pro, pro.tagline) for pro in cast().values()]
    seated = enumerate(finalists(season))
    return [(censor.player(one.player, seat), f"Through from Event {seat + 1}") for seat, one in seated]


def _standings(game: Game, censor: Censor) -> dict[str, Any]:
    occasion = censor.text(game.occasion) or str(game).removesuffix(f" {game.id}")
    if (drawn := graph(game, hands_shown(game))) is None:
        return {"occasion": occasion}
    opening, by_net = log.opening(game.id), game.kind == "cash"
    start = 0 if by_net else opening.structure.stack
    most = max(1, *(start + one.net for one in drawn.standings))
    rows = [
        Row(
            one.place or 1 + sum(other.net > one.net for other in drawn.standings),
            censor.player(opening.players[one.seat.number], one.seat.number),
            "Out" if one.place else signed(one.net) if by_net else f"{start + one.net:,}",
            round(100 * max(0, start + one.net) / most, 1),
            bool(one.place),
            one.points,
        )
        for one in drawn.standings
    ]
    won = game.closed_at and not by_net and all(row.out for row in rows[1:])
    return {"occasion": occasion, "rows": rows, "graph": drawn, "winner": won and rows[0].player}


def _field(tournament: Tournament, censor: Censor) -> dict[str, Any]:
    field = field_of(tournament)

    def row(one: Runner) -> Row:
        amount = f"{one.stack:,}" if one.stack else f"Out in {ordinal(one.rank)}"
        return Row(one.rank, censor.player(one.who.player, one.who.number), amount, one.share, not one.stack)

    rows = list(map(row, field.everyone[:MOST_ROWS]))
    return {
        "occasion": censor.text(tournament.name),
        "rows": rows,
        "field": field,
        "paid": len(tournament.ladder),
        "pros": [row(one) for one in field.pros if censor.pro(one.who.player)],
        "winner": tournament.finished and rows[0].player,
    }
