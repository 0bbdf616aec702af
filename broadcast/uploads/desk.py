"""What a person can do at the desk."""

from django.db import transaction
from django.utils import timezone

from broadcast.tape.models import Video, silenced
from broadcast.uploads.models import DONE, FAILED, UNSURE, WAITING, Upload, YouTubeAccount
from engine.errors import InputError

STOPPED_LATE = "It was stopped after its last bytes had left. Look in YouTube Studio to see whether they arrived."


def queue(video: Video, title: str, description: str, synthetic: bool, staff_id: int | None) -> None:
    """A second press does nothing."""
    if not YouTubeAccount.objects.exists():
        raise InputError("Connect a YouTube channel first.")
    if Video.objects.filter(silenced(), id=video.id).exists():
        raise InputError("It says what a mute or the word filter now keeps off the air. `league tape` makes it again.")
    words = {"title": title, "description": description, "synthetic": synthetic, "asked_by_id": staff_id}
    with transaction.atomic():
        upload, new = Upload.objects.get_or_create(video=video, defaults=words)
        if new:
            _pin(upload)


def try_again(video: Video) -> None:
    """Carry on with the same session, or send any captions or thumbnail that were refused."""
    with transaction.atomic():
        upload = Upload.objects.select_for_update().filter(video=video).first()
        if upload and upload.state != UNSURE and not upload.is_moving:
            upload.extras = {part: refusal for part, refusal in upload.extras.items() if not refusal}
            upload.state, upload.failures, upload.trouble, upload.not_before = WAITING, 0, "", timezone.now()
            upload.save()
            _pin(upload)


def send_afresh(video: Video) -> None:
    """The person has looked, and says that YouTube does not have it."""
    fresh = {"locked_session": "", "all_sent": False, "failures": 0, "trouble": "", "not_before": timezone.now()}
    Upload.objects.filter(video=video, state=UNSURE).update(state=WAITING, **fresh)


def found_it(video: Video) -> None:
    if Upload.objects.filter(video=video, state=UNSURE).update(state=DONE, locked_session="", trouble=""):
        unpin(Upload.objects.get(video=video))


def cancel(video: Video) -> None:
    """The row is what stops a second copy, so while YouTube may have the video it stays, for a person to look."""
    with transaction.atomic():
        if upload := Upload.objects.select_for_update().filter(video=video).first():
            if upload.youtube_id or upload.state not in (WAITING, FAILED):
                raise InputError("It may already be on YouTube. Delete it in YouTube Studio if you do not want it.")
            if upload.all_sent:
                Upload.objects.filter(video=video).update(state=UNSURE, trouble=STOPPED_LATE, worker="")
            else:
                _forget(upload)


def give_up(video: Video) -> None:
    """The person has looked, and wants no copy sent."""
    with transaction.atomic():
        if upload := Upload.objects.select_for_update().filter(video=video, state=UNSURE).first():
            _forget(upload)


def release(video: Video) -> None:
    if video.game and not video.game.listed:
        raise InputError("Its game is unlisted, so its videos stay off the site.")
    Video.objects.filter(id=video.id).update(held=False, listed=True)


def withdraw(video: Video) -> None:
    """From the site and from the reruns."""
    Video.objects.filter(id=video.id).update(listed=False)


def unpin(upload: Upload) -> None:
    if Upload.objects.filter(pk=upload.pk, pinned=True).update(pinned=False):
        Video.objects.filter(id=upload.pk).update(kept=False)


def _forget(upload: Upload) -> None:
    unpin(upload)
    upload.delete()


def _pin(upload: Upload) -> None:
    if Video.objects.filter(id=upload.pk, kept=False).update(kept=True):
        Upload.objects.filter(pk=upload.pk).update(pinned=True)
