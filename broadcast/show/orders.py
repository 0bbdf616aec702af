"""Every order to the show machine, and what it reports. The control room carries the orders out."""

from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from msgspec import Struct

from broadcast.chat import polls
from broadcast.overlay import studio
from broadcast.show import bill, target
from broadcast.show.bill import final_is_set
from broadcast.show.models import FAILED, KINDS, ON_AIR, OVER, STOPPING, Channel, Show
from broadcast.show.signals import show_ended
from engine.errors import InputError

__all__ = ["final_is_set"]
USUAL_LENGTH = {"cash": timedelta(hours=2), "classroom": timedelta(hours=1)}  # These have no end of their own.
RESUME_WITHIN = timedelta(minutes=10)
NO_CONTROL_ROOM = "No server that can stream is running. Start `league up` with the stream's key set."


class Status(Struct, kw_only=True):
    staffed: bool  # A control room is running. Without one, nothing that it last wrote is repeated here.
    on_air: bool = False
    live: bool = False
    source: str = ""
    clip: str = ""
    target: str = ""
    site: str = ""
    connected_at: datetime | None = None
    alarm: str = ""
    drops: int = 0
    dark: bool
    show: Show | None


def current_show() -> Show | None:
    return Show.objects.filter(is_open=True).select_related("game", "tournament").first()


def status() -> Status:
    channel, show = Channel.get(), current_show()
    if not channel.staffed:
        alarm = "The server that ran this show has stopped." if show else ""
        return Status(staffed=False, dark=channel.dark, show=show, alarm=alarm)
    showing = show is not None and show.state == ON_AIR and channel.source == "show"
    dealt_now = show is not None and show.kind != "classroom" and not (show.game and show.game.recorded)
    reported = ("source", "clip", "target", "site", "connected_at", "alarm", "drops", "dark")
    return Status(
        staffed=True,
        on_air=bool(channel.connected_at),
        live=bool(channel.connected_at) and showing and dealt_now,
        show=show,
        **{name: getattr(channel, name) for name in reported},
    )


def refusal(kind: str) -> str:
    """Why a show of this kind could not start, even with a control room to run it."""
    if kind not in KINDS:
        return f"{kind!r} is not a kind of show. Choose one of {', '.join(KINDS)}."
    if is_dark():
        return "The channel is dark. Turn the dark switch off on the remote, or with `league show light`."
    if show := current_show():
        return f"A show is already {show.state}: {show}. Stop it first."
    return bill.obstacle(kind)


def start_show(
    kind: str,
    *,
    once: str = "",
    until: datetime | None = None,
    camera: str = "",
    uplink_kbps: float = 0,
    measure: bool = False,
) -> Show:
    """Returns at once. Asking again with the same `once` returns the same show."""
    if once and (asked := Show.objects.filter(once=once).first()):
        return asked
    if cause := refusal(kind):
        raise InputError(cause)
    if not Channel.get().staffed:
        raise InputError(NO_CONTROL_ROOM if target.is_set() else target.UNSET)
    if until is None and kind in USUAL_LENGTH:
        until = timezone.now() + USUAL_LENGTH[kind]
    try:
        with transaction.atomic():
            return Show.objects.create(
                kind=kind, once=once or None, until=until, camera=camera, uplink_kbps=uplink_kbps, measure=measure
            )
    except IntegrityError:  # Somebody else pressed in the same moment.
        if once and (asked := Show.objects.filter(once=once).first()):
            return asked
        raise InputError("Another show has just started.") from None


def stop_show() -> Show | None:
    """The show that was told to stop, if there was one."""
    if show := current_show():
        Show.objects.filter(id=show.id, is_open=True).update(state=STOPPING)
        if not Channel.get().staffed:  # Its programs died with their server.
            close(show.id)
        show.refresh_from_db()
    return show


def close(show_id: int, trouble: str = "") -> None:
    """End a show's game and publish its pages, once its camera is off."""
    with transaction.atomic():
        ending = {"state": FAILED if trouble else OVER, "trouble": trouble, "ended_at": timezone.now()}
        if Show.objects.filter(id=show_id, is_open=True).update(is_open=False, **ending):
            show = Show.objects.get(id=show_id)
            bill.take_off(show)
            polls.close_poll()
            studio.set_on_air(False)
            studio.cut_to("table")
            if show.started_at:
                transaction.on_commit(lambda: show_ended.send(Show, show=show), robust=True)


def close_abandoned() -> None:
    for show in Show.objects.filter(is_open=True, heard_at__lt=timezone.now() - RESUME_WITHIN):
        close(show.id, "Its server stopped, and was away too long to carry on.")


def hold_scene(scene: str) -> None:
    """Cut to a scene and keep the director from cutting away. With no scene, hand the choice back to it."""
    if scene == "replay":
        raise InputError("A replay ends by itself, and cannot be held.")
    show = current_show()
    if scene or not show:
        studio.cut_to(scene or "table")
    Show.objects.filter(is_open=True).update(held_scene=scene)


def is_dark() -> bool:
    return Channel.get().dark


def set_dark(dark: bool) -> None:
    Channel.objects.filter(id=Channel.get().id).update(dark=dark)
    if dark:
        stop_show()


def restart_relay() -> None:
    Channel.objects.filter(id=Channel.get().id).update(restart=True)
