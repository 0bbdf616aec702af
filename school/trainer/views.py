from datetime import date, timedelta
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.accounts import limits
from school.papers.showing import still, what_the_pros_did
from school.papers.syllabus import syllabus, week_of
from school.plots import Axis
from school.trainer.attempts import attempt, attempts_of
from school.trainer.record import REPORT_AFTER, THEMES, Record

MISSES, ATTEMPTS_A_MINUTE = "misses", 120
DRILLS = {"any": "Any spot", MISSES: "Your misses"} | {name: theme.title for name, theme in THEMES.items()}


@never_cache
def today(request: HttpRequest) -> HttpResponse:
    index = syllabus().daily(_today())
    answered = attempts_of(request, syllabus().hash).filter(spot=index, made_at__date=_today()).exists()
    return (answer_page if answered else spot_page)(request, index + 1)


@never_cache
def spot_page(request: HttpRequest, number: int) -> HttpResponse:
    """It is given the actions alone, so that no template could show a price."""
    index = _index(number)
    choices = [line.action for line in syllabus().spots[index].verdict.lines]
    return render(request, "school/trainer/spot.html", _context(request, index) | {"choices": choices})


@require_POST
def act(request: HttpRequest, number: int) -> HttpResponse:
    index = _index(number)
    offered = {f"{line.verb}-{line.to}": line.action for line in syllabus().spots[index].verdict.lines}
    if not (action := offered.get(request.POST.get("action", ""))):
        return HttpResponseBadRequest("That is not one of this spot's actions.")
    if wait := limits.try_wait_s("trainer", request.META["REMOTE_ADDR"], ATTEMPTS_A_MINUTE):
        return HttpResponse(f"Too many answers. Try again in {wait} seconds.", status=429)
    attempt(request, syllabus().hash, index, action)
    return _go_to("trainer-answer", index, _drill(request))


@never_cache
def answer_page(request: HttpRequest, number: int) -> HttpResponse:
    index, record = _index(number), _record(request)
    if index not in record.latest:
        return _go_to("trainer-spot", index, _drill(request))
    context = {"mark": record.latest[index], "pros": what_the_pros_did(index), "record": record}
    return render(request, "school/trainer/answer.html", _context(request, index) | context)


@never_cache
def drill(request: HttpRequest, name: str) -> HttpResponse:
    if name not in DRILLS:
        raise Http404
    record, course = _record(request), syllabus()
    if name == MISSES:
        index = next(iter(record.misses), None)
    else:
        to_come = (course.daily(_today() + timedelta(days=ahead)) for ahead in range(7))
        index = record.next_spot(name, sooner=course.exam(week_of(_today())), never=to_come)
    return (
        redirect(f"{reverse('trainer-record')}?done={name}") if index is None else _go_to("trainer-spot", index, name)
    )


@never_cache
def record_page(request: HttpRequest) -> HttpResponse:
    record = _record(request)
    leaks = [] if record.to_go else record.leaks
    axis = Axis((leak.loss_bb for leak in leaks), rooted=True)
    context = {
        "record": record,
        "report_after": REPORT_AFTER,
        "axis": axis,
        "leaks": [(leak, axis.place(leak.loss_bb)) for leak in leaks],
        "themes": THEMES,
        "done": DRILLS.get(request.GET.get("done", "")),
    }
    return render(request, "school/trainer/record.html", context)


def _context(request: HttpRequest, index: int) -> dict[str, Any]:
    name = _drill(request)
    title = DRILLS.get(name) or ("Spot of the day" if index == syllabus().daily(_today()) else f"Spot {index + 1}")
    return still(index) | {"drill": name, "title": title, "themes": THEMES}


def _go_to(page: str, index: int, name: str) -> HttpResponse:
    return redirect(reverse(page, args=[index + 1]) + f"?{urlencode({'drill': name})}" * bool(name))


def _drill(request: HttpRequest) -> str:
    return name if (name := request.GET.get("drill", "")) in DRILLS else ""


def _index(number: int) -> int:
    if number - 1 not in syllabus().taught:
        raise Http404
    return number - 1


def _record(request: HttpRequest) -> Record:
    return Record(attempts_of(request, syllabus().hash))


def _today() -> date:
    return timezone.now().date()
