"""What each kind of show puts on, and how it is taken off again."""

from django.db import transaction

from broadcast.show.models import Show
from engine.errors import InputError
from engine.rules.structure import cash
from house.seasons import running as seasons
from house.tournaments.opening import for_the_site
from league.games import log, table
from league.games import show as stage
from league.games.models import Game
from league.minds.lineup import lineup
from school.classroom.models import Lesson

CASH_HANDS = 10_000  # More than any night has time for. The show's end closes the game.


def final_is_set() -> bool:
    season = seasons.current()
    return bool(season and season.hosted and season.final_set and not (season.game and season.game.closed_at))


def obstacle(kind: str) -> str:
    """Why there is nothing of this kind to show now, if there is not."""
    season, featured = seasons.current(), stage.featured()
    if kind == "classroom":
        return "" if Lesson.objects.exists() else "There is no lesson yet. `league school lesson` writes one."
    if kind == "final":
        return "" if final_is_set() else "No final is set. It takes a season's six events to fill its seats."
    if kind == "champions":
        if season and not season.hosted:
            return f"{season} is being played in a terminal. `league season --serve` hands it to the site."
        done = season and season.events.exclude(closed_at=None).count() >= seasons.EVENTS
        return f"{season} has played all its events, and its final comes next." if done else ""
    if featured and featured.occasion and not featured.closed_at:
        return f"{featured} is in play. Show that, or wait for its end."
    return ""


def put_on(show: Show) -> None:
    """The game and the show's note of it are written together, so that a restart can never start a second."""
    with transaction.atomic():
        show.encore = Game.objects.filter(featured=True, encore=True).exists()
        if show.kind == "champions":
            season = seasons.current() or seasons.open_season(for_the_site(), on_cue=True)
            show.tournament = seasons.cue_event(season.number)
        elif show.kind == "final":
            if not (open_season := seasons.current()):
                raise InputError("No final is set.")
            show.game = seasons.cue_final(open_season.number)
        elif show.kind != "classroom":
            show.game = stage.start_show(lineup(), structure=cash(CASH_HANDS) if show.kind == "cash" else None)
        show.save(update_fields=["encore", "game", "tournament"])
        hold_the_stage(show)


def hold_the_stage(show: Show) -> None:
    """No other game may follow while the result is still on the screen."""
    if show.game_id:
        with log.locked(show.game_id) as game:
            game.encore = False


def take_off(show: Show) -> None:
    """A season waits on its event or its final, so those play on at the site."""
    if show.game:
        if not show.game.occasion:
            table.stop_game(show.game.id)
        Game.objects.filter(id=show.game.id, featured=True).update(encore=show.encore)
