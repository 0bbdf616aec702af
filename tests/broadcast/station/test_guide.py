import json
from datetime import datetime
from itertools import pairwise
from xml.etree.ElementTree import fromstring

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from broadcast.show import orders
from broadcast.station import grid, guide, switch, tasks
from broadcast.station.copywriter import ListingFacts
from broadcast.station.models import Station

TITLE = "Rose & <b>Moose</b>; round, two \\ ♠♠♠♠♠♠♠♠♠♠♠♠♠♠♠♠♠♠♠♠♠♠♠"


@pytest.fixture
def titled(bench):
    switch.save_grid(grid.DEFAULT.read_text().replace('"cash"', f"\"cash\"\ntitle = '{TITLE}'"))


@pytest.fixture
def writer(bench, model, monkeypatch):
    monkeypatch.setenv("OPENAI_PLAYER2", "small")
    bench.set("2027-03-08 19:00")

    def say(*texts):
        model.script(*(json.dumps({"text": text}) for text in texts))
        tasks.write_guide_line()
        return guide.now_and_next()[0]

    return say


def test_the_calendar_holds_two_weeks_with_text_kept_as_text(bench, titled, client):
    bench.set("2027-03-08 17:00")
    response = client.get("/guide/shows.ics")
    events = Calendar.from_ical(response.content).walk("VEVENT")
    assert len({str(event["uid"]) for event in events}) == len(events) == 26
    assert TITLE in [str(event["summary"]) for event in events]
    assert [str(event["status"]) for event in events[:2]] == ["CANCELLED", "CONFIRMED"]
    assert {event.start.hour for event in events if event["summary"] == "The Classroom Hour"} == {22, 21}
    assert max(map(len, response.content.split(b"\r\n"))) <= 75


def test_xmltv_runs_end_to_end_and_marks_reruns(titled, client):
    channel, *programmes = fromstring(client.get("/guide/xmltv.xml").content)
    assert {one.get("channel") for one in programmes} == {channel.get("id")}
    assert all(first.get("stop") == second.get("start") for first, second in pairwise(programmes))
    assert (programmes[0].get("start"), programmes[-1].get("stop")) == ("20270308000000 -0600", "20270322000000 -0500")
    assert [child.tag for child in programmes[0]] == ["title", "desc", "category", "previously-shown"]
    cash = next(one for one in programmes if one.findtext("title") == TITLE)
    assert cash.find("previously-shown") is None


def test_the_page_escapes_titles_holds_no_control_and_names_a_bad_date(titled, client):
    page = client.get("/guide/").text
    assert "&lt;b&gt;Moose" in page and "<form" not in page and "167 hours" in page
    assert "is not a date" in client.get("/guide/?week=03/04/2027").text
    assert client.get("/guide/?week=9999-12-31").status_code == 400
    assert client.post("/station/", {"order": "off"}).url.startswith("/admin/login/")
    assert Station.get().on


def test_the_booth_is_told_what_is_next(bench, make_video):
    make_video("Sit-n-go 87")
    bench.tick("2027-03-08 18:00")
    now, following = guide.now_and_next()
    assert now.line == "Another look at “Sit-n-go 87”."
    assert following.announcement.startswith("Coming up at 7 PM CST, The Sit-n-Go. ")


def test_every_template_passes_the_gate(bench, make_video, monkeypatch):
    monkeypatch.setattr(orders, "final_is_set", lambda: True)
    schedule = guide.week_of(bench.now.date(), Station.get())
    briefs = guide.briefs(schedule, schedule.listings)
    assert len({one.template for one in briefs}) == 6
    assert not any(ListingFacts(one.facts).objections(one.template) for one in briefs)


def test_a_models_line_is_used_once_it_passes_the_gate(writer, client):
    entry = writer("They play for 5,000 chips.", "The blinds rise until a single player is left.")
    assert (entry.line, entry.line_by) == ("The blinds rise until a single player is left.", "small")
    assert "written by small" in client.get("/guide/").text


@pytest.mark.parametrize("text", ["Watch it live.", "Tonight Moose wins it.", "The fucking blinds rise."])
def test_a_line_that_fails_leaves_the_template(writer, text):
    entry = writer(text)
    assert (entry.line_by, entry.line.startswith("One table")) == ("", True)


def test_no_token_is_spent_while_the_station_is_off_or_a_show_is_on(bench, writer, model):
    bench.tick()
    writer("The blinds rise.")
    bench.end()
    switch.turn_off()
    tasks.write_guide_line()
    assert model.requests == []


@pytest.mark.django_db(transaction=True)
def test_a_viewer_abroad_gets_their_own_time_beside_the_stations(live_server, page):
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    page.goto(f"{live_server.url}/guide/?week=2027-03-08")
    lessons = page.locator('.listing[data-kind="classroom"] .times')
    expect(lessons.first).to_have_text("4 PMTue 7:00 AM")
    expect(lessons.last).to_have_text("4 PMMon 6:00 AM")
    assert datetime.fromisoformat(lessons.last.locator("time").get_attribute("datetime")).hour == 16
