import logging
from datetime import timedelta
from io import StringIO
from itertools import count
from random import Random
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.utils import timezone

from broadcast.show.models import Channel, Show
from broadcast.uploads import sending, tasks
from broadcast.uploads.models import Upload
from league.backups.archive import restored
from league.celery import app
from league.games.models import NEVER
from tests.support.videos import CAPTIONS
from tests.support.youtube import DROP, DROP_HALFWAY, LOSE_ANSWER, QUANTUM, refusal

FILM = Random(1).randbytes(7 * QUANTUM + 1234)


@pytest.fixture
def video(staff, make_video):
    video = make_video(files={"video": FILM})
    words = {"order": "upload", "title": "Night one", "description": "Six minds.", "synthetic": "on"}
    for _ in range(2):  # A double click.
        assert staff.post(f"/uploads/{video.id}/", words).status_code == 302
    return video


def work(video, rounds=1):
    """Each round comes once any wait or lease has run out."""
    for _ in range(rounds):
        Upload.objects.update(not_before=timezone.now())
        tasks.upload(video.id)
    return Upload.objects.get()


def press(staff, video, order):
    return staff.post(f"/uploads/{video.id}/", {"order": order})


def the_only_video(youtube):
    (found,) = youtube.videos.values()
    assert found["bytes"] == FILM
    assert found["status"]["privacyStatus"] == "private"
    return found


def test_a_video_goes_up_private_with_its_captions_and_thumbnail(youtube, staff, video):
    video.refresh_from_db()
    assert video.kept
    assert work(video, rounds=2).state == "done"
    found = the_only_video(youtube)
    assert (found["snippet"]["title"], found["snippet"]["description"]) == ("Night one", "Six minds.")
    assert (found["status"]["containsSyntheticMedia"], found["status"]["selfDeclaredMadeForKids"]) == (True, False)
    assert (list(found["captions"].values()), found["thumbnail"]) == ([CAPTIONS], ("image/jpeg", b"jpeg"))
    assert "studio.youtube.com/video/video-1/edit" in staff.get(f"/uploads/{video.id}/").text
    assert app.amqp.router.route({}, tasks.upload.name)["queue"].name == "media"
    video.refresh_from_db()
    assert not video.kept


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ("open", LOSE_ANSWER),
        ("chunk", DROP_HALFWAY),
        ("chunk", refusal(503, "backendError")),
        ("chunk", refusal(401, "authError")),
        ("last chunk", DROP),
        ("last chunk", LOSE_ANSWER),
        ("captions", LOSE_ANSWER),
    ],
)
def test_a_broken_upload_carries_on_and_sends_no_byte_twice(youtube, video, step, fault):
    youtube.fail(step, fault)
    assert work(video).state == "waiting"
    assert not sending.due().exists()
    assert work(video).extras == {"captions": "", "thumbnail": ""}
    assert len(the_only_video(youtube)["captions"]) == 1
    assert youtube.bytes_taken == len(FILM)


@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_faults_doubles_a_video(youtube, video, seed):
    dice = Random(seed)
    youtube.fault = lambda *_: dice.choice([DROP, DROP_HALFWAY, LOSE_ANSWER, refusal(500, "x"), *[None] * 9])
    assert any(work(video).state == "done" for _ in range(40))
    the_only_video(youtube)


def test_a_dead_workers_upload_is_taken_over_when_its_lease_ends(youtube, video, monkeypatch):
    send = sending.YouTube.send

    def die_before_noting_the_id(*arguments):
        if (progress := send(*arguments)).video_id:
            raise SystemExit
        return progress

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(sending.YouTube, "send", die_before_noting_the_id)
        work(video)
    heard = len(youtube.steps)
    tasks.upload(video.id)  # Delivered again.
    assert len(youtube.steps) == heard
    assert work(video).youtube_id == the_only_video(youtube)["id"]


@pytest.mark.parametrize("call", ["open_session", "send"])
def test_a_worker_that_stalls_past_its_lease_makes_no_second_video(youtube, video, monkeypatch, call):
    real = getattr(sending.YouTube, call)

    def stall(*arguments):
        monkeypatch.setattr(sending.YouTube, call, real)
        assert work(video).state == "done"
        return real(*arguments)

    monkeypatch.setattr(sending.YouTube, call, stall)
    assert work(video).youtube_id == the_only_video(youtube)["id"]


def test_a_forgotten_session_starts_over_if_it_cannot_have_finished(youtube, video):
    youtube.fail("chunk", None, DROP)
    work(video)
    youtube.sessions.clear()
    assert work(video).state == "done"
    the_only_video(youtube)


@pytest.mark.parametrize(("fault", "answer"), [(LOSE_ANSWER, "found_it"), (DROP, "send_afresh")])
def test_a_person_decides_when_it_may_have_finished(youtube, staff, video, fault, answer):
    youtube.fail("last chunk", fault)
    work(video)
    youtube.sessions.clear()
    work(video)
    press(staff, video, "try_again")
    assert press(staff, video, "cancel").status_code == 400
    assert (work(video).state, youtube.steps.count("open")) == ("unsure", 1)
    press(staff, video, answer)
    assert work(video).state == "done"
    the_only_video(youtube)


