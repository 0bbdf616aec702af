"""The tables that take ordinary turns. Each is a game whose hands the director calls."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from engine.log import events as ev
from engine.memory import Memory
from engine.rules.kernel import NOBODY
from engine.rules.structure import GameKind, Setup, Structure
from engine.tournament.director import Deal
from house.tournaments.models import Contestant, Table, Tournament
from league.games import log, table
from league.games.models import Game, GameQuerySet


def open_games(tournament: Tournament) -> GameQuerySet:
    return Game.objects.open().filter(table__tournament=tournament)


def busy(tournament: Tournament) -> GameQuerySet:
    return open_games(tournament).exclude(called="")


def hands_played(tournament: Tournament) -> list[list[ev.Event]]:
    return [log.current_hand(game) for game in open_games(tournament)]


def call_hands(tournament: Tournament, field: Sequence[Contestant], deals: Sequence[Deal]) -> bool:
    """Call the round's hand at each table that has more than charts at it. Returns whether any has."""
    # Only at the last table are a seat's places the tournament's, and its play for the ladder.
    kind: GameKind = "sit-n-go" if len(deals) == 1 else "tournament"
    playing = {entrant for deal in deals for entrant in deal.entrants}
    earlier = list(tournament.tables.filter(game__closed_at=None).select_related("game"))
    as_they_sit = {
        tuple(one for one in old.entrants if one in playing): old for old in earlier if old.game.kind == kind
    }
    called = []
    for number, deal in enumerate(deals, 1):
        seated = [entrant for entrant in deal.entrants if entrant != NOBODY]
        if any(field[entrant].mind != "chart" for entrant in seated):
            here = as_they_sit.get(tuple(seated)) or _open(
                tournament, number, kind, [field[one] for one in seated], earlier
            )
            table.call_hand(here.game_id, _in_chairs(deal, here.entrants))
            called.append(here)
    for old in earlier:
        if old not in called:
            table.dismiss(old.game_id, "finished")
    return bool(called)


def dismiss_all(tournament: Tournament) -> None:
    for game in open_games(tournament):
        table.dismiss(game.id, "stopped" if game.called else "finished")


def _open(tournament: Tournament, number: int, kind: GameKind, seated: list[Contestant], earlier: list[Table]) -> Table:
    game = table.open_game(
        [contestant.entrant for contestant in seated],
        Structure(kind, tournament.format.stack, tournament.format.levels, directed=True),
        tournament.seed,
        tournament.hosted,
        listed=False,  # It is ahead of the rail.
        occasion=f"{tournament}, table {number}",
        seed_chosen=tournament.seed_chosen,
    )
    new = Table.objects.create(tournament=tournament, game=game, entrants=[one.number for one in seated])
    _carry_over(new, earlier)
    return new


def _carry_over(new: Table, earlier: list[Table]) -> None:
    """A player keeps its time bank and is not warmed up again. Those who stay together remember each other's habits."""
    memory = Memory()
    for old in earlier:
        staying = {seat: new.entrants.index(one) for seat, one in enumerate(old.entrants) if one in new.entrants}
        for seat in old.game.seats.filter(number__in=staying).exclude(mind="chart"):
            new.game.seats.filter(number=staying[seat.number]).update(bank_s=seat.bank_s, troubles=seat.troubles)
        if 2 * len(staying) > len(new.entrants):
            habits = old.game.recall().habits
            memory.habits = {now: replace(habits[was], net=0) for was, now in staying.items()}
    Game.objects.filter(id=new.game_id).update(memory=msgspec.json.encode(memory).decode())


def _in_chairs(deal: Deal, entrants: list[int]) -> Setup:
    """A game has no empty seats, and those who have busted keep theirs."""
    stacks = {deal.entrants[seat]: deal.setup.stacks[seat] for seat in deal.setup.order}
    return replace(
        deal.setup, stacks=tuple(stacks.get(one, 0) for one in entrants), order=tuple(map(entrants.index, stacks))
    )
