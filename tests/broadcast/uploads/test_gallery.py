import socket
import sys
from random import Random
from subprocess import PIPE, Popen

import msgspec
import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.utils import timezone
from playwright.sync_api import expect

from broadcast.media.programs import ffmpeg
from broadcast.overlay import studio
from broadcast.station import reruns
from broadcast.tape import orders
from broadcast.tape.episodes import hand_edit
from broadcast.tape.models import Video
from broadcast.uploads.files import serve
from engine.frames import Thought
from league.backups.archive import restored
from tests.support.games import finish, seat
from tests.support.needs import ROOT, program

FILM = Random(2).randbytes(1_200_000)


@async_to_sync
async def body(response):
    return b"".join([piece async for piece in response.streaming_content])


@pytest.mark.parametrize("hidden", [{"held": True}, {"listed": False}, {"state": "rendering"}, {"kind": "clip"}])
def test_the_public_gets_only_what_is_released(client, make_video, hidden):
    shown, video = make_video("Night one"), make_video("Night two", **hidden)
    for page in ("/videos/", f"/videos/{shown.id}/"):
        assert "Night one" in client.get(page).text and "Night two" not in client.get(page).text
    for name in ("", "video.mp4", "captions.vtt", "thumbnail.jpg"):
        assert client.get(f"/videos/{video.id}/{name}").status_code == 404
        assert client.get(f"/videos/{shown.id}/{name}").status_code == 200
    assert {client.get(f"/videos/{shown.id}/{name}").status_code for name in ("edit.json", "rerun.mp4")} == {404}


def test_staff_put_a_held_video_on_the_site_and_take_it_off(client, admin_client, make_video):
    video = make_video("Aces cracked", kind="short", held=True)
    assert admin_client.get(f"/videos/{video.id}/video.mp4").status_code == 200
    admin_client.post(f"/uploads/{video.id}/", {"order": "release"})
    assert "Aces cracked" in client.get("/videos/shorts/").text
    admin_client.post(f"/uploads/{video.id}/", {"order": "withdraw"})
    assert "No shorts yet" in client.get("/videos/shorts/").text


def test_a_mute_takes_earlier_videos_of_that_player_off_the_air_until_it_ends_or_they_are_cut_again(
    client, admin_client, make_video, settings, monkeypatch
):
    def made(game, kind="episode", **terms):
        video = make_video(game=game, kind=kind, cut=kind, cut_at=timezone.now(), **terms)
        Video.objects.filter(id=video.id).update(order=orders.key(video))
        return video

    def on_air():
        served = {video for video in videos if client.get(f"/videos/{video.id}/video.mp4").status_code == 200}
        assert served == set(reruns.masters())
        return served, client.get(f"/games/{game.id}/hands/1/clip/wide.mp4").status_code

    settings.LEAGUE_TAPE = "asked"
    monkeypatch.setattr(orders, "can_render", lambda: True)
    game = finish(seat("moose", "machine"))
    earlier, without, clip = made(game), made(finish(seat("rose", "machine"))), made(game, "clip", number=1)
    studio.mute("Moose")
    videos = [earlier, without, later := made(game, look="stage")]
    assert on_air() == ({without, later}, 404)
    assert admin_client.get(f"/uploads/{earlier.id}/").context["video"].silenced
    studio.mute("Moose", muted=False)
    assert on_air() == (set(videos), 200) and not admin_client.get("/uploads/").context["videos"][0].silenced
    studio.mute("Moose")
    assert orders.order(earlier, again=True).state == orders.order_clip(clip).state == "queued"
    assert orders.order(without, again=True).state == "ready"


def test_a_new_word_takes_the_videos_that_hold_it_off_the_air_until_it_goes_or_they_are_cut_again(
    client, admin_client, make_video, django_capture_on_commit_callbacks
):
    def on_air_with(words):
        with django_capture_on_commit_callbacks(execute=True):
            admin_client.post(page, {"words": words})
        served = {video for video in (plain, rude) if client.get(f"/videos/{video.id}/video.mp4").status_code == 200}
        assert served == set(reruns.masters())
        return served

    page = admin_client.get("/admin/broadcast/studio/").url
    edit = hand_edit(game := finish(seat("moose", "machine")), 1)
    plain = make_video(files={"edit": msgspec.json.encode(edit)})
    edit.beats[1].frame.thought = Thought(0, "What a d0nkey.", "clean", "")
    edit.beats[1].frame.seats[0].player = msgspec.structs.replace(edit.beats[1].frame.seats[0].player, name="BigFish")
    rude = make_video(game=game, cut="episode", files={"edit": msgspec.json.encode(edit)})
    Video.objects.filter(id=rude.id).update(order=orders.key(rude))
    assert [on_air_with(words) for words in ("donkey", "whale", "fish")] == [{plain}, {plain, rude}, {plain}]
    assert orders.order(rude, again=True).state == "queued"


