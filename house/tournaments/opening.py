"""Enter a field, and commit to its seed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from django.conf import settings
from django.db import transaction

from engine import deck
from engine.tournament.clock import Clock
from engine.tournament.director import Director
from engine.tournament.format import Format, rising_blinds
from engine.tournament.prizes import prize_ladder
from house.residents.arrivals import generate
from house.residents.models import Resident
from house.tournaments.models import Contestant, Tournament
from league.games import clock
from league.minds.cast import cast
from league.minds.kinds import Entrant
from league.minds.lineup import asked, entrant_for
from league.minds.model.style import table_style

if TYPE_CHECKING:
    from house.seasons.models import Season

STACK, ROUNDS_PER_LEVEL = 10_000, 15


class Staging(NamedTuple):
    """Who plays it, and how it is shown. The defaults are a terminal's, where nobody is watching."""

    hosted: bool = False
    pace: float = 0
    level_s: float = 0
    delay_s: float = 0


def for_the_site(delay_s: float | None = None) -> Staging:
    pace = settings.LEAGUE_PACE
    usual_delay_s = settings.LEAGUE_RAIL_DELAY_S if pace else 0
    return Staging(True, pace, clock.level_s(pace), usual_delay_s if delay_s is None else delay_s)


def open_tournament(
    name: str,
    field: Sequence[Resident],
    pool: int,
    staging: Staging,
    charts_only: bool,
    seed: str | None = None,
    season: "Season | None" = None,
) -> Tournament:
    secret = deck.fresh_seed() if seed is None else seed
    format = Format(STACK, rising_blinds(STACK, len(field)), ROUNDS_PER_LEVEL)
    contestants = [_contestant(number, resident, charts_only) for number, resident in enumerate(field)]
    with transaction.atomic():
        tournament = Tournament.objects.create(
            name=name,
            season=season,
            terms=msgspec.json.encode(format).decode(),
            ladder=prize_ladder(pool, len(field)),
            seed=secret,
            commitment=deck.commitment(secret, "game"),
            seed_chosen=seed is not None,
            hosted=staging.hosted,
            pace=staging.pace,
            delay_s=staging.delay_s,
            table_clock=msgspec.to_builtins(Clock(staging.level_s)),
            saved=Director(format, len(field), secret).save(),
        )
        for contestant in contestants:
            contestant.tournament = tournament
        Contestant.objects.bulk_create(contestants)
    return tournament


def exhibition_field(players: int) -> list[Resident]:
    """The pros and the House's first arrivals. Nobody is read from the database, so the seed alone fixes the event."""
    pros = [
        Resident(
            origin="pro", cast_key=key, name=pro.name, colour=pro.colour, emblem=pro.emblem, chart=pro.chart_text()
        )
        for key, pro in cast().items()
    ]
    return [*pros, *(generate(arrival)[0] for arrival in range(players - len(pros)))][:players]


def entrant_of(resident: Resident, charts_only: bool) -> Entrant:
    """A pro plays as it does on the show."""
    if resident.origin == "pro" and not charts_only and resident.cast_key in cast():
        return asked(entrant_for(resident.cast_key), table_style())
    if resident.origin == "challenger":
        return resident.challenger.entrant
    return Entrant(resident.player, {"style": resident.style} if resident.style else {"chart": resident.chart})


def _contestant(number: int, resident: Resident, charts_only: bool) -> Contestant:
    entrant = entrant_of(resident, charts_only)
    return Contestant(
        number=number,
        resident_id=resident.id,
        origin=resident.origin,
        recipe=entrant.recipe,
        tuned=entrant.sealed and resident.origin == "pro",
        **msgspec.structs.asdict(entrant.player),
    )
