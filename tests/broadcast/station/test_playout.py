from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest

from broadcast.show import bill, orders
from broadcast.show.models import Channel, Show
from broadcast.show.signals import between_shows
from broadcast.station import guide, reruns, switch
from broadcast.station.models import Rerun, Station
from broadcast.station.playout import Playout
from engine.errors import InputError
from league.games.models import Game

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


def status(bench):
    return guide.now_and_next(bench.now)[0].status


def test_a_week_with_restarts_starts_each_listing_once(bench, make_video, monkeypatch):
    """The clocks change in this one. A second process acts on what it read before the first one wrote."""
    monkeypatch.setattr(orders, "final_is_set", lambda: True)
    for minutes in (31, 47):
        make_video(seconds=60 * minutes)
    dice, week = Random(9), guide.week_of(bench.now.date(), Station.get()).listings
    shows, ends, connections = [one for one in week if one.is_show], None, [bench.now]
    bench.report(connected_at=bench.now)
    while bench.now < week[-1].end:
        if dice.random() < 0.25:
            bench.restart()
        if orders.current_show() and bench.now >= ends:
            bench.end()
        stale = bench.schedule()
        bench.tick()
        if stale.ahead[0].is_show:
            Playout().tick(stale)
        if Channel.objects.filter(restart=True).update(restart=False, connected_at=bench.now):
            assert not Show.objects.filter(is_open=True, started_at__isnull=False).exists()
            connections.append(bench.now)
        if (show := orders.current_show()) and not show.started_at:
            bench.roll()
            ends = show.until or bench.now + dice.choice([5, 100, 230]) * MINUTE
        soon = [one.start + dice.choice([0, 0, 12]) * MINUTE for one in shows if one.start > bench.now][:1]
        since_start = any(one.start <= bench.now < one.start + 15 * MINUTE for one in shows)
        bench.now = min([bench.now + (7 if since_start else dice.randrange(60, 200)) * MINUTE, *soon])
    started = list(Show.objects.order_by("id"))
    assert [show.kind for show in started] == [one.kind for one in shows]
    assert len(shows) == 14
    assert all(one.start <= show.asked_at <= one.start + 12 * MINUTE for one, show in zip(shows, started, strict=True))
    assert all(show.until in (None, one.end) for one, show in zip(shows, started, strict=True))
    assert all(30 * HOUR < later - earlier < 47 * HOUR for earlier, later in pairwise(connections))
    assert bench.now - connections[-1] < 47 * HOUR
    assert all(first.end <= second.start for first, second in pairwise(Rerun.objects.all()))


@pytest.mark.django_db
def test_the_station_is_off_until_it_is_turned_on(command):
    assert [answer for _, answer in between_shows.send(None)] == [None]
    assert guide.now_and_next() is None
    with pytest.raises(InputError, match="nowhere to stream"):
        command("station", "on")
    assert not command("station", "status")["on"]


def test_a_listing_that_nobody_starts_says_so_after_twenty_minutes(bench, make_video, monkeypatch):
    make_video()
    monkeypatch.setattr(bill, "obstacle", lambda kind: "There is no lesson yet.")
    assert (bench.tick("2027-03-08 16:19:59"), status(bench)) == (None, "starting soon")
    monkeypatch.setattr(bill, "obstacle", lambda kind: "")
    assert bench.tick("2027-03-08 16:20:30").start_s == 0
    assert (status(bench), Show.objects.count()) == ("not started", 0)
    why = "The Classroom Hour did not start at 4 PM CST on 8 March. There is no lesson yet."
    assert why in switch.warnings(Station.get())
    bench.tick("2027-03-08 22:30")  # The server was away all evening.
    assert Station.get().trouble.startswith("The Sit-n-Go did not start at 7 PM CST on 8 March. In its first twenty")


def test_only_a_start_that_never_went_on_air_is_tried_again(bench):
    for minute in range(19):
        bench.tick(f"2027-03-08 19:{minute:02}")
        if orders.current_show():
            bench.end("The models are cold.")
    assert [show.asked_at.minute for show in Show.objects.order_by("id")] == [0, 4, 8]
    bench.tick("2027-03-09 19:00")
    bench.roll()
    bench.end("The camera died.")
    bench.tick("2027-03-09 19:10")
    assert (Show.objects.filter(kind="champions").count(), status(bench)) == (1, "aired")


def test_a_show_that_staff_started_or_stopped_is_left_so(bench):
    bench.set("2027-03-08 18:55")
    orders.start_show("sit-n-go")
    bench.roll()
    bench.tick("2027-03-08 19:00")
    assert status(bench) == "live"
    bench.end()
    bench.tick("2027-03-08 19:05")
    assert Show.objects.count() == 1
    bench.tick("2027-03-09 19:00")
    bench.end()
    bench.tick("2027-03-09 19:10")
    assert Show.objects.count() == 2


