"""The final. One of charts alone is dealt at once into the vault, and aired by playing its tape at an ordinary table.

So no reader needs to filter it: until an action airs, it is in no log, hand list, standing or ledger entry at all.
The broadcast clock is that game's own `due_at`, which the sweeper resumes after a restart like any other.
"""

from dataclasses import replace

import msgspec

from engine import deck
from engine.errors import InputError
from engine.log import events as ev
from engine.log.tournament import TournamentOpened
from engine.observation import Observation
from engine.rules.structure import Structure, sit_n_go
from engine.tapes.recorder import Recorder
from engine.tapes.tape import Tape
from engine.tournament.director import Director
from engine.tournament.format import Format
from house.floor.models import Floor
from house.ledger import book
from house.ledger.book import Posting
from house.ledger.models import MINT, RAKE
from house.residents.models import folio_of
from house.seasons.models import Season, Vault
from house.seasons.standings import finalists
from house.tournaments.opening import entrant_of
from league.games import log, show, table
from league.games.models import Game
from league.minds.chart import ChartMind
from league.minds.mind import Decision, Turn


class TapedMind(ChartMind):
    """It says what its chart says, and does what the tape says it did."""

    def __init__(self, season: int, chart: str = "", style: str = "") -> None:
        super().__init__(chart, style)
        self.vault = Vault.objects.get(season=season)

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        hand = Tape(bytes(self.vault.tape)).hand(observation.setup.number)
        actions = ev.each(hand.expand(_structure(self.vault), self.vault.seed, hand.seated).events, ev.Acted)
        return replace(super().decide(observation, turn), action=actions[len(observation.history)].action)


def seal_if_charts(season: Season) -> None:
    seated = finalists(season)
    if any(entrant_of(resident, season.charts_only).player.mind != "chart" for resident in seated):
        return
    seed, usual = deck.fresh_seed(), sit_n_go()
    director = Director(Format(usual.stack, usual.levels, usual.hands_per_level), len(seated), seed)
    # Whichever entrant draws the nth seat is the nth event's finalist, so that the seating says nothing of the seed.
    in_order = [seated[seat] for seat in _seats(director)]
    recorder = Recorder(director, [folio_of(resident.chart, resident.style) for resident in in_order])
    recorder.play_out()
    terms = msgspec.json.encode(director.format).decode()
    Vault.objects.create(season=season.number, terms=terms, seed=seed, tape=recorder.tape)
    season.commitment, season.seal = deck.commitment(seed, "game"), deck.commitment(seed, recorder.digest)
    memo = f"{season}'s final, committed: {season.commitment}, sealed: {season.seal}"
    book.post(Floor.objects.get().now, [Posting(f"season:{season.number}:seal", "seal", MINT, RAKE, 0, memo)])


def go_on_air(season: Season) -> Game:
    entrants = [entrant_of(resident, season.charts_only or bool(season.seal)) for resident in finalists(season)]
    if season.seal:
        vault = Vault.objects.get(season=season.number)
        structure, seed, level_s = _structure(vault), vault.seed, 0.0
    else:
        structure, seed, level_s = sit_n_go(timed=bool(season.level_s)), deck.fresh_seed(), season.level_s
    game = table.open_game(
        entrants,
        msgspec.structs.replace(structure, winner_takes_all=True),
        seed,
        season.hosted,
        season.pace,
        level_s=level_s,
        occasion=f"{season} final",
        seed_chosen=False,
    )
    if season.seal:
        Game.objects.filter(id=game.id).update(recorded=True)
        for number, entrant in enumerate(entrants):
            game.seats.filter(number=number).update(mind="taped", recipe=entrant.recipe | {"season": season.number})
    if season.hosted:
        show.take_the_stage(game.id)
    return game


def come_off_air(game: Game) -> None:
    """On the record the finalists are the charts that played, not the tape that repeated them."""
    for seat in game.seats.filter(mind="taped"):
        seat.mind, seat.recipe = "chart", {name: value for name, value in seat.recipe.items() if name != "season"}
        seat.save(update_fields=["mind", "recipe"])


def unsealed(season: Season) -> tuple[TournamentOpened, str, Tape]:
    """What was sealed, for checking against the seal once all of it has aired."""
    if not (season.seal and season.champion_id and season.game) or season.game.sealed:
        raise InputError(f"{season} has no sealed final that has aired to its end.")
    vault, players = Vault.objects.get(season=season.number), log.opening(season.game.id).players
    format = msgspec.json.decode(vault.terms, type=Format)
    in_order = tuple(players[seat] for seat in _seats(Director(format, len(players), vault.seed)))
    terms = in_order, format, (season.prize,), season.commitment, False
    opening = TournamentOpened(ev.LOG_VERSION, f"final-{season.number}", str(season.game), *terms)
    return opening, vault.seed, Tape(bytes(vault.tape))


def _seats(director: Director) -> list[int]:
    """Each entrant's, as first drawn."""
    seats: list[int] = director.seats[0].argsort().tolist()
    return seats


def _structure(vault: Vault) -> Structure:
    format = msgspec.json.decode(vault.terms, type=Format)
    return Structure("sit-n-go", format.stack, format.levels, format.rounds_per_level)
