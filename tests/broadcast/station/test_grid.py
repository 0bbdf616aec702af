from datetime import date, datetime, time, timedelta
from itertools import pairwise
from random import Random

import pytest

from broadcast.station import grid, spelling, week
from engine.errors import InputError

HOUR = timedelta(hours=1)


def grid_of(*shows, zone="America/Chicago"):
    tables = (f'[[show]]\nkind="cash"\ndays="{days}"\nat="{at}"\nlength="{length}"' for days, at, length in shows)
    return grid.parse("\n".join([f'version = 1\ntime_zone = "{zone}"', *tables]))


def shows_on(day, *shows):
    made = grid_of(*shows)
    found = [one for one in week.listings(made, date.fromisoformat(day), 1) if one.is_show]
    return [(f"{one.start.astimezone(made.zone):%H:%M %Z}", (one.end - one.start) / HOUR) for one in found]


@pytest.mark.django_db
@pytest.mark.parametrize(("day", "hours"), [("2027-03-14", 167), ("2027-11-07", 169), ("2027-06-09", 168)])
def test_the_usual_week(command, day, hours):
    listings = command("station", "guide", "--week", day)["listings"]
    spans = [[datetime.fromisoformat(one[edge]) for edge in ("start", "end")] for one in listings]
    assert all(first[1] == second[0] for first, second in pairwise(spans))
    assert spans[-1][1] - spans[0][0] == hours * HOUR
    at_seven, at_four = ([one["kind"] for one in listings if hour in one["start"]] for hour in ("T19:00", "T16:00"))
    assert at_seven == ["sit-n-go", "champions", "sit-n-go", "champions", "sit-n-go", "cash"]
    assert at_four == ["classroom"] * 7


def test_a_show_in_the_skipped_hour_starts_as_the_clocks_jump():
    assert shows_on("2027-03-14", ("Sun", "2:30 am", "1h")) == [("03:00 CDT", 1)]
    assert shows_on("2027-03-14", ("Sun", "1 am", "2h"), ("Sun", "3 am", "1h")) == [("01:00 CST", 1), ("03:00 CDT", 1)]
    assert shows_on("2027-03-14", ("Sun", "2 am", "1h"), ("Sun", "3 am", "2h")) == [("03:00 CDT", 2)]


def test_a_show_in_the_doubled_hour_airs_once():
    assert shows_on("2027-11-07", ("Sun", "1:30 am", "1h")) == [("01:30 CDT", 1)]


@pytest.mark.parametrize("zone", ["America/Chicago", "America/Santiago", "Australia/Lord_Howe", "Africa/Cairo"])
def test_any_grid_covers_a_year_without_gap_or_overlap(zone):
    dice, minute, shows = Random(zone), 0, []
    while (minute := minute + dice.choice([0, 0, 30, 200])) < 6.6 * 1440:
        length = dice.choice([10, 30, 45, 170, 500])
        shows.append((spelling.DAYS[minute // 1440], f"{minute // 60 % 24:02}:{minute % 60:02}", f"{length} min"))
        minute += length
    made = grid_of(*shows, zone=zone)
    weeks = [week.listings(made, date(2027, 1, 4) + timedelta(weeks=at), 7) for at in range(52)]
    year = list(dict.fromkeys(listing for one in weeks for listing in one))
    assert all(first.start < first.end == second.start for first, second in pairwise(year))


def test_a_show_that_crosses_midnight_on_sunday_is_one_listing_in_both_weeks():
    made = grid_of(("Sun", "11 pm", "3h"))
    assert week.listings(made, date(2027, 6, 7), 7)[-1] == week.listings(made, date(2027, 6, 14), 7)[0]


def test_days_times_and_lengths_are_read_as_people_type_them():
    for text in ("7:30 PM", "7.30pm", "19:30", "19h30", "07:30\u202fp.m.", time(19, 30)):
        assert spelling.clock(text) == time(19, 30)
    assert [spelling.clock(text).hour for text in ("noon", "Midnight", "12 AM", "07:00", 19)] == [12, 0, 0, 7, 19]
    for text in ("90 min", "1.5 Hours", "1,5 h", "1h30", "1:30", "1 hr and 30 minutes"):
        assert spelling.length(text) == 1.5 * HOUR
    for text in ("Fri–Sun", "friday to sunday", "Fri. & weekends", ["Sun", "Sat", "Fridays"], "Fri/Sat and Sun"):
        assert spelling.days(text) == [4, 5, 6]
    assert (spelling.days("Sat - Tues"), spelling.days("Thurs, Weds")) == ([0, 1, 5, 6], [2, 3])
    assert spelling.zone(" america/new york").key == "America/New_York"


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("version = 1", "version = 2", "reads version 1, not 2"),
        ("version = 1", "", "has no `version`"),
        ("America/Chicago", "EST", "not a time zone"),
        ('"4 PM"', '"4:00"', "Show 1, `at`: '4:00' could be morning or evening"),
        ('"4 PM"', '"25:00"', "not a time of day"),
        ('"4 PM"', "“4 PM”", "line 9.*straight quotes"),
        ('"1 hour"', "60", "Give its unit"),
        ('"1 hour"', '"4 hours"', "The Classroom Hour on Monday at 4 PM runs into The Sit-n-Go on Monday at 7 PM"),
        (
            '"Sun"\nat = "7 PM"\nlength = "3',
            '"Sun"\nat = "7 PM"\nlength = "22',
            "on Sunday at 7 PM runs into .* Monday",
        ),
        ('"Sat"', '"S"', "'s' is not a day"),
        ('"cash"', '"bingo"', "Show 4, `kind`: 'bingo' is not one of"),
        ('"cash"', '"cash"\ntitel = "x"', "unknown key, 'titel'"),
        ('"cash"', '"cash"\ntitle = "Saturday Live"', 'leave out "live"'),
        ("# The", "#" * 50_000, "longer than the limit"),
    ],
    ids=lambda text: text[:12],
)
def test_a_mistake_is_named(right, wrong, cause):
    with pytest.raises(InputError, match=cause):
        grid.parse(grid.DEFAULT.read_text().replace(right, wrong, 1))


@pytest.mark.django_db
def test_a_grid_is_saved_only_when_it_is_sound(command, admin_client, tmp_path):
    text = grid.DEFAULT.read_text().replace("America/Chicago", "Europe/London")
    (tmp_path / "grid.toml").write_text(text.replace("\n", "\r\n").replace(" = ", " =\xa0"), encoding="utf-8-sig")
    assert command("station", "guide", tmp_path / "grid.toml")["time_zone"] == "Europe/London"
    assert command("station", "guide")["time_zone"] == "America/Chicago"
    command("station", "grid", tmp_path / "grid.toml")
    refused = admin_client.post("/station/", {"order": "save", "grid": text.replace("Sat", "Caturday")})
    assert (refused.status_code, "Caturday" in refused.text, "is not a day" in refused.text) == (400, True, True)
    assert command("station", "guide")["time_zone"] == "Europe/London"
    assert command("station", "grid", "--reset")["grid"] == grid.DEFAULT.read_text()
