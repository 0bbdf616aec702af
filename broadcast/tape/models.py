from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from broadcast.overlay.models import Studio
from house.floor.models import Room, Sitting
from house.tournaments.models import Contestant, Tournament
from league.games.models import Game, Seat, new_game_id

FILES = {
    "video": "video.mp4",
    "captions": "captions.vtt",
    "chapters": "chapters.vtt",
    "thumbnail": "thumbnail.jpg",
    "rerun": "rerun.mp4",
    "edit": "edit.json",
}
UNFINISHED = "queued", "rendering"
FILTERED = "It holds a word that the filter now removes."  # The one `error` that a ready video can have.


def silenced() -> Q:
    """Videos that were cut before a mute or a new word in the filter, and so still say what it keeps off the air."""
    found = Q(error=FILTERED)
    for name, muted_at in (Studio.objects.values_list("muted", flat=True).first() or {}).items():
        entries = Contestant.objects.filter(name=name)
        played = (
            Exists(Seat.objects.filter(game=OuterRef("game"), name=name))
            | Exists(Sitting.objects.filter(room=OuterRef("room"), resident__name=name))
            | Exists(entries.filter(tournament=OuterRef("tournament")))
            | (Q(kind="promo") & Exists(entries))
        )
        found |= Q(played, cut_at__isnull=False, cut_at__lt=muted_at)
    return found


class VideoQuerySet(models.QuerySet["Video"]):
    def ready(self) -> Self:
        """Finished, whether held or not. A visitor's clip is a download, and is never among them."""
        return self.filter(state="ready").exclude(kind="clip")

    def unfinished(self) -> Self:
        return self.filter(state__in=UNFINISHED)

    def released(self) -> Self:
        """What the public site and the station may play."""
        return self.ready().filter(~silenced(), held=False, listed=True)


class Video(models.Model):
    """A video and the job that makes it. Its files exist only once it is ready."""

    KINDS = {kind: kind for kind in ("episode", "short", "clip", "promo")}
    STATES = {state: state for state in ("queued", "rendering", "ready", "failed", "pruned")}

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    order = models.CharField(max_length=120, unique=True, editable=False, help_text="So that none is made twice.")
    kind = models.CharField(max_length=8, choices=KINDS)
    cut = models.CharField(max_length=16, help_text="Which edit of its game or event this is.")
    number = models.PositiveIntegerField(null=True, blank=True, help_text="The hand, seat or season, if it needs one.")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="videos")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, blank=True, related_name="videos")
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="videos")
    look = models.CharField(max_length=8, default="flat")
    shape = models.CharField(max_length=8, default="wide")
    quality = models.CharField(max_length=8, default="standard")

    title = models.TextField(blank=True)
    description = models.TextField(blank=True, help_text="It ends with the chapters, as YouTube reads them.")
    chapters = models.JSONField(default=list, editable=False, help_text="Each a second and a title.")
    seconds = models.FloatField(default=0, editable=False)
    size = models.BigIntegerField(default=0, editable=False, help_text="Of all its files, in bytes.")
    has_rerun = models.BooleanField(default=False, editable=False)

    state = models.CharField(max_length=12, choices=STATES, default="queued", db_index=True)
    held = models.BooleanField(default=False, help_text="A wide master that waits for the stage pass.")
    listed = models.BooleanField(default=True, help_text="Its game is, and no better version has replaced it.")
    kept = models.BooleanField(default=False, help_text="It is never pruned to make room.")
    error = models.TextField(blank=True, editable=False)
    attempts = models.PositiveSmallIntegerField(default=0, editable=False)
    leased_until = models.DateTimeField(null=True, editable=False)
    ordered_at = models.DateTimeField(default=timezone.now, editable=False)
    cut_at = models.DateTimeField(null=True, editable=False)
    ready_at = models.DateTimeField(null=True, editable=False)

    objects = VideoQuerySet.as_manager()

    class Meta:
        ordering = ["-ordered_at"]

    def __str__(self) -> str:
        return self.title or f"{self.kind.capitalize()} {self.id}"

    @property
    def source(self) -> Game | Tournament | Room:
        source = self.game or self.tournament or self.room
        assert source, "Only a promo has none."
        return source

    @property
    def folder(self) -> Path:
        return Path(settings.LEAGUE_MEDIA, "videos", self.id)

    def file(self, part: str = "video") -> Path:
        return self.folder / FILES[part]


class Segment(models.Model):
    """A stretch of a video's picture that is still to be drawn. Any worker may take it."""

    video = models.ForeignKey(Video, models.CASCADE, related_name="segments")
    number = models.PositiveIntegerField()
    attempts = models.PositiveSmallIntegerField(default=0)
    leased_until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["video", "number"], name="one_segment_a_number")]

    def __str__(self) -> str:
        return f"{self.video}, segment {self.number}"
