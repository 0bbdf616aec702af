"""A page of hands. It turns on the hand at its edge, so that the last of a million costs no more than the first."""

import re
from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest

from broadcast.query import PAGE
from league.games.models import Game, Hand, HandQuerySet

SORTS = {"pot": "pot_bb", "loss": "worst_loss_bb"}


def hand_list(request: HttpRequest, game: Game | None = None) -> dict[str, Any]:
    """Of one game, or else of all that are listed."""
    sort = request.GET["sort"] if request.GET.get("sort") in SORTS else ""
    among = game.hands.on_record() if game else Hand.objects.listed()
    among = among.prefetch_related(Prefetch("game", Game.objects.only("kind", "seed_reveal", "occasion")))
    latest, back = "number" if game else "id", "before" in request.GET
    columns = [SORTS[sort], latest] if sort else [latest]
    named = request.GET.get("before" if back else "after", "")
    edge = _named(among.filter(worst_loss_bb__gt=0) if sort == "loss" else among, named)
    found = _beyond(among, columns, edge, back) if edge else []
    if edge is None or (back and len(found) <= PAGE):
        edge, back, found = None, False, _beyond(among, columns, None, False)
    hands = found[:PAGE][:: -1 if back else 1]
    return {
        "sort": sort,
        "hands": hands,
        "hands_before": _name(hands[0]) if edge and hands else "",
        "hands_after": _name(hands[-1]) if len(found) > PAGE else "",
    }


def _beyond(among: HandQuerySet, columns: list[str], edge: Hand | None, back: bool) -> list[Hand]:
    """The nearest first, and at least one too many if there are. Ties are many, so they have a query of their own."""
    among = among.order_by(*(column if back else f"-{column}" for column in columns))
    # SQLite takes one bound on each side from an index, and a second could be the one it takes.
    bounded = among.filter(worst_loss_bb__gt=0) if "worst_loss_bb" in columns and not back else among
    if edge is None:
        return list(bounded[: PAGE + 1])
    beyond = "gt" if back else "lt"
    first, last = ({f"{column}__{beyond}": getattr(edge, column)} for column in (columns[0], columns[-1]))
    tied = among.filter(**{columns[0]: getattr(edge, columns[0])}, **last)[: PAGE + 1] if columns[1:] else []
    return [*tied, *bounded.filter(**first)[: PAGE + 1]]


def _name(hand: Hand) -> str:
    """Its own id would tell how many unlisted hands there are."""
    return f"{hand.game_id}.{hand.number}"


def _named(among: HandQuerySet, name: str) -> Hand | None:
    parts = re.fullmatch(r"([a-z0-9-]{1,16})\.([0-9]{1,9})", name)
    return among.filter(game=parts[1], number=parts[2]).first() if parts else None
