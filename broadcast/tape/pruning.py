"""Keep the site's videos within LEAGUE_TAPE_GB. A pruned one can be made again from the log."""

import shutil

from django.conf import settings
from django.utils import timezone

from broadcast.tape import disk
from broadcast.tape.models import Video
from broadcast.tape.orders import DAY

MOST_CLIPS = 50


def prune() -> None:
    ready, clips = Video.objects.filter(state="ready").order_by("-ready_at"), Video.objects.filter(kind="clip")
    doomed = [*ready.filter(kind="clip")[MOST_CLIPS:], *ready.filter(kind="clip", ready_at__lt=timezone.now() - DAY)]
    total = 0
    for at, video in enumerate(ready.exclude(kind="clip")):
        total += video.size
        if at and total > settings.LEAGUE_TAPE_GB * 10**9 and not video.held:
            doomed.append(video)
    for video in doomed:
        if ready.filter(id=video.id, kept=False).update(state="pruned", size=0, has_rerun=False):
            shutil.rmtree(video.folder, ignore_errors=True)
    clips.filter(state__in=["pruned", "failed"], ordered_at__lt=timezone.now() - DAY).delete()
    disk.prune_caches()
