"""Every way a season moves. What comes next is read from the database, so a restart is just another step."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from engine import deck
from engine.errors import InputError
from engine.log import events as ev
from engine.tapes.recorder import load_kernels
from house.challengers.season import close_season
from house.floor.clock import open_house
from house.ledger import book
from house.ledger.book import Posting
from house.ledger.models import MINT, RAKE
from house.residents.models import Resident
from house.seasons import final
from house.seasons.models import Season
from house.seasons.standings import finalists
from house.tournaments import running, tables
from house.tournaments.airing import pay_from_the_rake
from house.tournaments.models import Tournament
from house.tournaments.opening import Staging, entrant_of, open_tournament
from league import rows
from league.games import log, table
from league.games.models import Game

EVENTS, ENTRANTS = 6, 100
EVENT_SHARE, FINAL_SHARE = 0.02, 0.1  # Of the rake on hand, as the event or the season opens.
INTERVAL, BEFORE_THE_FINAL = timedelta(minutes=1), timedelta(minutes=10)  # At a pace of 1.


def current() -> Season | None:
    return Season.objects.filter(is_open=True).first()


def open_season(
    staging: Staging,
    charts_only: bool = False,
    entrants: int = ENTRANTS,
    airs_at: datetime | None = None,
    on_cue: bool = False,
) -> Season:
    with book.locked():
        open_house()
        if season := current():
            raise InputError(f"{season} is still open.")
        for pro in _draw_field(entrants):
            entrant_of(pro, charts_only)  # A bad setting is refused now, not by a worker later.
        return Season.objects.create(
            number=Season.objects.count() + 1,
            entrants=entrants,
            charts_only=charts_only,
            prize=int(FINAL_SHARE * book.balance(RAKE)),
            airs_at=airs_at,
            on_cue=on_cue,
            **staging._asdict(),
        )


@contextmanager
def locked(number: int) -> Iterator[Season]:
    with rows.writing():
        season = Season.objects.select_for_update(no_key=True).get(number=number)
        yield season
        season.save()


def is_due(season: Season) -> bool:
    if not season.is_open:
        return False
    if season.game:
        return bool(season.game.closed_at)
    if season.final_set and season.airs_at:
        return season.airs_at <= timezone.now()
    ends = list(season.events.values_list("closed_at", flat=True))
    if season.on_cue and (season.final_set or len(ends) < EVENTS):
        return False
    return all(end and end + INTERVAL * season.pace <= timezone.now() for end in ends)


def step(number: int) -> bool:
    """Open an event, set the final, put it on air or crown its winner, if that is due. Returns whether it was."""
    load_kernels()
    with locked(number) as season:
        if not is_due(season):
            return False
        if season.game:
            _crown(season, season.game)
        elif season.final_set:
            season.game = final.go_on_air(season)
        elif (played := season.events.count()) < EVENTS:
            _open_event(season, played + 1)
        else:
            final.seal_if_charts(season)
            season.final_set = True
            if not season.on_cue:
                season.airs_at = season.airs_at or timezone.now() + BEFORE_THE_FINAL * season.pace
    return True


def cue_event(number: int) -> Tournament:
    """The event in play, or else the next one, opened now."""
    load_kernels()
    with locked(number) as season:
        if not season.events.filter(closed_at=None).exists():
            if not season.is_open or (played := season.events.count()) >= EVENTS:
                raise InputError(f"{season} has played all its events.")
            _open_event(season, played + 1)
        return season.events.get(closed_at=None)


def cue_final(number: int) -> Game:
    """The final, put on air now if it is not yet."""
    load_kernels()
    with locked(number) as season:
        if not (season.is_open and season.final_set):
            raise InputError(f"{season} has no final to play.")
        if season.game is None:
            season.game, season.airs_at = final.go_on_air(season), timezone.now()
        return season.game


def schedule_final(number: int, airs_at: datetime) -> None:
    with locked(number) as season:
        if season.game_id or not season.is_open:
            raise InputError(f"{season}'s final is past scheduling.")
        season.airs_at = airs_at


def hand_to_the_site(number: int, staging: Staging) -> None:
    """The server carries on with a terminal's season. What is already in play keeps its pace."""
    with locked(number) as season:
        vars(season).update(staging._asdict())
        for event in season.events.filter(closed_at=None):
            tables.open_games(event).update(hosted=True)
        season.events.filter(closed_at=None).update(hosted=True)
        Game.objects.filter(season=season).update(hosted=True)


def call_off(number: int) -> None:
    """End a season with no champion. Prizes already paid stand."""
    with locked(number) as season:
        if not season.is_open:
            raise InputError(f"{season} is over.")
        if season.game and season.seal:
            # Closing its game would reveal the seed, and with it a result that had not aired.
            raise InputError(f"{season.game} is airing. It can be paused, and not called off.")
        for event in season.events.filter(closed_at=None):
            running.call_off(event.id)
        if season.game:
            table.dismiss(season.game.id, "stopped")
        season.is_open, season.closed_at = False, timezone.now()


def _draw_field(entrants: int) -> list[Resident]:
    """Call it with the ledger locked, so that nobody leaves the House between the draw and the entry."""
    here = list(Resident.objects.filter(departed=None).order_by("id"))
    pros, others = [one for one in here if one.origin == "pro"], [one for one in here if one.origin != "pro"]
    if not max(EVENTS, len(pros)) <= entrants <= len(here):
        raise InputError(f"An event takes {max(EVENTS, len(pros))} to {len(here)} of the residents, not {entrants}.")
    return [*pros, *Random(deck.fresh_seed()).sample(others, entrants - len(pros))]


def _open_event(season: Season, number: int) -> None:
    staging = Staging(season.hosted, season.pace, season.level_s, season.delay_s)
    with book.locked():
        field, pool = _draw_field(season.entrants), int(EVENT_SHARE * book.balance(RAKE))
        event = open_tournament(f"{season}, Event {number}", field, pool, staging, season.charts_only, season=season)
        memo = f"{event}, committed: {event.commitment}"
        book.post(open_house().now, [Posting(f"tournament:{event.id}:seed", "seal", MINT, RAKE, 0, memo)])


def _crown(season: Season, game: Game) -> None:
    stacks = ev.each(log.current_hand(game), ev.HandClosed)[0].stacks
    season.champion = champion = finalists(season)[stacks.index(max(stacks))]
    pay_from_the_rake([(f"season:{season.number}:prize", champion.id, season.prize)], f"The champion of {season}")
    final.come_off_air(game)
    close_season()
    season.is_open, season.closed_at = False, timezone.now()
