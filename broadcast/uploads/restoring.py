"""Square a restored league's rows with its disk, and with what YouTube may have been sent since the backup."""

from typing import Any

from django.dispatch import receiver

from broadcast.tape.models import Video
from broadcast.uploads.models import FAILED, UNSURE, WAITING, Upload
from league.backups.archive import restored

MAYBE_SENT = "It was not finished when the backup was made, but may have been since. Look in YouTube Studio first."


@receiver(restored)
def take_stock(**_: Any) -> None:
    for video in Video.objects.filter(state="ready"):
        if not video.file().is_file():  # So it leaves the site, and can be ordered again.
            Video.objects.filter(id=video.id).update(state="pruned", size=0, has_rerun=False)
    unfinished = Upload.objects.filter(state__in=[WAITING, FAILED], youtube_id="")
    unfinished.update(state=UNSURE, trouble=MAYBE_SENT, worker="", all_sent=True)
