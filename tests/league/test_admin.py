import pytest

from league.accounts.entry import entry_path, nobody_has_entered
from league.models import Event, Game
from league.server import address
from tests.support.games import seat, step

pytestmark = pytest.mark.django_db


def test_the_way_in_works_once(client):
    link = entry_path()
    assert nobody_has_entered() and client.get("/admin/").status_code == 302
    assert client.get(link[:-3] + "xx/").status_code == 403
    assert "Backstage" in client.get(link, follow=True).text
    client.logout()
    assert client.get(link).status_code == 403 and not nobody_has_entered()


def test_the_remote_leads_a_newcomer_in_and_back(client, command, settings, tmp_path):
    settings.LEAGUE_HOME = tmp_path
    address.remember("http://127.0.0.1:8123")
    assert "./run staff" in client.get("/remote/", follow=True).text
    link = command("staff")["link"]
    assert link.startswith("http://127.0.0.1:8123/admin/enter/")
    assert 'href="/remote/"' in client.get(link, follow=True).text


def test_only_staff_start_and_stop_games(client, admin_client):
    client.post("/admin/league/game/start/")
    assert admin_client.get("/admin/league/game/start/").status_code == 405 and not Game.objects.exists()
    assert "is on the home page" in admin_client.post("/admin/league/game/start/", follow=True).text
    admin_client.post("/admin/league/game/", {"action": "stop", "_selected_action": Game.objects.get().id})
    assert Game.objects.get().status == "closed"


def test_staff_can_read_traces_but_not_seeds_and_can_change_nothing(admin_client, model):
    game = step(seat("model:a", "machine", seed=None))
    call = Event.objects.get(type="model_call")
    assert f"/event/{call.id}/" in admin_client.get(f"/admin/league/event/?game={game.id}&type=model_call").text
    assert "Legal actions" in admin_client.get(f"/admin/league/event/{call.id}/change/").text
    page = admin_client.get(f"/admin/league/game/{game.id}/change/")
    assert page.status_code == 200 and game.master_seed not in page.text
    assert admin_client.get("/admin/league/game/?master_seed__startswith=a").status_code == 400
    for action in ("change", "delete"):
        assert admin_client.post(f"/admin/league/event/{call.id}/{action}/").status_code == 403
