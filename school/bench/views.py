from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from msgspec.structs import replace

from engine.grades import ev_lost
from league.minds.model.trace import ModelCall
from school.bench import board, report
from school.bench.asking import observation_for, question_numbers
from school.bench.marks import SCORES, Mark
from school.bench.models import Answer, Run
from school.bench.pack import SHIPPED, open_pack
from school.bench.scoring import PASS_MARK_BB, compare, pack_of
from school.matches.models import Match
from school.plots import Axis

PAGE, RECENT = 40, 12


def leaderboard(request: HttpRequest) -> HttpResponse:
    track = "strategy" if request.GET.get("track") == "strategy" else "raw"
    shipped = open_pack()
    sat = Run.objects.filter(whole=True).exclude(pack=SHIPPED).order_by("started_at").values_list("pack", "pack_hash")
    packs = {SHIPPED: shipped.hash, **dict(sat)}
    if (pack := request.GET.get("pack", SHIPPED)) not in packs:
        raise Http404
    runs = board.ranked(packs[pack], track)
    axis = Axis((run.summary.scores["ev_loss"] for run in runs), rooted=True)
    context = {
        "track": track,
        "pack": pack,
        "pack_hash": packs[pack],
        "public": pack == SHIPPED,
        "packs": packs,
        "axis": axis,
        "rows": [(run, axis.place(run.summary.scores["ev_loss"])) for run in runs],
        "has_models": any(run.track for run in runs),
        "pass_mark": PASS_MARK_BB,
        "others": Run.objects.exclude(id__in=[run.id for run in runs])[:RECENT],
        "matches": Match.objects.all()[:RECENT],
    }
    return render(request, "school/bench/board.html", context)


def run_page(request: HttpRequest, run_id: str) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    if not run.finished_at:
        progress = {"run": run, "done": run.answers.count(), "total": len(question_numbers(run))}
        return render(request, "school/bench/sitting.html", progress)
    context = report.overview(run)
    rivals = Run.objects.filter(pack_hash=run.pack_hash).exclude(finished_at=None).exclude(id=run.id)
    context["rivals"] = rivals.defer("summary_json", "recipe", "manifest")[:PAGE]
    rival = rivals.filter(id=request.GET.get("against", "").replace("\0", "")).first()
    if rival and report.shows_answers(run):
        context |= {"rival": rival, "comparison": compare(run, rival) if not rival.hidden else None}
    return render(request, "school/bench/run.html", context)


def answers(request: HttpRequest, run_id: str, score: str) -> HttpResponse:
    run = _open_run(run_id)
    if score not in SCORES:
        raise Http404
    strata = {facet: request.GET[facet] for facet in report.FACETS if facet in request.GET}
    behind = [one for one in report.behind(run, score) if one[0].spot.strata.items() >= strata.items()]
    page = Paginator(behind, PAGE).get_page(request.GET.get("page"))
    context = {
        "run": run,
        "score": SCORES[score],
        "figure": SCORES[score].figure(mark for mark, _ in behind),
        "strata": strata.values() if behind else (),
        "answers": page,
        "earlier_page": page.number - 1,
        "later_page": page.has_next() and page.number + 1,
    }
    return render(request, "school/bench/answers.html", context)


def transcript(request: HttpRequest, run_id: str, number: int) -> HttpResponse:
    run = _open_run(run_id)
    if not 1 <= number <= run.spots:
        raise Http404
    spot = pack_of(run).spots[number - 1]
    found = sorted(run.answers.filter(spot=number - 1), key=lambda answer: (answer.sample < 0, answer.sample))
    seen, positions = spot.observation, spot.observation.setup.positions
    entered = {acted.seat for acted in seen.history if acted.verb != "fold"}
    history = [(positions[acted.seat], acted) for acted in seen.history if acted.seat in entered]
    withheld = "" if request.user.is_staff else run.recipe.get("persona", "").strip()
    context: dict[str, Any] = {
        "run": run,
        "number": number,
        "spot": spot,
        "seen": seen,
        "streets": [(street, list(told)) for street, told in groupby(history, lambda one: one[1].street)],
        "lines": [(line, ev_lost(spot.verdict, line.action)) for line in spot.verdict.lines],
        "marks": [
            (Mark(answer, spot), observation_for(spot, number - 1, answer.sample), _calls(answer, withheld))
            for answer in found
        ],
    }
    return render(request, "school/bench/transcript.html", context)


def download(request: HttpRequest, run_id: str, format: str) -> HttpResponse:
    run = get_object_or_404(Run.objects.exclude(finished_at=None), id=run_id)
    if format not in ("html", "json"):
        raise Http404
    body = report.report_html(run) if format == "html" else run.summary_json
    kind = "text/html; charset=utf-8" if format == "html" else "application/json"
    return HttpResponse(body, kind, headers={"Content-Disposition": f'attachment; filename="run-{run.id}.{format}"'})


def _calls(answer: Answer, standing_prompt: str) -> list[ModelCall]:
    """A standing prompt is its author's own work. The manifest has its hash."""

    def shown(message: dict[str, str]) -> dict[str, str]:
        return message | {"content": message["content"].replace(standing_prompt, "[The standing prompt]", 1)}

    if not standing_prompt:
        return answer.calls
    return [replace(call, messages=[*map(shown, call.messages[:1]), *call.messages[1:]]) for call in answer.calls]


def _open_run(run_id: str) -> Run:
    """A finished run whose answers may be shown."""
    run = get_object_or_404(Run.objects.exclude(finished_at=None), id=run_id)
    if not report.shows_answers(run):
        raise Http404
    return run