def test_a_video_whose_file_is_missing_says_so_and_a_restore_counts_it_as_pruned(client, admin_client, make_video):
    lost, whole = make_video(), make_video()
    lost.file().unlink()
    assert "its file is missing" in client.get(f"/videos/{lost.id}/").text
    assert admin_client.get("/uploads/").text.count("missing from LEAGUE_MEDIA") == 1
    restored.send(None)
    assert dict(Video.objects.values_list("id", "state")) == {lost.id: "pruned", whole.id: "ready"}


@pytest.mark.django_db(transaction=True)
def test_a_viewer_holds_no_database_connection(make_video, rf):
    path = make_video().file()
    response = serve(rf.get("/"), path, "video/mp4")
    assert connection.connection is None and body(response) == b"film"


def test_a_player_gets_the_bytes_that_it_asks_for(client, make_video):
    url, size = f"/videos/{make_video(files={'video': FILM}).id}/video.mp4", len(FILM)
    parts = {"0-1": (0, 2), "5-": (5, size), "7-600000": (7, 600001), "-9": (size - 9, size), "9-9999999": (9, size)}
    for asked, (start, stop) in parts.items():
        response = client.get(url, headers={"Range": f"bytes={asked}"})
        assert (response.status_code, response["Content-Range"]) == (206, f"bytes {start}-{stop - 1}/{size}")
        assert (body(response), int(response["Content-Length"])) == (FILM[start:stop], stop - start)
    for ignored in ({}, {"Range": "bytes=9-2"}, {"Range": "bytes=0-1,5-6"}, {"Range": "bytes=0-1", "If-Range": '"a"'}):
        response = client.get(url, headers=ignored)
        assert (response.status_code, body(response)) == (200, FILM)
    assert {client.get(url, headers={"Range": f"bytes={past}"}).status_code for past in (f"{size}-", "-0")} == {416}
    assert client.get(url, headers={"If-None-Match": response["ETag"]}).status_code == 304


ENDLESS = """
from league.server.patient import PatientServer

async def count(scope, receive, send):
    global made
    await send({"type": "http.response.start", "status": 200})
    if scope["path"] == "/made":
        return await send({"type": "http.response.body", "body": b"made %d." % made})
    for made in range(1, 201):
        await send({"type": "http.response.body", "body": bytes(1 << 20), "more_body": made < 200})

server = PatientServer(count, ["tcp:0:interface=127.0.0.1"], verbosity=0)
server.ready_callable = lambda: print(server.listening_addresses[0][1], flush=True)
server.run()
"""


def test_the_server_reads_no_further_ahead_than_a_viewer_takes():
    def get(path):
        reader = socket.create_connection(("127.0.0.1", port), timeout=60)
        reader.sendall(f"GET {path} HTTP/1.0\r\n\r\n".encode())
        return reader.makefile("rb")

    with Popen([sys.executable, "-c", ENDLESS], stdout=PIPE, cwd=ROOT) as server:
        try:
            port = int(server.stdout.readline())
            slow = get("/film")
            slow.readline()
            assert int(get("/made").read().rpartition(b"made ")[2][:-1]) < 40
            assert sum(map(len, iter(lambda: slow.read(1 << 20), b""))) > 200 << 20
        finally:
            server.kill()


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse")  # This test's server is WSGI.
@pytest.mark.django_db(transaction=True)
def test_a_chapter_seeks_the_player_which_has_the_captions(make_video, live_server, tmp_path, request):
    program("ffmpeg")
    ffmpeg("-f", "lavfi", "-i", "color=green:64x36:r=5:d=30", "-movflags", "faststart", tmp_path / "film.mp4")
    files = {"video": (tmp_path / "film.mp4").read_bytes()}
    video = make_video(chapters=[[0, "The deal"], [20, "Heads-up"]], files=files)
    page = request.getfixturevalue("page")
    page.goto(f"{live_server.url}/videos/{video.id}/")
    page.get_by_role("link", name="Heads-up").click()
    expect(page.locator(".chapters [aria-current]")).to_contain_text("Heads-up")
    page.locator("video").evaluate("(video) => { video.textTracks[0].mode = 'showing'; }")
    expect(page.locator("track[kind=captions]")).to_have_js_property("readyState", 2)
    assert page.locator("video").evaluate("(video) => video.currentTime") >= 20
