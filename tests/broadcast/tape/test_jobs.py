import re
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from broadcast.show.models import Show
from broadcast.tape import cuts, jobs, looks, orders, pruning, steps, tasks, unasked
from broadcast.tape.models import FILES, Segment, Video
from broadcast.tape.shorts import cut_clip
from league.games.models import Game
from league.grading.models import GradeRequest
from tests.support.games import finish, seat
from tests.support.media import streams
from tests.support.processes import until
from tests.support.tape import lens_cap, quick_sit_n_go, studio  # noqa: F401

pytestmark = pytest.mark.usefixtures("studio")
LONG_AGO = timezone.now() - timedelta(hours=2)


def closed(seed="tape", **options):
    game = quick_sit_n_go(seed, stack=200, **options)
    GradeRequest.objects.all().delete()
    return game


def episodes():
    while unasked.is_due():
        unasked.order_what_is_due()
    return set(Video.objects.filter(cut="episode").values_list("game", "look", "shape"))


def test_endless_encores_get_one_episode_a_day_and_a_models_game_always_does(db, settings):
    first = closed()
    assert episodes() == {(first.id, "flat", "wide"), (first.id, "flat", "vertical")}
    assert 1 <= first.videos.filter(kind="short").count() <= unasked.MOST_SHORTS

    encore, paid, unlisted = closed(), closed(), closed(listed=False)
    paid.seats.update(mind="model")
    GradeRequest.objects.create(hand=paid.hands.first(), game=paid, every_seat=True)
    assert len(episodes()) == 2, "It waits for its grades,"
    Game.objects.filter(id=paid.id).update(closed_at=LONG_AGO)
    assert {game for game, *_ in episodes()} == {first.id, paid.id}, "though not for ever."
    settings.LEAGUE_TAPE = "all"
    assert {game for game, *_ in episodes()} == {first.id, paid.id, encore.id} and not unlisted.videos.exists()


@pytest.mark.parametrize("outcome", ["ready", "failed"])
def test_the_end_of_a_show_starts_the_stage_pass_on_its_wide_master(db, outcome):
    game = closed()
    Show.objects.create(kind="sit-n-go", game=game, started_at=timezone.now())
    assert {look for _, look, _ in episodes()} == {"flat"}
    Video.objects.update(state="ready")
    master = Video.objects.get(held=True)
    assert master.shape == "wide" and master not in Video.objects.released()

    Show.objects.update(is_open=False)
    assert [one for one in episodes() if one[1] == "stage"] == [(game.id, "stage", "wide")]
    staged = jobs.due().get()
    steps.settle(staged, outcome)
    assert list(Video.objects.released().filter(cut="episode", shape="wide")) == [
        staged if outcome == "ready" else master
    ]


def test_a_master_is_not_held_for_a_stage_pass_that_was_made_before(db, settings):
    settings.LEAGUE_STAGE_PASS, game = "draft", finish(seat("rose", "rose"))
    staged = orders.order(orders.video_of(game, "episode", look="stage", quality="draft", state="ready"))
    orders.order(orders.video_of(game, "episode", held=True, state="ready"))
    episodes()
    assert list(Video.objects.released()) == [staged] and not Video.objects.filter(held=True).exists()


