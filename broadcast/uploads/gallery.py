"""The public pages where videos play."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from broadcast.query import paged
from broadcast.tape.models import FILES, Video
from broadcast.uploads.files import serve

# The edit list and the rerun master are never served.
TYPES = {"video": "video/mp4", "captions": "text/vtt", "chapters": "text/vtt", "thumbnail": "image/jpeg"}
PARTS = {FILES[part]: part for part in TYPES}
SHELVES = {"episodes": ["episode", "promo"], "shorts": ["short"]}


def gallery(request: HttpRequest, shelf: str = "episodes") -> HttpResponse:
    videos = Video.objects.released().filter(kind__in=SHELVES[shelf]).order_by("-ready_at", "id")
    return render(request, "broadcast/uploads/gallery.html", {"shelf": shelf, **paged(request, "videos", videos)})


def watch(request: HttpRequest, video_id: str) -> HttpResponse:
    video = get_object_or_404(Video.objects.released(), id=video_id)
    others = Video.objects.released().exclude(id=video.id).order_by("-ready_at")
    same_play = others.filter(game=video.game_id, tournament=video.tournament_id)
    context = {
        "video": video,
        # The description ends with the chapters, which the page has as buttons.
        "about": video.description.partition("\n0:00 ")[0].strip(),
        "others": same_play[:8] or others.filter(kind=video.kind)[:4],
        "site": request.build_absolute_uri("/").removesuffix("/"),
    }
    return render(request, "broadcast/uploads/watch.html", context)


@require_safe
def file(request: HttpRequest, video_id: str, name: str) -> HttpResponseBase:
    if name not in PARTS:
        raise Http404
    video = get_object_or_404(_visible(request), id=video_id)
    return serve(request, video.file(PARTS[name]), TYPES[PARTS[name]])


def _visible(request: HttpRequest) -> QuerySet[Video]:
    return Video.objects.ready() if request.user.is_staff else Video.objects.released()
