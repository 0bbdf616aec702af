from datetime import date, timedelta
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from school import words
from school.bench.marks import Mark
from school.bench.pack import Spot
from school.exam.results import ranked, standing_of
from school.exam.sitting import papers_of
from school.papers.models import Paper
from school.papers.syllabus import syllabus
from school.plots import Axis

ON_AIR, WEEKS_LISTED = 12, 12


class Question(NamedTuple):
    number: int
    place: int  # In the pack, from 1.
    spot: Spot
    answers: list[tuple[Paper, Mark]]

    @property
    def story(self) -> list[tuple[str, str]]:
        return words.story(self.spot.observation)

    @property
    def spread_bb(self) -> float:
        losses = [mark.loss for _, mark in self.answers if not mark.fell_back]
        return sum(losses) - len(losses) * min(losses, default=0)


def exam_page(request: HttpRequest, week: date | None = None) -> HttpResponse:
    return render(request, "school/exam/exam.html", _context(week))


def exam_overlay(request: HttpRequest, week: date | None = None) -> HttpResponse:
    context = _context(week)
    divided = sorted(context["questions"], key=lambda question: -question.spread_bb)[:ON_AIR]
    return render(
        request, "school/exam/overlay.html", context | {"questions": sorted(divided, key=lambda one: one.number)}
    )


def _context(week: date | None) -> dict[str, Any]:
    course, today = syllabus(), timezone.now().date()
    sat = Paper.objects.filter(pack_hash=course.hash, week__isnull=False, finished_at__isnull=False)
    weeks = list(sat.order_by("-week").values_list("week", flat=True).distinct()[:WEEKS_LISTED])
    week = week or next(iter(weeks), None)
    standings = [standing_of(paper) for paper in papers_of(week)] if week else []
    # A spot of the day keeps its answer until its day is over.
    held = {course.daily(today + timedelta(days=ahead)) for ahead in range(7 - today.weekday())}
    asked = standings[0].paper.spots if standings else []
    axis = Axis((one.loss_bb for one in standings), rooted=True)
    return {
        "week": week,
        "weeks": weeks,
        "papers": [one.paper for one in standings],
        "axis": axis,
        "rows": [(one, axis.place(one.loss_bb)) for one in ranked(standings)],
        "asked": len(asked),
        "held": len(held & set(asked)),
        "questions": [
            Question(number, index + 1, course.spots[index], [(one.paper, one.marks[index]) for one in standings])
            for number, index in enumerate(asked, 1)
            if index not in held
        ],
    }
