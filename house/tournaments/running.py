"""Every way a tournament moves. Each step is one transaction, and is safe to take twice or after a crash."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import msgspec
import numpy as np
from django.utils import timezone

from engine.charts.chart import library_text
from engine.compiled import Ints
from engine.errors import InputError
from engine.log import events as ev
from engine.tapes.recorder import load_kernels
from engine.tapes.rounds import ResumedRecorder, coming
from engine.tournament.clock import BREAK_S, Order
from engine.tournament.director import Director
from house.residents.models import folio_of
from house.tournaments import airing, tables
from house.tournaments.models import Contestant, Round, Tournament
from house.tournaments.record import Record
from league import rows
from league.games import clock, table
from league.games.models import NEVER

ROUNDS_A_ROW = 3  # With no audience: often enough for the chart of stacks.


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    with rows.writing():
        tournament = Tournament.objects.select_for_update().get(id=tournament_id)
        before = dict(vars(tournament))
        yield tournament
        tournament.save(
            update_fields=[name for name, value in before.items() if getattr(tournament, name) is not value]
        )


def step(tournament_id: str) -> bool:
    """Start or close a round if one is due, and air what has waited its time. Returns whether anything moved."""
    load_kernels()
    with locked(tournament_id) as tournament:
        if tournament.closed_at:
            return False
        played = tournament.due_at <= timezone.now() and _play(tournament)
        return airing.air(tournament) or played


def give_order(tournament_id: str, order: Order, break_s: float = BREAK_S) -> None:
    """The clock is the whole room's. Only a pause reaches into a hand, so only that is passed to the tables."""
    with locked(tournament_id) as tournament:
        if tournament.closed_at or tournament.saved["over"]:
            raise InputError(f"{tournament} has no hand left to deal.")
        room = tournament.clock
        _note(tournament, [room.obey(order, timezone.now().timestamp(), break_s)])
        tournament.clock = room
        if order == "resume":
            tournament.due_at = min(tournament.due_at, timezone.now())
        for game in tables.open_games(tournament):
            if game.clock.paused != room.paused:
                clock.give_order(game.id, order, from_director=True)


def call_off(tournament_id: str) -> None:
    """Nobody is paid, and what has not aired never will."""
    with locked(tournament_id) as tournament:
        if not tournament.closed_at:
            tables.dismiss_all(tournament)
            tournament.contestants.update(stays=False)
            tournament.closed_at, tournament.called_off = timezone.now(), True


def publish_tuning(tournament_id: str) -> None:
    """Release the cards and seeds that waited on the Engine's tuning. A challenger's wait for its own publication."""
    with locked(tournament_id) as tournament:
        if not tournament.closed_at:
            raise InputError(f"{tournament} is still in play.")
        tournament.contestants.update(tuned=False)
        field = Record(tournament).field
        for played in tournament.tables.filter(game__sealed=True):
            if not any(field[entrant].sealed for entrant in played.entrants):
                table.publish_charts(played.game_id)


def _play(tournament: Tournament) -> bool:
    if tables.busy(tournament).exists() or not (tournament.in_play or _clock_allows(tournament)):
        return False
    director, field = tournament.director(), list(tournament.contestants.all())
    minds = any(field[entrant].mind != "chart" for entrant in director.playing)
    if not tournament.in_play:
        director.called_level = tournament.clock.level if tournament.clock.level_s else 0
        tournament.saved = director.save()
        tournament.in_play = tables.call_hands(tournament, field, coming(director))
        if tournament.in_play:
            return True
    recorder = ResumedRecorder(director, [folio_of(*_chart(one)) for one in field], bytes(tournament.tape))
    fame = np.array([*(10 * (one.mind != "chart") + (one.origin != "field") for one in field), 0])  # Last is NOBODY's.
    if minds or tournament.pace:
        recorder.play_round(tables.hands_played(tournament))
        closed = [_close_round(tournament, director, fame)]
    else:
        closed = []
        while not director.over:
            recorder.play_on(ROUNDS_A_ROW)
            closed.append(_close_round(tournament, director, fame))
    tournament.saved, tournament.tape, tournament.in_play = director.save(), recorder.tape, False
    _schedule(tournament, closed)
    if director.over:
        tables.dismiss_all(tournament)
        tournament.digest, tournament.due_at = recorder.digest, NEVER
    return True


def _clock_allows(tournament: Tournament) -> bool:
    room = tournament.clock
    _note(tournament, room.between_hands(timezone.now().timestamp()))
    tournament.clock = room
    return not tournament.wait_for_clock()


def _note(tournament: Tournament, said: list[ev.ClockSet]) -> None:
    changes = ([tournament.saved["hands"], msgspec.to_builtins(change)] for change in said)
    tournament.clock_changes = [*tournament.clock_changes, *changes]


def _chart(contestant: Contestant) -> tuple[str, str]:
    """Any chart will do for another kind of mind, whose table's compiled hand is thrown away."""
    recipe = contestant.recipe if contestant.mind == "chart" else {"chart": library_text("machine")}
    return recipe.get("chart", ""), recipe.get("style", "")


def _close_round(tournament: Tournament, director: Director, fame: Ints) -> Round:
    """The featured table is the one with most models, and then most pros and challengers."""
    featured = director.hands - len(director.seats) + 1 + int(fame[director.seats].sum(axis=1).argmax())
    level, playing = director.level_of(director.rounds), set(director.playing)
    director.close_round()
    return Round(
        tournament=tournament,
        number=director.rounds,
        hands=director.hands,
        level=level,
        stacks=director.stacks.tolist(),
        placed=[(entrant, director.places[entrant]) for entrant in sorted(playing - director.playing)],
        featured=featured,
        table_clock=tournament.table_clock,
    )


def _schedule(tournament: Tournament, closed: list[Round]) -> None:
    """A round goes on the rail after the delay, once the one before is off it. The room keeps to the rail's pace."""
    delay, before = timedelta(seconds=tournament.delay_s), tournament.rounds.last()
    airs_at = max(timezone.now() + delay, before.ends_at if before else tournament.opened_at)
    shown = Record(tournament).frames(closed[-1].featured, chances=False) if tournament.pace else []
    for round in closed:
        round.airs_at = airs_at
        round.ends_at = airs_at + timedelta(milliseconds=tournament.pace * sum(frame.hold_ms for frame in shown))
    Round.objects.bulk_create(closed)
    tournament.due_at = airs_at - delay
