"""An order for a video is a row, and the same order twice is the same row."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from broadcast.media.programs import MediaError
from broadcast.tape.hands import Source
from broadcast.tape.models import Video, silenced
from broadcast.tape.render import check_programs
from engine.errors import InputError
from house.floor.models import Room
from house.tournaments.models import Tournament
from league.games.models import Game

DAY, HOUR = timedelta(days=1), timedelta(hours=1)
MOST_WAITING_CLIPS, MOST_CLIPS_AN_HOUR = 4, 30


class BusyError(InputError):
    pass


def can_render() -> bool:
    try:
        check_programs()
    except MediaError:
        return False
    return True


def open_to_visitors() -> bool:
    """A cluster's web servers need not have the programs that its workers have."""
    return settings.LEAGUE_TAPE != "off" and (settings.CLUSTER or can_render())


def video_of(source: Source, kind: str, cut: str = "", **terms: object) -> Video:
    field = {Game: "game", Tournament: "tournament", Room: "room"}[type(source)]
    return Video(kind=kind, cut=cut or kind, **{field: source}, **terms)


def key(video: Video) -> str:
    sources = video.game_id, video.tournament_id, video.room_id
    return ":".join(
        str(part or "") for part in (video.cut, *sources, video.number, video.look, video.shape, video.quality)
    )


def order(video: Video, again: bool = False) -> Video:
    """`again` also starts afresh one that failed, was pruned, or is `silenced`."""
    video.order, video.listed = key(video), video.game.listed if video.game else True
    Video.objects.bulk_create([video], ignore_conflicts=True)
    this = Video.objects.filter(order=video.order)
    if again:
        afresh = {"state": "queued", "error": "", "attempts": 0, "leased_until": None, "ordered_at": timezone.now()}
        this.filter(_needs_remaking()).update(**afresh)
    return this.get()


def order_clip(clip: Video) -> Video:
    """Anyone may ask, so all visitors together get only so much of the queue."""
    with transaction.atomic():
        clips = Video.objects.filter(kind="clip")
        if made := clips.filter(order=key(clip)).exclude(_needs_remaking()).first():
            return made
        if clips.unfinished().count() >= MOST_WAITING_CLIPS:
            raise BusyError("Other clips are being made. Try again in a minute or two.")
        if clips.filter(ordered_at__gt=timezone.now() - HOUR).count() >= MOST_CLIPS_AN_HOUR:
            raise BusyError("The studio has made all the clips it can for this hour. Try again later.")
        return order(clip, again=True)


def _needs_remaking() -> Q:
    """One that is kept may be on its way to YouTube, so its file must not change."""
    return Q(state__in=["failed", "pruned"]) | Q(silenced(), state="ready", kept=False)
