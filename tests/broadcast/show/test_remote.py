import re
import socket
import time

import pytest
from django.test import Client

from broadcast.overlay import studio
from broadcast.remote import door, pairing
from broadcast.show import bill, orders
from engine.errors import InputError
from league.games.models import Game, Seat
from tests.support.games import step

HTMX = {"HX-Request": "true"}


def press(client, button, path="/remote/"):
    return client.post(path, {"button": button}, headers=HTMX)


def buttons(client):
    page = client.get("/remote/").text
    return {value for value, rest in re.findall(r'name="button" value="(.*?)"(.*?)>', page) if "disabled" not in rest}


def test_a_remote_left_open_after_signing_out_loads_itself_again(staffed, client):
    refused = press(client, "dark")
    assert (refused.status_code, refused["HX-Refresh"]) == (403, "true") and not orders.is_dark()


def test_each_button_does_what_it_says(staffed, admin_client):
    def use(button):
        assert button in buttons(admin_client)
        return re.search(r'id="refusal".*?>(.*)<', press(admin_client, button).text)[1]

    use("start sit-n-go")
    bill.put_on(orders.current_show())
    assert use("replay last") == "No hand has ended yet."
    for button, field, undo in [
        ("pause", "paused", "resume"),
        ("hold", "held", "release"),
        ("break", "break_s", "resume"),
    ]:
        assert not use(button) and getattr(Game.objects.get().clock, field)
        assert not use(undo) and not getattr(Game.objects.get().clock, field)

    Game.objects.update(pace=0, priced=False)
    game = Game.objects.get()
    while not game.hands.exists():
        game = step(game)
    use("replay big")
    assert studio.current().showing == "replay"
    use("scene standings")
    assert studio.current().showing == orders.current_show().held_scene == "standings"
    use("scene")
    assert not orders.current_show().held_scene
    use("mute Auntie Rose")
    use("booth off")
    assert "Nobody of that name" in press(admin_client, "mute \0").text
    assert list(studio.current().muted) == ["Auntie Rose"] and studio.current().booth_muted
    use("unmute Auntie Rose")
    assert not studio.current().muted

    use("stop")
    assert orders.current_show().state == "stopping"
    orders.close(orders.current_show().id)
    use("dark")
    assert not any(button.startswith("start") for button in buttons(admin_client))
    assert "no such button" in press(admin_client, "<script>").text
    assert "&lt;b&gt;" in press(admin_client, "scene <b>").text


def test_the_panel_is_sent_again_only_when_a_seats_health_or_the_like_changes(staffed, admin_client):
    bill.put_on(orders.start_show("cash"))
    polled = re.search(r'hx-get="(.*?)"', admin_client.get("/remote/").text)[1]
    assert admin_client.get(polled, headers=HTMX).status_code == 204
    Seat.objects.filter(number=1).update(troubles=["", *["it timed out"] * 3])
    assert "3 in a row on instinct: it timed out" in admin_client.get(polled, headers=HTMX).text


@pytest.mark.urls("broadcast.remote.pairing")
def test_a_code_pairs_one_phone_once_and_not_for_long(db, monkeypatch):
    phone, other = Client(), Client()
    replaced, link = (f"/pair/{pairing.pairings.offer()}/" for _ in range(2))
    assert phone.get("/").status_code == phone.post(replaced).status_code == 403
    assert other.get(link).status_code == 200 and other.get("/").status_code == 403  # A preview spends nothing.

    assert phone.post(link).url == "/" and other.post(link).status_code == 403
    assert press(other, "dark", "/").status_code == 403 and not orders.is_dark()
    assert press(phone, "dark", "/").status_code == 200 and orders.is_dark()
    assert phone.get("/admin/").status_code == 404

    link, now = f"/pair/{pairing.pairings.offer()}/", time.time()
    monkeypatch.setattr(time, "time", lambda: now + pairing.CODE_S + 1)
    assert other.post(link).status_code == 403 and phone.get("/").status_code == 200
    monkeypatch.setattr(time, "time", lambda: now + pairing.PASS_S + 1)
    assert phone.get("/").status_code == 403


@pytest.mark.parametrize("host", ["0.0.0.0", "my-laptop"])
def test_the_door_opens_on_one_home_address_only(host):
    with pytest.raises(InputError, match="home"):
        door.address(host, 8001)


def test_a_port_that_was_taken_since_the_press_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--remote-port"):
        door.serve(*taken.getsockname())