def test_a_file_that_was_made_again_is_not_spliced_onto_the_old(youtube, video):
    video.file().write_bytes(FILM[::-1] + b"longer")
    youtube.fail("chunk", None, DROP)
    work(video)
    video.file().write_bytes(FILM)
    work(video)
    the_only_video(youtube)


@pytest.mark.parametrize(
    ("step", "refused"), [("open", refusal(400, "uploadLimitExceeded")), ("captions", refusal(403, "quotaExceeded"))]
)
def test_a_spent_quota_waits_for_midnight_pacific(youtube, staff, video, step, refused):
    youtube.fail(step, refused)
    again = work(video).not_before
    assert f"{again.astimezone(ZoneInfo('America/Los_Angeles')):%H:%M}" == "00:05"
    assert timedelta(0) < again - timezone.now() < timedelta(hours=26)
    assert "quota for the day is spent" in staff.get(f"/uploads/{video.id}/").text
    assert work(video).state == "done"
    assert the_only_video(youtube)["captions"]


def test_a_refused_thumbnail_leaves_the_video_standing(youtube, staff, video):
    youtube.fail("thumbnail", refusal(403, "forbidden"))
    assert work(video).state == "done"
    assert "Thumbnail: YouTube refused it (forbidden)" in staff.get(f"/uploads/{video.id}/").text
    press(staff, video, "try_again")
    work(video)
    assert the_only_video(youtube)["thumbnail"]
    assert youtube.steps.count("captions") == 1


def test_it_gives_up_on_a_server_that_never_answers(youtube, video, monkeypatch):
    monkeypatch.setattr(sending, "MOST_FAILURES", 3)
    youtube.fail("chunk", *[DROP] * 9)
    assert (work(video, rounds=5).state, youtube.steps.count("chunk")) == ("failed", 3)


def test_a_revoked_token_holds_the_queue_until_the_channel_is_connected_again(youtube, staff, consent, video):
    youtube.revoked = True
    work(video, rounds=3)
    assert youtube.steps.count("token") == 2
    assert "Connect the channel again" in staff.get("/uploads/").text
    staff.get(consent())
    assert work(video).state == "done"


def test_nothing_is_sent_while_a_show_needs_the_uplink(youtube, video):
    show = Show.objects.create(kind="cash")
    work(video)
    assert "open" not in youtube.steps
    show.delete()
    assert work(video).state == "done"


def test_cancelling_frees_the_video(youtube, staff, video):
    youtube.fail("chunk", DROP)
    work(video)
    press(staff, video, "cancel")
    video.refresh_from_db()
    assert (Upload.objects.count(), video.kept, youtube.videos) == (0, False, {})


def test_an_upload_whose_last_chunk_keeps_being_refused_can_be_cancelled(youtube, staff, video):
    youtube.fail("last chunk", *[refusal(400, "badContent")] * 2)
    assert work(video).state == "failed"
    for order in ("give_up", "try_again"):  # Nobody has been asked to look yet.
        press(staff, video, order)
    assert work(video).state == "failed"
    for order in ("cancel", "give_up"):
        assert Upload.objects.exists() and f'value="{order}"' in staff.get(f"/uploads/{video.id}/").text
        press(staff, video, order)
    video.refresh_from_db()
    assert (Upload.objects.count(), video.kept, youtube.videos) == (0, False, {})


def test_no_token_reaches_a_page_a_log_or_a_dump(youtube, staff, video, caplog):
    caplog.set_level(logging.WARNING)
    youtube.fail("chunk", None, DROP)
    assert work(video).locked_session
    call_command("dumpdata", "broadcast", "sessions", stdout=(dump := StringIO()))
    pages = [staff.get(path).text for path in ("/uploads/", f"/uploads/{video.id}/")]
    assert "League TV" in dump.getvalue()
    assert "canary" not in "".join([dump.getvalue(), caplog.text, *pages])


def test_a_session_at_another_address_is_not_sent_the_token(youtube, video):
    youtube.fail("open", (200, None, {"Location": youtube.url.replace("127.0.0.1", "localhost") + "/token"}))
    assert "no address of its own" in work(video).trouble
    assert youtube.steps[-1] == "open"


def test_beside_the_stations_reruns_it_sends_a_little_and_rests(youtube, video, monkeypatch):
    rests = []
    monkeypatch.setattr(sending, "time", SimpleNamespace(monotonic=count().__next__, sleep=rests.append))
    Channel.objects.update_or_create(id=1, defaults={"connected_at": timezone.now(), "leased_until": NEVER})
    assert work(video).state == "done"
    the_only_video(youtube)
    assert (youtube.steps.count("chunk"), rests) == (7, [4] * 7)


def test_a_restored_league_asks_before_it_sends_what_may_have_gone_since(youtube, staff, video):
    restored.send(None)
    assert (work(video).state, youtube.videos) == ("unsure", {})
    press(staff, video, "send_afresh")
    assert work(video).state == "done"
    the_only_video(youtube)
