from importlib.resources import files
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from broadcast.house.grids import grid
from broadcast.query import paged
from engine.cards import HANDS
from engine.charts.chart import Chart, library_text, machine, parse_chart
from engine.charts.folio import folio
from engine.charts.holdings import MADE_WORDS
from engine.charts.spots import POSITIONS
from engine.charts.writing import write_chart
from engine.errors import InputError
from house.challengers import entering
from house.challengers.preview import DEPTHS, SITUATIONS, changes
from house.challengers.reading import MOST_MB, Upload, read_uploads
from house.guests import NAME_CHARACTERS
from house.models import Challenger, Entry, Lab, Sitting
from league.accounts import limits
from league.accounts.views import signed_in

READINGS_A_MINUTE = 20


def challengers(request: HttpRequest, error: str = "") -> HttpResponse:
    context = {
        "error": error,
        "most_mb": MOST_MB,
        "labs": Lab.objects.filter(state="seated").only("name", "colour", "model", "seal", "grade"),
        **paged(request, "challengers", Challenger.objects.defer("chart").order_by("-id")),
    }
    return render(request, "broadcast/house/challengers.html", context, status=422 if error else 200)


def kit(request: HttpRequest, name: str) -> HttpResponse:
    if name not in ("blank", "machine"):
        raise Http404
    blank = files("house.challengers") / "blank.toml"
    return _download(f"{name}.toml", blank.read_text("utf-8") if name == "blank" else library_text(name))


def editor(request: HttpRequest) -> HttpResponse:
    leaves, contents = folio(machine().cells)
    menus = {
        "situation": SITUATIONS,
        "position": {name: name.replace("_", " ").capitalize() for name in POSITIONS},
        "stack": {name: words.capitalize() for name, words in DEPTHS.items()},
    }
    base = {"leaves": (100 * leaves).round().astype(int).tolist(), "contents": contents.tolist()}
    return render(request, "broadcast/house/editor.html", {"menus": menus.items(), "hands": HANDS, "base": base})


@never_cache
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """Nothing is stored: the chart that was understood goes back to the browser, in the form that enters it."""
    try:
        _pace(request)
        uploads = [Upload(file.name or "", file.read((MOST_MB << 20) + 1)) for file in request.FILES.getlist("files")]
        if text := request.POST.get("text", "").strip():
            uploads.append(Upload("The text", text.encode()))
        reading = read_uploads(uploads, request.POST.get("spot", ""))
    except InputError as error:
        return challengers(request, str(error))
    return _previewing(request, reading.chart, {"notes": reading.notes})


@never_cache
@require_POST
def download_draft(request: HttpRequest) -> HttpResponse:
    return _download("challenger.toml", request.POST.get("chart", ""))


@never_cache
@require_POST
def enter(request: HttpRequest) -> HttpResponse:
    name = request.POST.get("name", "")
    try:
        _pace(request)
        chart = parse_chart(request.POST.get("chart", ""))
    except InputError as error:
        return challengers(request, str(error))
    try:
        if not request.user.is_authenticated:
            raise InputError("Sign in first, in another tab, and then press this again. Your chart is still here.")
        return redirect(entering.enter(chart, name, signed_in(request)))
    except InputError as error:
        return _previewing(request, chart, {"error": str(error), "name": name})


def challenger_page(request: HttpRequest, challenger_id: int) -> HttpResponse:
    challenger = get_object_or_404(Challenger, id=challenger_id)
    published, played = challenger.state == "published", Sitting.objects.exclude(place=None).order_by("id")
    context = {
        "challenger": challenger,
        "entry": Entry.objects.get(key=f"seal:{challenger.seal}"),
        "first": played.filter(resident=challenger.resident).first() if challenger.resident else None,
        "salt": challenger.salt if published else "",
        "changes": _drawn(parse_chart(challenger.chart)) if published else None,
    }
    return render(request, "broadcast/house/challenger.html", context)


def published_chart(request: HttpRequest, challenger_id: int) -> HttpResponse:
    challenger = get_object_or_404(Challenger, id=challenger_id, state="published")
    return _download(f"challenger-{challenger.id}.toml", challenger.chart)


def _pace(request: HttpRequest) -> None:
    if wait_s := limits.try_wait_s("charts", request.META["REMOTE_ADDR"], READINGS_A_MINUTE):
        raise InputError(f"That is a lot of charts at once. Try again in {wait_s} seconds.")


def _previewing(request: HttpRequest, chart: Chart, more: dict[str, Any]) -> HttpResponse:
    context = {"changes": _drawn(chart), "chart": write_chart(chart, "My challenger"), "longest": NAME_CHARACTERS}
    return render(request, "broadcast/house/preview.html", context | more, status=422 if "error" in more else 200)


def _drawn(chart: Chart) -> list[tuple[Any, ...]]:
    return [(one, grid(one.page, MADE_WORDS if one.plays_pct is None else HANDS)) for one in changes(chart)]


def _download(name: str, text: str) -> HttpResponse:
    saved_as = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers={"Content-Disposition": saved_as})
