from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.utils import timezone

from engine.errors import InputError
from league.games.models import Hand
from league.minds.cast import cast
from league.minds.lineup import entrant_for
from league.minds.mind import CannotPlayError
from league.terminal.command import LeagueCommand, asides, find_game, jobs_of
from school import terminal
from school.classroom.night import hold_class
from school.exam.results import ranked, standing_of
from school.exam.sitting import sit_exam
from school.papers.sitting import open_paper, sit
from school.papers.syllabus import week_of
from school.patches.gate import gate_spots, judge
from school.patches.notes import deciding, review_game
from school.played import open_games


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        job = jobs_of(parser)
        gate = job("gate", "put a mind through the gate that a patch note must pass")
        gate.add_argument("--mind", required=True, help="a pro, model:NAME, agent:URL, chart:FILE, book or machine")
        review = job("review", "the pros' models study a finished game, and each proposes a patch note to the gate")
        review.add_argument("game", metavar="GAME", help="its id, or `last`")
        exam = job("exam", "the pros sit this week's Exam, and their models take notes on what they got wrong")
        for one in (review, exam):
            one.add_argument("--pro", default="", help="only this one, by its key in the cast")
        lesson = job("lesson", "seal the pros' own books, and write a day's lesson and the analyst's files")
        lesson.add_argument("--day", type=day, help="in UTC (default: the last day of play)")
        for one in (exam, lesson):
            one.add_argument("--no-models", action="store_true", help="use charts and templates")

    def run(self, job: str, **given: Any) -> Any:
        self.job = job
        if given.get("pro") and given["pro"] not in cast():
            raise InputError(f"{given['pro']!r} is not a pro. The pros are {', '.join(cast())}.")
        with _resumable(), asides.status("In the School"):
            return getattr(self, f"_{job}")(**given)

    def show(self, result: Any) -> None:
        terminal.SHOWN[self.job](result)

    def _gate(self, mind: str, **_: Any) -> Any:
        sit([paper := open_paper(deciding(entrant_for(mind)), gate_spots())])
        return judge(paper)

    def _review(self, game: str, pro: str, **_: Any) -> Any:
        found = find_game(game)
        if not found.closed_at:
            raise InputError(f"{found} is not over yet.")
        if not open_games().filter(id=found.id).exists():
            raise InputError(f"{found} is not public, and a patch note is.")
        fields = ("id", "pro", "state", "trouble", "review", "hands", "removed", "added", "result")
        return {"notes": [{name: getattr(note, name) for name in fields} for note in review_game(found, pro)]}

    def _exam(self, pro: str, no_models: bool, **_: Any) -> Any:
        week = week_of(timezone.now().date())
        minds = [
            {"name": paper.name, "label": paper.label, "loss_bb": loss, "agreement": agreement, "fallbacks": fallbacks}
            for paper, _, loss, agreement, fallbacks in ranked([*map(standing_of, sit_exam(week, not no_models, pro))])
        ]
        return {"week": week, "minds": minds}

    def _lesson(self, day: date | None, no_models: bool, **_: Any) -> Any:
        last = Hand.objects.listed().last()
        day = day or (last.closed_at if last else timezone.now()).date()
        lesson, files = hold_class(day, not no_models)
        voices = [lesson.content.teacher, *lesson.content.cases] if lesson else []
        return {
            "day": day,
            "page": lesson and lesson.get_absolute_url(),
            "voices": [{"name": one.name, "text": one.script.text, "credit": one.script.credit} for one in voices],
            "files": [{"name": cast()[file.pro].name, "text": file.text, "credit": file.credit} for file in files],
        }


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except CannotPlayError as reason:
        raise InputError(f"{reason} The same command carries on.") from None
    except KeyboardInterrupt:
        raise InputError("Interrupted. The same command carries on.") from None


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("must be year-month-day, like 2027-03-14") from None
