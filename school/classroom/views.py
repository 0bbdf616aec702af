from datetime import date
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from engine.cards import HANDS
from engine.frames import frames
from engine.log import events as ev
from engine.memory import Memory
from engine.observation import observe
from league.games import log
from school.classroom.models import Lesson
from school.record import with_verdicts

EARLIER = 14


def lesson_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    others = Lesson.objects.all()[:EARLIER]
    return render(request, "school/classroom/lesson.html", _context(day) | {"others": others})


def lesson_overlay(request: HttpRequest, day: date | None = None) -> HttpResponse:
    context = _context(day)
    if context:  # An hour goes back through the lessons, and then round again.
        context["following"] = Lesson.objects.filter(day__lt=context["lesson"].day).first() or Lesson.objects.first()
    return render(request, "school/classroom/overlay.html", context)


def _context(day: date | None) -> dict[str, Any]:
    lesson = get_object_or_404(Lesson, day=day) if day else Lesson.objects.first()
    if lesson is None:
        return {}
    hand, content = lesson.hand, lesson.content
    opening, audience = log.opening(hand.game_id), log.audience(hand.game)
    # The verdict that was taught stands, even if the hand has been graded since.
    final = {row.number: row.verdict for row in hand.grades.all()} | {lesson.decision: content.verdict}
    events = list(with_verdicts(audience.filter(log.finished_hand(hand)), final))
    drawn = list(frames(enumerate([opening, *events], 1), audience, after=1))
    step = [at for at, frame in enumerate(drawn) if frame.step == "action"][lesson.decision]
    at, acted = [(at, one) for at, one in enumerate(events) if isinstance(one, ev.Acted)][lesson.decision]
    return {
        "lesson": lesson,
        "content": content,
        "hand": hand,
        "frames": msgspec.to_builtins(drawn),
        "step": step,
        "frame": msgspec.to_builtins(drawn[step - 1]),
        "seen": observe(opening.structure.played_as, events[:at], Memory()),
        "played": acted.action,
        "plates": [(plate, list(zip(HANDS, plate.cells, strict=True))) for plate in content.plates],
    }
