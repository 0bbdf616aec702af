import io

import pytest
import schemathesis
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.support.games import finish, seat
from tests.support.rooms import Owner, play_out, run_house, started

pytestmark = pytest.mark.django_db


def test_the_schema_is_valid_and_its_docs_load_nothing_from_elsewhere(client):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())
    page = client.get("/api/docs/").text
    assert "/static/drf_spectacular_sidecar/" in page and "https://" not in page


def test_the_docs_own_examples_play_a_room():
    ann = Owner("ann")
    paths = ann.site.get("/api/schema/?format=json").json()["paths"]

    def tried(step, room=""):
        path = f"rooms/{{room_id}}/{step}" if room else "rooms"
        (example,) = paths[f"/api/v1/{path}"]["post"]["requestBody"]["content"]["application/json"]["examples"].values()
        return ann.post(path.format(room_id=room), **example["value"])

    room = tried("create").json()["id"]
    assert [tried(step, room).status_code for step in ("house", "join", "start")] == [200] * 3
    run_house(room)
    assert [tried(step, room).status_code for step in ("actions", "close")] == [200] * 2
    assert ">Account</a>" in ann.site.get("/api/docs/").text


def test_the_record_is_read_as_its_audience_has_it():
    game, anyone = finish(seat("rose", "machine", hands=2)), Owner()
    (listed,) = anyone.get("games").json()["games"]
    assert listed == anyone.get(f"games/{game.id}").json() and (listed["hands"], listed["seed_chosen"]) == (2, True)
    assert [hand["number"] for hand in anyone.get(f"games/{game.id}/hands").json()["hands"]] == [1, 2]
    types = {event["type"] for event in anyone.get(f"games/{game.id}/hands/2").json()["events"]}
    assert {"hole_cards", "decided", "verdict", "seed_revealed"} <= types
    assert anyone.get(f"games/{game.id}/hands/3").status_code == 404
    assert anyone.post("games").status_code == 405


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b"[]", 400), (b"\xff", 400), (b'{"name": "\\ud800"}', 400), (b" " * 70_000, 413)],
    ids=range(5),
)
def test_a_broken_body_gets_a_refusal_in_json(body, status):
    ann = Owner("ann")
    answer = ann.site.post(f"/api/v1/rooms/{ann.create()}/join", body, "application/json", headers=ann.headers)
    assert answer.status_code == status and answer.json()["detail"]


@pytest.mark.django_db(transaction=True)
def test_schemathesis_finds_no_server_error_and_no_undocumented_answer():
    owners = [Owner("ann"), Owner("bob")]
    rooms = [started(owners), play_out(started(owners, max_hands=1), owners).id, owners[0].create(max_seats=9)]
    api = schemathesis.openapi.from_wsgi("/api/schema/?format=json", get_wsgi_application())
    checks, statuses = [not_a_server_error, status_code_conformance, response_schema_conformance], []

    for operation in (found.ok() for found in api.get_all_operations()):
        cases = operation.as_strategy() | operation.as_strategy(GenerationMode.NEGATIVE)

        @settings(
            max_examples=3,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases)
        def attempt(case):
            for room in rooms:  # A made-up id would only ever meet the 404.
                case.path_parameters = {name: 1 if name == "number" else room for name in case.path_parameters or ()}
                statuses.append(case.call_and_validate(headers=owners[1].headers, checks=checks).status_code)

        attempt()
    assert {200, 400, 403, 409} <= set(statuses)
