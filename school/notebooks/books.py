"""Extract a pro's own book from its latest decisions, and read it."""

import hashlib
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from django.db.models import Q

from engine.cards import numbers
from engine.charts import spots
from engine.charts.chart import Chart, parse_chart
from engine.charts.play import POSTFLOP_SHAPE, PREFLOP_CELLS, PREFLOP_SHAPE, mix
from engine.charts.writing import write_chart
from engine.compiled import Floats
from engine.grades import Mix
from engine.log.events import Player
from engine.observation import Observation
from engine.rules.betting import Action
from league.games.models import Seat
from league.minds.cast import cast
from league.minds.lineup import entrant_for
from school.notebooks.fingerprint import cell_at
from school.notebooks.models import OwnBook
from school.played import Played, open_games, played_in

MOST_DECISIONS, MOST_GAMES = 5000, 200


class Reading(NamedTuple):
    mix: Mix
    sample: int  # The pro's decisions in this very cell.


def seal_book(key: str) -> OwnBook | None:
    """From the games in which the pro sat as it would now, so that its chart's hands never pass as its model's."""
    pro, player = cast()[key], entrant_for(key).player
    start = parse_chart(pro.chart_text())
    counts = np.zeros_like(start.cells)
    for one in islice(_latest(key, player), MOST_DECISIONS):
        counts[cell_at(one.seen), _choice(one.seen, one.turn.acted.action)] += 1
    if not (decisions := int(counts.sum())):
        return None
    text = write_chart(_smoothed(start, counts), pro.name)
    seal, latest = hashlib.sha256(text.encode()).hexdigest(), OwnBook.objects.filter(pro=key).defer("chart").first()
    if latest and (latest.seal, latest.decisions) == (seal, decisions):
        return latest
    samples = {str(cell): int(counts[cell].sum()) for cell in np.flatnonzero(counts.any(axis=1))}
    fields = {"label": player.label, "decisions": decisions, "samples": samples}
    return OwnBook.objects.create(pro=key, chart=text, seal=seal, **fields)


def read(book: OwnBook, seen: Observation) -> Reading:
    chances = mix(parse_chart(book.chart).cells, seen.betting(), numbers(seen.cards), numbers(seen.board))
    return Reading(chances, book.samples.get(str(cell_at(seen)), 0))


def _latest(key: str, player: Player) -> Iterator[Played]:
    label = Q(label=player.label) | Q(label__startswith=f"{player.label} (")  # An arena mode adds its name.
    sat = Seat.objects.filter(label, name=player.name, mind=player.mind).values("game")
    for game in open_games().filter(id__in=sat)[:MOST_GAMES]:
        yield from played_in(game, key)


def _choice(seen: Observation, action: Action) -> int:
    if not action.to:
        return spots.CALL if action.verb == "call" else spots.FOLD
    state = seen.betting().state
    return min((spots.RAISE, spots.BIG, spots.ALL_IN), key=lambda one: abs(spots.move_for(state, one)[1] - action.to))


def _smoothed(start: Chart, counts: Floats) -> Chart:
    """Most cells are thin, so each leans by one decision on its like in other positions or streets, then on `start`."""
    chart = Chart(start.name, start.cells.copy(), start.named)
    for cells, seen in (
        (chart.preflop, counts[:PREFLOP_CELLS].reshape(*PREFLOP_SHAPE, -1)),
        (chart.postflop, counts[PREFLOP_CELLS:].reshape(*POSTFLOP_SHAPE, -1)),
    ):
        for evidence in (seen.sum(axis=0) - seen, seen):
            cells[:] = (evidence + cells) / (evidence.sum(axis=-1, keepdims=True) + 1)
    return chart