def test_a_game_that_cannot_be_read_does_not_stop_the_queue(db, monkeypatch):
    closed()
    monkeypatch.setattr(unasked, "hands_of", lambda game: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        unasked.order_what_is_due()
    assert not unasked.is_due()


@pytest.mark.usefixtures("lens_cap")
def test_workers_share_a_video_and_take_over_from_one_that_died(transactional_db, command, monkeypatch):
    monkeypatch.setattr(looks, "FLAT", replace(looks.FLAT, segment_s=6))
    monkeypatch.setattr(cuts, "run_programme", lambda tape, story, heard: cut_clip(tape, story.hands[0], "One hand"))
    video = Video.objects.get(id=command("tape", "episode", finish(seat("rose", "rose")).id)["video"])
    with jobs.Worker() as one:
        assert one.take_step() and Segment.objects.count() >= 2
        dead = Segment.objects.first()
        assert jobs._claim(dead) and not jobs._claim(dead)
        while one.take_step():
            pass
    assert list(Segment.objects.all()) == [dead] and not video.file().exists()

    Segment.objects.update(leased_until=LONG_AGO)
    assert command("tape", "work") == {"made": 1}
    video = Video.objects.released().get()
    assert float(streams(video.file())["h264"]["duration"]) == pytest.approx(video.seconds)
    assert video.has_rerun and video.size == sum(video.file(part).stat().st_size for part in FILES)
    assert not list(video.folder.parents[1].glob("segments/*"))


def test_a_step_that_keeps_failing_gives_up_and_says_why(db, monkeypatch):
    video = orders.order(orders.video_of(finish(seat("moose", "petey")), "clip", number=1))
    monkeypatch.setenv("LEAGUE_ESPEAK_NG", "false")
    monkeypatch.setattr("broadcast.booth.voices.VERSION", 0)  # So that no line is in the cache.
    for _ in range(jobs.MOST_ATTEMPTS + 1):
        assert jobs.due().exists() and jobs.work() == 0 and not jobs.due().exists()
        Video.objects.update(leased_until=None)
    video.refresh_from_db()
    assert video.state == "failed" and "espeak-ng failed" in video.error and not video.folder.exists()


def test_a_database_that_is_away_for_a_while_costs_a_step_no_attempt_and_no_wait(transactional_db, monkeypatch):
    def away(execute, *query):
        if begun == [0] and next(refusals, None):
            raise OperationalError("the database system is starting up")
        return execute(*query)

    def begin(video):
        begun.append(video.attempts)
        steps.settle(video, "ready")

    video, begun = orders.order(orders.video_of(finish(seat("moose", "petey")), "clip", number=1)), []
    refusals = iter([True] * 3)
    monkeypatch.setattr(steps, "begin", begin)
    monkeypatch.setattr(jobs, "OUTAGE_WAIT_S", 0)
    with connection.execute_wrapper(away):
        jobs.work()
    video.refresh_from_db()
    assert (begun, video.state, video.error) == ([0, 0], "ready", "")


def test_a_machine_without_chromium_goes_on_quietly(db, client, monkeypatch, caplog):
    page = f"/games/{closed().id}/hands/1/"
    assert b"card.jpg" in client.get(page).content
    monkeypatch.setenv("LEAGUE_CHROMIUM", "/nowhere")
    tasks.render()
    assert not Video.objects.exists() and not caplog.records
    assert b"card.jpg" not in client.get(page).content and client.get(f"{page}clip/").status_code == 404


def test_visitors_cannot_fill_the_queue_or_take_away_what_has_not_aired(db, client):
    game = finish(seat("moose", "petey", hands=6))

    def ask(number, address):
        return client.post(f"/games/{game.id}/hands/{number}/clip/", {"shape": "wide"}, REMOTE_ADDR=address).status_code

    assert [ask(number, f"127.0.1.{number}") for number in (1, 1, 2, 3, 4, 5, 7)] == [302] * 5 + [429, 404]
    assert Video.objects.count() == orders.MOST_WAITING_CLIPS
    Video.objects.update(state="ready")
    Video.objects.bulk_create(
        Video(order=str(at), kind="clip", state="pruned") for at in range(orders.MOST_CLIPS_AN_HOUR)
    )
    assert ask(5, "127.0.1.9") == 429 and not Video.objects.released().exists()

    delayed, room = {"aired_through": game.hands.get(number=1).last_seq - 1}, {"seed_reveal": "public"}
    for terms in (delayed, room):
        Game.objects.update(**{"aired_through": game.seq} | terms)
        for part in ("card.jpg", "clip/", "clip/wide.mp4"):
            assert client.get(f"/games/{game.id}/hands/1/{part}").status_code == 404


def test_the_oldest_videos_make_room_unless_they_are_kept(db, settings):
    settings.LEAGUE_TAPE_GB = 2.5
    for age, name in enumerate(["new", "recent", "old", "kept", "clip"]):
        terms = {"kind": "clip" if name == "clip" else "episode", "kept": name == "kept", "size": 10**9}
        video = Video.objects.create(
            id=name, order=name, state="ready", ready_at=LONG_AGO - timedelta(days=age), **terms
        )
        video.folder.mkdir(parents=True)
    pruning.prune()
    left = {path.name for path in video.folder.parent.iterdir()}
    assert left == set(Video.objects.ready().values_list("id", flat=True)) == {"new", "recent", "kept"}


def test_a_visitor_gets_a_preview_and_a_clip_from_a_running_site(league, tmp_path):
    league.env |= {"LEAGUE_TAPE": "auto", "LEAGUE_TAPE_NICE": "0"}  # Other tests keep every core busy.
    game = league.json("play", "--seat", "rose", "rose", "--hands", 1, "--seed", "b")["game"]  # A walk.
    server = league.up("--no-show")
    page, browser = f"/games/{game}/hands/1/", build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    preview = re.search(r'og:image" content="(.*?)"', league.get(f"{page}?step=1"))[1]
    assert preview == f"{league.url}{page}card.jpg?step=1"
    (tmp_path / "card.jpg").write_bytes(until(lambda: browser.open(preview).read()))
    assert [streams(tmp_path / "card.jpg")["mjpeg"][side] for side in ("width", "height")] == [1080, 1350]

    clip = f"{league.url}{page}clip/"
    token = re.search(r'csrfmiddlewaretoken" value="(.*?)"', browser.open(clip).read().decode())[1]
    browser.open(clip, f"shape=vertical&csrfmiddlewaretoken={token}".encode())
    with closing(sqlite3.connect(league.database)) as database:
        tries = "SELECT attempts FROM broadcast_segment WHERE attempts OR leased_until IS NOT NULL"
        until(lambda: database.execute(tries).fetchall())
        league.kill(server)
        until(lambda: not database.execute(tries).fetchall(), seconds=30)  # A restart costs the step no try.
    league.up("--no-show")
    until(lambda: time.sleep(1) or "vertical.mp4" in league.get(f"{page}clip/"), seconds=300)
    (tmp_path / "clip.mp4").write_bytes(browser.open(f"{clip}vertical.mp4").read())
    assert streams(tmp_path / "clip.mp4")["h264"]["height"] == 1280