def test_the_dark_switch_keeps_shows_off_and_reruns_on(bench, make_video):
    make_video()
    orders.set_dark(True)
    bench.set("2027-03-08 18:30")
    assert guide.now_and_next(bench.now)[1].kind == "rerun"
    assert bench.tick("2027-03-08 19:00")
    assert (status(bench), Show.objects.count()) == ("dark", 0)


def test_nothing_is_called_live_unless_it_is(bench, client):
    def called_live():
        return 'data-status="live"' in client.get("/guide/").text

    bench.tick("2027-03-08 19:00")
    assert (status(bench), called_live()) == ("starting soon", False)
    bench.roll()
    assert called_live()
    bench.set("2027-03-08 22:30")  # It runs over.
    assert called_live() and "In place of Late Replay" in client.get("/guide/").text
    for untrue in ({"source": "slate"}, {"connected_at": None}, {"leased_until": bench.now}):
        bench.roll()
        bench.report(**untrue)
        assert not called_live()
    bench.report(leased_until=bench.now + HOUR)
    bench.roll()
    Show.objects.update(game=Game.objects.create(hosted=True, delayed=False, pace=1, recorded=True))
    assert not called_live()


def test_the_final_is_listed_once_its_seats_are_set_and_on_one_sunday_only(bench, monkeypatch):
    def finals():
        found = guide.week_of(bench.now.date(), Station.get(), weeks=3).listings
        return [one.key for one in found if one.kind == "final"]

    assert finals() == []
    monkeypatch.setattr(orders, "final_is_set", lambda: True)
    assert finals() == ["20270315T0000Z"]


def test_a_restarted_station_joins_its_rerun_where_it_would_have_been(bench, make_video):
    older, newer = make_video(seconds=3000), make_video(seconds=2400)
    first = bench.tick("2027-03-08 00:00")
    bench.restart()
    again = bench.tick("2027-03-08 00:12:30")
    assert (again.name, again.path, again.start_s) == (first.name, first.path, 750)
    assert {first.path, bench.tick("2027-03-08 00:55").path} == {older.file("rerun"), newer.file("rerun")}
    assert bench.tick("2027-03-08 03:55") is None  # No master fits, and none is cut short.
    assert not reruns.booked(bench.now + 12 * HOUR + 5 * MINUTE, bench.now + 13 * HOUR).exists()


def test_only_released_masters_of_play_that_has_aired_are_rerun(bench, make_video):
    def game(**state):
        return Game.objects.create(hosted=True, delayed=True, pace=1, seq=9, **state)

    for fields in ({"held": True}, {"listed": False}, {"has_rerun": False}, {"state": "pruned"}):
        make_video(**fields)
    make_video(game=game(aired_through=9))
    make_video(game=game(aired_through=5, closed_at=bench.now))
    make_video().file("rerun").unlink()
    assert bench.tick() is None
    aired = make_video(game=game(aired_through=9, closed_at=bench.now))
    assert bench.tick("2027-03-08 00:01").path == aired.file("rerun")
    aired.listed = False
    aired.save()
    assert bench.tick() is None


def test_a_master_that_is_missing_or_would_choke_the_uplink_is_left_out(bench, make_video, monkeypatch):
    monkeypatch.setenv("LEAGUE_UPLINK_MBPS", "1")
    light = make_video(seconds=2, files={"rerun": bytes(240_000)})
    make_video(seconds=2, files={"rerun": bytes(260_000)})
    make_video().file("rerun").unlink()
    bench.tick()
    assert set(Rerun.objects.values_list("video", flat=True)) == {light.id}
    missing, heavy = sorted(switch.warnings(Station.get()))
    assert "1 episode: the master is missing" in missing and "1 episode: the master was made for a faster" in heavy


def test_a_new_episode_is_rerun_next(bench, make_video):
    make_video()
    bench.tick()
    new = make_video()
    assert bench.tick("2027-03-08 00:10").path != new.file("rerun")
    assert bench.tick("2027-03-08 00:30").path == new.file("rerun")


@pytest.mark.parametrize(
    ("at", "age_h", "restarts"),
    [("00:15", 37, False), ("00:29:58", 37, True), ("00:15", 43, True), ("00:29:58", 30, False)],
)
def test_the_planned_restart_looks_for_a_break(bench, make_video, at, age_h, restarts):
    make_video()
    bench.tick()
    bench.set(f"2027-03-08 {at}")
    bench.report(connected_at=bench.now - age_h * HOUR)
    bench.tick()
    assert Channel.get().restart == restarts


def test_it_restarts_before_a_show_that_would_run_into_the_limit(bench):
    switch.save_grid('version = 1\n[[show]]\nkind = "cash"\ndays = "Mon"\nat = "noon"\nlength = "20 hours"')
    bench.set("2027-03-08 11:59:30")
    bench.report(connected_at=bench.now - 25 * HOUR)
    bench.tick()
    assert Channel.objects.filter(restart=True).update(restart=False)
    bench.tick()  # The control room has yet to report the new connection.
    assert not Channel.get().restart
