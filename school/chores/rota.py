"""What is due is read from the database. A model is called only in the wake of a game that staff gave it."""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from engine.errors import InputError
from league.games.models import Game
from league.grading.jobs import due as ungraded
from league.minds.mind import Alive, CannotPlayError
from league.minds.model import tokens
from school.chores.models import Chore
from school.classroom.night import hold_class
from school.exam.sitting import sit_exam
from school.papers.syllabus import week_of
from school.patches.notes import review_game
from school.played import open_games

LEASE, RENEW_EVERY_S = timedelta(minutes=10), 5
PUT_OFF, DAY, GRADING_WAIT = timedelta(minutes=15), timedelta(days=1), timedelta(hours=2)
WITH_MODELS = ("model", "voiced")
Job = Callable[..., object]  # It takes `alive`.


class TableIsLiveError(Exception):
    """A local model serves one call at a time, and a seat is on a clock."""


def due() -> dict[str, Job]:
    if settings.LEAGUE_SCHOOL == "off":
        return {}
    now, jobs = timezone.now(), dict[str, Job]()
    week, yesterday = week_of(now.date()), now.date() - DAY
    played = list(_model_games().filter(closed_at__gte=now - 7 * DAY)) if settings.LEAGUE_SCHOOL == "models" else []
    lately = [game for game in played if game.closed_at and game.closed_at.date() >= yesterday]
    for game in lately:
        if game.kind == "sit-n-go" and game.result != "Stopped":
            jobs[f"Review of {game.id}"] = partial(review_game, game)
    jobs[f"Lesson of {yesterday}"] = partial(hold_class, yesterday, bool(lately))
    exam = f"Exam of {week}{', with models' * bool(played)}"
    jobs[exam] = partial(sit_exam, week, bool(played))
    chores = Chore.objects.in_bulk(jobs)
    jobs = {name: job for name, job in jobs.items() if name not in chores or chores[name].is_due}
    if not jobs or (played and model_at_a_table()):
        return {}
    # Grades come first, but a long backlog does not hold the School up for ever.
    grading = ungraded().filter(game__listed=True, game__closed_at__gte=now - GRADING_WAIT).exists()
    return {name: job for name, job in jobs.items() if name == exam or not grading}


def do_next() -> bool:
    """Returns whether there was a chore to take. One at a time, so that no endpoint gets two of the School's calls."""
    name, job = next(iter(due().items()), ("", None))
    if job is None or Chore.objects.filter(working=True, not_before__gt=timezone.now()).exists():
        return False
    Chore.objects.get_or_create(name=name)
    this = Chore.objects.filter(name=name, done_at=None)
    if not this.filter(not_before__lte=timezone.now()).update(working=True, not_before=timezone.now() + LEASE):
        return False
    try:
        job(alive=_watch(this))
    except TableIsLiveError:
        this.update(working=False, not_before=timezone.now(), trouble="A model is playing at a table.")
    except (CannotPlayError, InputError) as trouble:
        this.update(working=False, not_before=timezone.now() + PUT_OFF, trouble=str(trouble))
    except Exception:
        this.update(working=False, not_before=timezone.now() + DAY, trouble="It failed; see the server's log.")
        raise
    else:
        this.update(working=False, done_at=timezone.now(), trouble="")
    return True


def _model_games() -> QuerySet[Game]:
    return open_games().filter(hosted=True, seats__mind__in=WITH_MODELS).distinct().order_by("-closed_at")


def model_at_a_table() -> bool:
    return any(game.status == "live" for game in Game.objects.open().filter(seats__mind__in=WITH_MODELS))


def _watch(chore: QuerySet[Chore]) -> Alive:
    """Called before each model call, and during it."""
    looked_at = -float(RENEW_EVERY_S)

    def alive() -> None:
        nonlocal looked_at
        if tokens.have_reached(settings.LEAGUE_DAILY_TOKENS // 2):
            raise CannotPlayError("Half of today's tokens are spent, and the School leaves the rest to the table.")
        if time.monotonic() - looked_at > RENEW_EVERY_S:
            looked_at = time.monotonic()
            chore.update(not_before=timezone.now() + LEASE)
            if model_at_a_table():
                raise TableIsLiveError

    return alive
