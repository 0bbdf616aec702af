import json
import re

import pytest
from asgiref.sync import async_to_sync

from engine.log import events as ev
from engine.log.verify import verify
from league.models import Event
from tests.support.games import finish, logged, seat, step

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return finish(seat("moose", "rose", "machine", hands=2))


def frames_on(page):
    return json.loads(re.search(r'<script id="frames"[^>]*>(.*?)</script>', page.text)[1])


@pytest.mark.parametrize(
    ("path", "advice"), [("/", "league start"), ("/games/", "league play"), ("/hands/", "league play")]
)
def test_an_empty_page_says_what_to_do(client, path, advice):
    assert advice in client.get(path).text


def test_every_link_leads_somewhere(client, game):
    seen, waiting = set(), {"/", "/overlay/", f"/games/{game.id}/overlay/"}
    while waiting:
        seen.add(path := waiting.pop())
        page = client.get(path, follow="/drills/" in path)
        assert page.status_code == (302 if path in ("/study/", "/account/") else 200), path
        if not page.streaming:
            assert not re.search(r'(?:href|src)="(?:https?:)?//(?!creativecommons.org/)', page.text), path
            waiting |= set(re.findall(r'(?:href|src)="(/[^"]*)"', page.text)) - seen
    assert sum("/ghost/" in path for path in seen) >= 2 and sum("/deck/" in path for path in seen) == 2


@pytest.mark.parametrize("query", ["page=-1", "page=²", "page=" + "9" * 30, "seat=99", "sort=x&pro=x&position=%00"])
def test_a_mangled_address_still_gets_its_page(client, game, query):
    for path in ("/games/", "/hands/", "/cast/", f"/games/{game.id}/", f"/games/{game.id}/hands/1/"):
        assert client.get(f"{path}?{query}").status_code == 200


@pytest.mark.parametrize("path", ["hands/3/", "hands/1/ghost/9/", "export/pdf/", f"hands/{10**30}/"])
def test_what_does_not_exist_is_a_404(client, game, path):
    assert client.get(f"/games/{game.id}/{path}").status_code == 404


def test_lists_take_the_same_few_queries_however_long(client, django_assert_max_num_queries):
    for _ in range(4):
        finish(seat("machine", "machine", hands=3))
    for path in ("/", "/games/", "/hands/"):
        with django_assert_max_num_queries(3):
            client.get(path)


def test_a_download_verifies_against_the_hash_on_the_page(client, game):
    async def read(response):
        return b"".join([piece async for piece in response]).decode()

    text = async_to_sync(read)(client.get(f"/games/{game.id}/export/jsonl/"))
    assert verify(text.splitlines()).last_hash in client.get(f"/games/{game.id}/").text


def test_one_seats_view_holds_only_that_seats_cards(client, game):
    first, *_ = frames_on(client.get(f"/games/{game.id}/hands/1/?seat=2"))
    assert [bool(one["cards"]) for one in first["seats"]] == [False, True, False]
    assert all(one["chance"] is None for one in first["seats"])


def test_a_hand_in_play_has_no_replay(client):
    game = step(seat("moose", "rose", "machine"))
    assert client.get(f"/games/{game.id}/hands/1/").status_code == 404


def test_the_deck_check_can_fail(client, game):
    url = f"/games/{game.id}/hands/1/deck/"
    assert "The deck verifies" in client.get(url).text
    row = Event.objects.filter(type="hole_cards").first()
    first, second = logged(game, ev.HoleCards)[:2]
    Event.objects.filter(id=row.id).update(body=row.body.replace(first.cards[0], second.cards[0]))
    assert "does not verify" in client.get(url).text
