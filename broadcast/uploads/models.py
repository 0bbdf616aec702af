from django.conf import settings
from django.db import models
from django.utils import timezone

from broadcast.tape.models import Video

WAITING, DONE, FAILED, UNSURE = "waiting", "done", "failed", "unsure"


class YouTubeAccount(models.Model):
    """The one channel that is connected. No admin page leads here."""

    name = models.TextField()
    locked_token = models.TextField(editable=False)
    trouble = models.TextField(blank=True, help_text="Why it must be connected again. Nothing is sent until it is.")

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """A video's one journey to YouTube. Each step is written here before the next is taken."""

    video = models.OneToOneField(Video, models.CASCADE, primary_key=True, related_name="upload")
    title = models.TextField()
    description = models.TextField(blank=True)
    synthetic = models.BooleanField(default=True)
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    pinned = models.BooleanField(default=False, help_text="Only this upload keeps the video from being pruned.")

    state = models.CharField(max_length=8, default=WAITING, db_index=True)
    not_before = models.DateTimeField(default=timezone.now, help_text="A worker has it until then, or it was put off.")
    worker = models.CharField(max_length=32, blank=True)
    failures = models.PositiveSmallIntegerField(default=0, help_text="Since it last got further.")
    trouble = models.TextField(blank=True)

    locked_session = models.TextField(blank=True, editable=False)
    stamp = models.CharField(max_length=40, blank=True, help_text="Of the file that the session was opened for.")
    size = models.BigIntegerField(default=0)
    received = models.BigIntegerField(default=0)
    all_sent = models.BooleanField(default=False, help_text="The last chunk has left, so the video may exist.")
    youtube_id = models.CharField(max_length=32, blank=True)
    extras = models.JSONField(default=dict, help_text="For the captions and the thumbnail: any refusal, once tried.")

    def __str__(self) -> str:
        return self.title

    @property
    def is_moving(self) -> bool:
        return self.state == WAITING and bool(self.worker) and self.not_before > timezone.now()

    @property
    def studio_url(self) -> str:
        return f"https://studio.youtube.com/video/{self.youtube_id}/edit"
