"""Carry an upload as far as it will go.

YouTube makes a video only when a session has every byte. So a session is stored before its first byte, a try always
asks the stored one how far it got, and a new one is opened only when the old cannot have finished.
"""

import secrets
import time
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from broadcast.show import orders
from broadcast.uploads import desk, google, locker
from broadcast.uploads.files import stamp
from broadcast.uploads.models import DONE, FAILED, UNSURE, WAITING, Upload, YouTubeAccount
from broadcast.uploads.youtube import Progress, SessionGoneError, YouTube
from engine.errors import InputError

QUANTUM = 256 << 10  # YouTube takes multiples of it.
CHUNK = 16 * QUANTUM
REST, LONGEST_REST_S = 4, 30  # Beside reruns it sends one quantum, and rests this many times as long as that took.
LEASE, LONGEST_WAIT_S, MOST_FAILURES = timedelta(minutes=3), 1800, 20
MAYBE_THERE = (
    "Every byte was sent, but YouTube's answer was lost and it can no longer be asked. "
    "Look in YouTube Studio before you send it again."
)


class TakenOverError(Exception):
    """Another worker has the upload now, or a person has cancelled it."""


class ShowIsOnError(Exception):
    """The stream needs the uplink."""


def due() -> QuerySet[Upload]:
    """One at a time, since they share an uplink."""
    now, waiting = timezone.now(), Upload.objects.filter(state=WAITING)
    if not waiting.filter(not_before__lte=now).exists() or waiting.filter(not_before__gt=now).exclude(worker=""):
        return waiting.none()
    if orders.current_show() or not YouTubeAccount.objects.filter(trouble="").exists():
        return waiting.none()
    return waiting.filter(not_before__lte=now).order_by("not_before")


def send(video_id: str) -> None:
    worker = secrets.token_hex(8)
    if due().filter(pk=video_id).update(worker=worker, not_before=timezone.now() + LEASE):
        try:
            Courier(video_id, worker).run()
        except TakenOverError:
            return


class Courier:
    def __init__(self, video_id: str, worker: str) -> None:
        self.mine = Upload.objects.filter(pk=video_id, worker=worker)
        if (upload := self.mine.select_related("video").first()) is None:
            raise TakenOverError
        self.upload = upload

    def run(self) -> None:
        try:
            with google.client() as http:
                youtube = YouTube(http)
                if self.upload.youtube_id or self._send_video(youtube):
                    self._send_extras(youtube)
                    self._leave(state=DONE, trouble="")
                    desk.unpin(self.upload)
        except ShowIsOnError:
            self._leave(trouble="")
        except google.QuotaError as error:
            self._leave(trouble=str(error), not_before=google.quota_returns())
        except google.SignedOutError as error:
            YouTubeAccount.objects.update(trouble=str(error))
            self._leave(trouble="")
        except google.InterruptionError as error:
            failures = self.upload.failures + 1
            again = timezone.now() + timedelta(seconds=min(2**failures, LONGEST_WAIT_S))
            state = WAITING if failures < MOST_FAILURES else FAILED
            self._leave(state=state, failures=failures, trouble=str(error), not_before=again)
        except InputError as error:
            self._leave(state=FAILED, trouble=str(error))
        except OSError as error:
            self._leave(state=FAILED, trouble=f"The video's file cannot be read: {error.strerror}.")

    def _send_video(self, youtube: YouTube) -> bool:
        """Returns whether YouTube is known to have it."""
        upload, path = self.upload, self.upload.video.file()
        progress = self._ask(youtube)
        if progress is None and upload.all_sent:
            self._leave(state=UNSURE, trouble=MAYBE_THERE)
            return False
        if progress is None or (not progress.video_id and upload.stamp != stamp(path)):
            size = path.stat().st_size
            opened = locker.lock(youtube.open_session(upload.title, upload.description, upload.synthetic, size))
            self._note(locked_session=opened, stamp=stamp(path), size=size, received=0, all_sent=False)
            progress = Progress(0)
        while not progress.video_id:
            progress = self._send_chunk(youtube, progress.received)
        self._note(youtube_id=progress.video_id, received=upload.size, locked_session="", failures=0)
        return True

    def _ask(self, youtube: YouTube) -> Progress | None:
        """None if there is no session to carry on with."""
        session = locker.unlock(self.upload.locked_session)
        try:
            return youtube.progress(session, self.upload.size) if session else None
        except SessionGoneError:
            return None

    def _send_chunk(self, youtube: YouTube, start: int) -> Progress:
        upload, channel = self.upload, orders.status()
        if channel.show:
            raise ShowIsOnError
        with upload.video.file().open("rb") as file:
            file.seek(start)
            chunk = file.read(QUANTUM if channel.on_air else CHUNK)
        if not chunk or stamp(upload.video.file()) != upload.stamp:
            raise google.InterruptionError("YouTube and the file no longer agree on what is left to send.")
        further = {"received": start, "failures": 0, "trouble": ""} if start > upload.received else {}
        self._note(all_sent=upload.all_sent or start + len(chunk) == upload.size, **further)
        began = time.monotonic()
        progress = youtube.send(locker.unlock(upload.locked_session), start, chunk, upload.size)
        if progress.received <= start:
            raise google.InterruptionError("YouTube kept none of what it was sent.")
        if channel.on_air and not progress.video_id:
            time.sleep(min(LONGEST_REST_S, REST * (time.monotonic() - began)))
        return progress

    def _send_extras(self, youtube: YouTube) -> None:
        """The video stands without them: a channel that is not verified may set no thumbnail, for one."""
        upload = self.upload
        for part, send in {"captions": youtube.add_captions, "thumbnail": youtube.set_thumbnail}.items():
            if part not in upload.extras and upload.video.file(part).is_file():
                try:
                    send(upload.youtube_id, upload.video.file(part))
                    refusal = ""
                except google.RefusalError as error:
                    refusal = str(error)
                self._note(extras=upload.extras | {part: refusal})

    def _note(self, **values: object) -> None:
        """Write to the row and renew the lease, unless this worker has lost it."""
        values = {"not_before": timezone.now() + LEASE} | values
        if not self.mine.update(**values):
            raise TakenOverError
        vars(self.upload).update(values)

    def _leave(self, **values: object) -> None:
        self._note(**{"worker": "", "not_before": timezone.now()} | values)
