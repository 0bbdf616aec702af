import json
import re
from html import unescape
from urllib.parse import urljoin

import pytest

from broadcast.house.felt import felt
from house.floor.record import Record
from house.models import Resident, Room, Sitting
from league.games import show
from league.minds.lineup import lineup
from tests.support.house import run_until


def frames_on(page):
    return json.loads(re.search(r'id="frames"[^>]*>(.*?)</script>', page.text)[1])


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["", "lobby/", "residents/", "ledger/"])
def test_before_the_house_opens_each_page_says_how_to_open_it(client, path):
    assert "league house day" in client.get(f"/house/{path}").text


def test_every_kind_of_link_leads_somewhere(house, client):
    run_until(20)
    queue, shapes = ["/", "/house/"], set()
    for path in queue:
        page = client.get(path)
        assert page.status_code == 200, path
        for link in re.findall(r'(?:href|hx-get)="([^"#]+)', page.text):
            link = urljoin(path, unescape(link))
            if link.startswith("/house/") and (shape := re.sub(r"\d+", "N", link)) not in shapes:
                shapes.add(shape)
                queue.append(link)
    assert {"/house/rooms/N/hands/N/deck/", "/house/ledger/N/", "/house/ledger/?account=room:N"} <= shapes
    for query in ("page=0", "page=999999999", "before=x", "account=%00", "name=%00", "entrant=999", "seat=99"):
        for path in ("lobby/", "ledger/", "residents/", "residents/1/", "rooms/1/", "rooms/1/hands/1/"):
            assert client.get(f"/house/{path}?{query}").status_code == 200
    for path in ("rooms/1/hands/0/", "rooms/1/hands/9999/", f"rooms/{'9' * 30}/", "residents/0/", "ledger/0/"):
        assert client.get(f"/house/{path}").status_code == 404


def test_the_floor_and_the_felt_show_who_is_in_which_room(house, client):
    run_until(20)
    floor, home = client.get("/house/").text, client.get("/").text
    seated = Sitting.objects.filter(place=None)
    assert sorted(re.findall(r'class="chair"[^>]*title="([^"]+)"', floor)) == sorted(
        one.resident.name for one in seated
    )
    pros = seated.filter(resident__origin="pro")
    assert pros and all(f'href="{one.room.get_absolute_url()}" title="{one.resident.name}' in home for one in pros)


def test_a_pro_at_the_show_has_a_chip_there_whatever_its_chart_is_playing(house):
    run_until(20)
    boxes = {box.name: [chip.pro.name for chip in box.chips] for box in felt(show.start_show(lineup()))}
    assert len(boxes.pop("The show")) == 6 and not boxes.pop("The bar")
    in_rooms = Sitting.objects.filter(place=None, resident__origin="pro").values_list("resident__name", flat=True)
    assert sorted(name for names in boxes.values() for name in names) == sorted(in_rooms) != []


def test_an_open_room_gives_nothing_away(house, client):
    run_until(2)
    room = Room.objects.filter(settled=False)[0]
    assert room.seed not in client.get(room.get_absolute_url()).text
    assert client.get(f"{room.get_absolute_url()}hands/1/").status_code == 404


def test_a_hand_from_each_kind_of_room_replays_and_its_deck_verifies(house, client):
    run_until(24)
    for room in {room.offer.game: room for room in Room.objects.filter(settled=True)}.values():
        path = f"{room.get_absolute_url()}hands/{room.hands}/"
        assert frames_on(client.get(path))[-1]["step"] == "award"
        assert "The deck verifies" in client.get(f"{path}deck/").text
    dealt = frames_on(client.get("/house/rooms/1/hands/1/?seat=2"))[0]["seats"]
    assert [number for number, seat in enumerate(dealt, 1) if seat["cards"]] == [2]


def test_a_sealed_chart_keeps_its_cards_its_seeds_and_its_grid(house, client):
    run_until(4)
    room = Room.objects.filter(settled=True)[0]
    resident = room.sittings.all()[0].resident
    assert room.seed in client.get(room.get_absolute_url()).text
    Resident.objects.filter(id=resident.id).update(sealed=True)
    assert room.seed not in client.get(room.get_absolute_url()).text
    assert 'class="strategy"' not in client.get(resident.get_absolute_url()).text
    own = [player.name for player in Record(room).hand(1).opening.players].index(resident.name)
    for query in ("", f"?seat={own + 1}"):
        for frame in frames_on(client.get(f"{room.get_absolute_url()}hands/1/{query}")):
            seat = frame["seats"][own]
            assert not any(other["chance"] for other in frame["seats"])
            if seat["last"] == "shows":
                break
            assert seat["cards"] is None
    assert client.get(f"{room.get_absolute_url()}hands/1/deck/").status_code == 404
