"""The featured sit-n-go, and the sweeper that keeps every hosted game moving."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from engine.rules.structure import Structure, sit_n_go
from league.games import clock, guests, log, queue, table
from league.games.models import Game
from league.minds.kinds import CHARACTER, KINDS, Entrant
from league.minds.lineup import lineup

logger = logging.getLogger(__name__)
OVERDUE = timedelta(seconds=1.5)
INTERVAL = timedelta(seconds=12)
FROM_NEXT_GAME = dict.fromkeys(["layers", "persona", CHARACTER])  # A change to these stops no game.
swept = Signal()  # For other work that is due in the database.


def featured() -> Game | None:
    # Asked for in any order, SQLite reads through every game in that order.
    return next(iter(Game.objects.filter(featured=True).order_by()), None)


def start_show(entrants: list[Entrant], unasked: bool = False, structure: Structure | None = None) -> Game:
    """Put a new game, a sit-n-go unless told otherwise, on the home page, stopping the one that is there."""
    entrants = guests.with_guest(entrants, unasked)
    with transaction.atomic():
        if last := featured():
            table.stop_game(last.id)
            Game.objects.filter(id=last.id).update(featured=False)
        pace, level_s = settings.LEAGUE_PACE, 0 if structure else clock.level_s(settings.LEAGUE_PACE)
        structure = structure or sit_n_go(timed=bool(level_s))
        new = table.open_game(entrants, structure, hosted=True, pace=pace, level_s=level_s)
        with log.locked(new.id) as game:
            game.featured, game.clock = True, game.clock  # On a show, a cash game too can pause and break.
            game.encore = not any(KINDS[entrant.player.mind].spends for entrant in entrants)
    return game


def take_the_stage(game_id: str) -> None:
    """Feature a final. The sit-n-go that was there gives way and returns; one that costs money plays on, unfeatured."""
    with transaction.atomic():
        if last := featured():
            if last.encore and not last.occasion:
                table.stop_game(last.id)
            Game.objects.filter(id=last.id).update(featured=False, encore=False)
        with log.locked(game_id) as game:
            game.featured, game.encore = True, bool(last and last.encore)


def open_the_night() -> Game | None:
    """Carry on with the featured game, unless the settings now seat other minds."""
    entrants, last = lineup(), featured()
    if last and not last.closed_at and last.occasion:
        return last
    if last and not last.closed_at:
        seated = [(seat.mind, seat.colour, seat.recipe | FROM_NEXT_GAME) for seat in last.seats.all()]
        wanted = [(one.player.mind, one.player.colour, one.recipe | FROM_NEXT_GAME) for one in entrants]
        spent, would_spend = (any(KINDS[mind].spends for mind, _, _ in seats) for seats in (seated, wanted))
        if (chair := guests.control_chair(entrants)) is not None and len(seated) == len(wanted):
            wanted[chair] = seated[chair]  # It may be a guest's.
        # A start that finds no models may only be in the wrong folder. That must not end a game somebody paid for.
        if seated == wanted or (spent and not would_spend):
            with log.locked(last.id) as game:
                game.encore = not spent
            return game
        logger.warning("%s is stopped, because the settings now seat other minds.", last)
    try:
        return start_show(entrants)
    except IntegrityError:
        return featured()  # Another server opened it in the same moment.


def sweep() -> None:
    """Queue each step that is overdue. This is how a game survives a lost task, a dead worker or a restart."""
    now = timezone.now()
    overdue = Q(due_at__lt=now - OVERDUE) | Q(due_at__lt=now, awaited__isnull=False)
    for game in Game.objects.open().filter(overdue, hosted=True).exclude(leased_until__gt=now):
        queue.next_step(game)
    swept.send_robust(Game)  # A receiver that fails is logged, and holds up no other.
    last = featured()
    if last and last.encore and last.closed_at and last.closed_at < now - INTERVAL * settings.LEAGUE_PACE:
        ended = Game.objects.filter(id=last.id, featured=True, encore=True)
        with transaction.atomic():
            if ended.update(encore=False):  # Only one sweeper gets to start the next game.
                start_show(lineup(with_models=False), unasked=True)
