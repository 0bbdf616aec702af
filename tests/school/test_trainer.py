import json
import re

import pytest
from django.test import Client
from django.utils import timezone

from school.papers.syllabus import syllabus
from school.trainer.models import Attempt

pytestmark = pytest.mark.django_db


def act(client, index, pick=min):
    line = pick(syllabus().spots[index].verdict.lines, key=lambda line: line.ev)
    return client.post(f"/school/spots/{index + 1}/act/", {"action": f"{line.verb}-{line.to}"}, follow=True)


def drilled(client, name):
    return int(re.search(r"spots/(\d+)", client.get(f"/school/drills/{name}/").url)[1]) - 1


def test_the_answer_is_not_in_the_page_until_the_visitor_has_acted(client, pupil):
    index = syllabus().daily(timezone.now().date())
    spot, before = syllabus().spots[index], client.get("/school/")
    frame = json.loads(re.search(r'id="still"[^>]*>(.*?)</script>', before.text)[1])
    assert frame["verdict"] is None and sum(bool(seat["cards"]) for seat in frame["seats"]) == 1
    assert "bb lost" not in before.text and 'class="lines"' not in before.text and not Attempt.objects.exists()
    assert client.get(f"/school/spots/{index + 1}/answer/").status_code == 302

    values = [line.ev for line in spot.verdict.lines]
    for after in (act(client, index), client.get("/school/")):
        assert f"{(max(values) - min(values)) / 100:.2f} bb lost" in after.text and len(after.context["pros"]) == 6
    assert not pupil.server.requests and "bb lost" not in Client().get("/school/").text


def test_gate_spots_and_actions_that_were_not_offered_are_refused(client):
    kept, taught = syllabus().gate[0] + 1, syllabus().taught[0] + 1
    assert [client.get(f"/school/spots/{number}/").status_code for number in (kept, 0, 10**20)] == [404] * 3
    assert client.post(f"/school/spots/{taught}/act/", {"action": "raise-1"}).status_code == 400
    assert not Attempt.objects.exists()


def test_ten_spots_make_a_report_that_retries_do_not_flatter_and_signing_up_keeps(client):
    for played in range(10):
        assert "Your leak report" not in client.get("/school/record/").text
        index = drilled(client, "river")
        assert syllabus().spots[index].observation.street == "river"
        act(client, index, max if played % 2 else min)
    report = client.get("/school/record/")
    record = report.context["record"]
    assert "Your leak report" in report.text and record.loss_bb.sample == 10 and 0 < len(record.misses) <= 5
    assert sum(times for _, times, _ in record.habits) == len(record.misses)

    for _ in record.misses:
        act(client, drilled(client, "misses"), max)
    assert "nothing is left" in client.get("/school/drills/misses/", follow=True).text

    password = {"password1": "a long way round", "password2": "a long way round"}
    client.post("/account/sign-up/", {"username": "ann", **password})
    elsewhere = Client()
    assert elsewhere.get("/school/record/").context["record"].to_go == 10
    assert elsewhere.login(username="ann", password="a long way round")
    kept = elsewhere.get("/school/record/").context["record"].loss_bb
    assert (kept.value, kept.sample) == (pytest.approx(record.loss_bb.value), 10)
