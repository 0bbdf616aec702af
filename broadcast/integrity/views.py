import msgspec
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from broadcast.integrity import plots
from engine.errors import InputError
from house.integrity import consent, detector, stored, windows
from house.integrity.contract import MOST_BYTES, read_request
from house.integrity.evaluating import shares
from house.integrity.models import Evaluation
from league.accounts.views import signed_in

LISTED = 12


def ranking(request: HttpRequest, evaluation_id: int | None = None) -> HttpResponse:
    evaluations = Evaluation.objects.select_related("winner", "window").order_by("-id")
    latest = evaluations.exclude(closed_at=None).filter(void="").first() or evaluations.first()
    shown = latest if evaluation_id is None else get_object_or_404(evaluations, id=evaluation_id)
    rows = plots.rows(shown.answers.select_related("detector") if shown else ())
    context = {
        "evaluation": shown,
        "shares": shown and shares(shown.prize),
        "rows": rows,
        "plotted": [row for row in reversed(rows) if row.colour],
        "evaluations": evaluations[:LISTED],
        "corpus": windows.latest_corpus(),
    }
    return render(request, "broadcast/integrity/ranking.html", context)


@never_cache
def corpus(request: HttpRequest) -> HttpResponse:
    if (release := windows.latest_corpus()) is None:
        raise Http404
    saved = {"Content-Disposition": f'attachment; filename="{release.name}-{release.status}.json"'}
    return HttpResponse(msgspec.json.encode(windows.corpus_file(release)), "application/json", headers=saved)


@csrf_exempt
@require_POST
def detect(request: HttpRequest) -> HttpResponse:
    """Our detector. It reads no database, so it can no more see a label than any other can."""
    body = request.read(MOST_BYTES + 1)
    if len(body) > MOST_BYTES:
        return JsonResponse({"error": f"A request is at most {MOST_BYTES >> 20} MiB."}, status=413)
    try:
        asked = read_request(body)
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=400)
    return HttpResponse(msgspec.json.encode(detector.answer(asked, stored.load())), "application/json")


@login_required
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    (consent.give if request.POST.get("consent") == "yes" else consent.withdraw)(signed_in(request))
    return redirect("account")
