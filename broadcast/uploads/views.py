"""The staff's upload desk."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from broadcast.query import paged
from broadcast.show.orders import current_show
from broadcast.tape.models import Video, silenced
from broadcast.uploads import account, desk
from broadcast.uploads.forms import WordsForm, suggested
from broadcast.uploads.models import DONE, Upload, YouTubeAccount
from engine.errors import InputError

BUTTONS = desk.try_again, desk.send_afresh, desk.found_it, desk.cancel, desk.give_up, desk.release, desk.withdraw
ORDERS = {order.__name__: order for order in BUTTONS}
LOOPBACK = ("127.0.0.1", "localhost", "::1")


@staff_member_required
def desk_page(request: HttpRequest, sent: bool = False) -> HttpResponse:
    videos = Video.objects.filter(upload__state=DONE) if sent else Video.objects.ready().exclude(upload__state=DONE)
    listed = paged(
        request, "videos", videos.annotate(silenced=silenced()).select_related("upload").order_by("-ready_at", "id")
    )
    return render(request, "broadcast/uploads/desk.html", {"sent": sent, **_channel(), **listed})


@staff_member_required
def video_page(request: HttpRequest, video_id: str) -> HttpResponse:
    at_the_desk = Video.objects.ready() | Video.objects.exclude(upload=None)
    video = get_object_or_404(at_the_desk.annotate(silenced=silenced()), id=video_id)
    order = request.POST.get("order", "")
    form = WordsForm(request.POST if order == "upload" else None, initial=suggested(video), label_suffix="")
    try:
        if order in ORDERS:
            ORDERS[order](video)
            return redirect(request.path)
        if form.is_valid():
            desk.queue(video, **form.cleaned_data, staff_id=request.user.pk)
            return redirect(request.path)
    except InputError as error:
        messages.error(request, str(error))
    context = {"video": video, "upload": Upload.objects.filter(video=video).first(), "form": form, **_channel()}
    return render(request, "broadcast/uploads/video.html", context, status=400 if request.POST else 200)


@staff_member_required
@require_POST
def connect(request: HttpRequest) -> HttpResponse:
    back_to = request.build_absolute_uri(reverse("uploads-connected"))
    try:
        if urlsplit(back_to).hostname not in (*LOOPBACK, urlsplit(settings.LEAGUE_URL).hostname):
            desk_at = settings.LEAGUE_URL or "127.0.0.1"
            raise InputError(f"Google cannot send you back to this address. Open the desk at {desk_at} to connect.")
        consent_page, request.session["youtube"] = account.invitation(back_to)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("uploads")
    return redirect(consent_page)


@staff_member_required
def connected(request: HttpRequest) -> HttpResponse:
    try:
        account.connect(request.session.pop("youtube", None), request.GET.get("state", ""), request.GET.get("code", ""))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("uploads")


@staff_member_required
@require_POST
def disconnect(request: HttpRequest) -> HttpResponse:
    if not account.disconnect():
        messages.error(request, "The token is forgotten, but Google did not confirm it void. Remove the app there too.")
    return redirect("uploads")


def _channel() -> dict[str, Any]:
    channel = YouTubeAccount.objects.values("name", "trouble").first()
    set_up = {"is_set_up": account.is_set_up(), "public_url": settings.LEAGUE_URL}
    return {"channel": channel, "show_is_on": bool(current_show()), **set_up}
