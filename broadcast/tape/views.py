"""What a visitor may take away from a hand's page: a share card, and a clip."""

import time
from threading import BoundedSemaphore
from typing import Any, cast

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from broadcast.query import whole_number
from broadcast.tape import cards, disk, orders
from broadcast.tape.hands import Played, Source, hand_of, name_of
from broadcast.tape.models import Video, silenced
from broadcast.uploads.files import serve
from engine.errors import InputError
from league.accounts import limits
from league.celery import app

CARDS_A_MINUTE, CLIPS_A_MINUTE = 12, 4  # New cards for everyone together; clips for each address.
SHAPES = "wide", "vertical"
_waiting_for_cards = BoundedSemaphore(3)


def card(request: HttpRequest, **address: Any) -> HttpResponseBase:
    source, hand = _hand(**address)
    step, seat = whole_number(request, "step") or 0, whole_number(request, "seat")
    try:
        wanted = cards.card_of(hand, step, name_of(source), seat, unspoilt="hide-results" in request.GET)
    except InputError:
        raise Http404 from None
    path = cards.path_of(wanted)
    # Whatever fetches a link's preview asks once, so it is kept waiting while a worker draws.
    if not disk.is_cached(path) and _waiting_for_cards.acquire(blocking=False):
        try:
            if not limits.wait_s("cards", CARDS_A_MINUTE):
                app.send_task("media.draw_card", [msgspec.json.encode(wanted).decode()], expires=cards.PATIENCE_S)
                give_up_at = time.monotonic() + cards.PATIENCE_S
                while not path.exists() and time.monotonic() < give_up_at:
                    time.sleep(0.1)
        finally:
            _waiting_for_cards.release()
    if path.exists():
        return HttpResponse(path.read_bytes(), "image/jpeg", headers={"Cache-Control": "private, max-age=300"})
    return HttpResponse("The card is not ready. Try again soon.", "text/plain", 503, headers={"Retry-After": "30"})


def clip(request: HttpRequest, **address: Any) -> HttpResponse:
    source, hand = _hand(**address)
    clips, refusal = {shape: _clip(source, hand, shape) for shape in SHAPES}, ""
    if request.method == "POST" and (wanted := clips.get(request.POST.get("shape", ""))):
        try:
            if wait_s := limits.try_wait_s("clips", request.META["REMOTE_ADDR"], CLIPS_A_MINUTE):
                raise orders.BusyError(f"That is a lot of clips. Try again in {wait_s} seconds.")
            orders.order_clip(wanted)
            return redirect(request.path)
        except orders.BusyError as error:
            refusal = str(error)
    fit = Video.objects.exclude(silenced(), state="ready")
    made = {shape: fit.filter(order=orders.key(one)).first() for shape, one in clips.items()}
    context = {"source": source, "number": hand.setup.number, "clips": made, "refusal": refusal}
    return render(request, "broadcast/tape/clip.html", context, status=429 if refusal else 200)


def clip_file(request: HttpRequest, shape: str, **address: Any) -> HttpResponseBase:
    source, hand = _hand(**address)
    video = get_object_or_404(
        Video.objects.exclude(silenced()), order=orders.key(_clip(source, hand, shape)), state="ready"
    )
    response = serve(request, video.file(), "video/mp4")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{slugify(video.title)}-{shape}.mp4"))
    return response


def _clip(source: Source, hand: Played, shape: str) -> Video:
    return orders.video_of(source, "clip", number=hand.setup.number, shape=shape)


def _hand(model: type[Source], number: int, **named: str | int) -> tuple[Source, Played]:
    if not orders.open_to_visitors():
        raise Http404
    (source_id,) = named.values()
    source = cast(Source, get_object_or_404(model, id=source_id))
    try:
        return source, hand_of(source, number)
    except InputError:
        raise Http404 from None
