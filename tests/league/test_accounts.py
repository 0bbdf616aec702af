import re

import pytest
from django.contrib.auth.models import User

from engine.errors import InputError
from league.accounts import limits
from league.accounts.dataset import opted_in
from league.models import Token
from league.rooms.challenge import sit_down
from tests.support.rooms import PASSWORD, Owner

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def one_long_minute(monkeypatch):
    monkeypatch.setattr(limits, "_minutes", {})
    monkeypatch.setattr(limits, "monotonic", lambda: 20)


def sign_up(client, name, password=PASSWORD, query=""):
    return client.post(f"/account/sign-up/{query}", {"username": name, "password1": password, "password2": password})


def as_bearer(client, token):
    return client.get("/api/v1/rooms", headers={"Authorization": f"Bearer {token}"})


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(client):
    assert sign_up(client, "ann").url == "/account/"
    token = re.search(r"apl_[\w-]+", client.post("/account/", {"name": "<b>mine</b>"}).text)[0]
    page = client.get("/account/").text
    assert token not in page + str(list(Token.objects.values())) and "&lt;b&gt;mine" in page
    revoke = f"/account/tokens/{Token.objects.get().id}/revoke/"
    Owner("bob").site.post(revoke)
    assert as_bearer(client, token).status_code == 200
    client.post(revoke)
    assert as_bearer(client, token).json()["error"] == "bad_token"


def test_a_name_that_is_taken_is_refused_with_the_reason(client):
    User.objects.create_user("ann")
    assert all("already exists" in sign_up(client, name).text for name in ("ann", "Ann"))
    assert User.objects.count() == 1


def test_the_command_makes_an_owner_once_and_revokes_or_refuses(command, client):
    first, second = (command("token", "create", name)["token"] for name in ("ann", "Ann"))
    assert User.objects.count() == 1 and as_bearer(client, first).status_code == 200
    User.objects.update(is_active=False)
    assert as_bearer(client, second).status_code == 401
    assert command("token", "revoke", "ann")["revoked"] == 2
    with pytest.raises(InputError, match="letters, digits"):
        command("token", "create", "two words")


def test_signing_up_gives_no_way_into_the_admin(client, command):
    assert (
        "kept for the league" in sign_up(client, "Host").text and "too common" in sign_up(client, "a", "password").text
    )
    assert sign_up(client, "ann", query="?next=//elsewhere.example/").url == "/account/"
    assert client.get("/admin/").status_code == 302
    with pytest.raises(InputError, match="an owner's account"):
        command("staff", "ann")


def test_the_operator_can_close_sign_up(client, settings):
    settings.LEAGUE_SIGN_UP = False
    assert sign_up(client, "ann").status_code == 403 and not User.objects.exists()
    assert "Make an account" not in client.get("/account/sign-in/").text


def test_an_owner_without_a_password_can_set_one(client):
    ann = Owner("ann")
    ann.site.post("/account/password/", {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert client.login(username="ann", password=PASSWORD) and "Old password" in client.get("/account/password/").text


def test_each_owner_has_their_own_rate_limit(settings):
    settings.LEAGUE_API_RATE = 10
    ann, bob, anyone = Owner("ann"), Owner("bob"), Owner()
    assert [ann.get("rooms").status_code for _ in range(11)] == [200] * 10 + [429]
    assert ann.get("rooms")["Retry-After"] == "40" and bob.get("rooms").status_code == 200
    assert [anyone.get("rooms").status_code for _ in range(2)] == [200, 429]


def test_an_owner_opts_into_the_dataset_and_out_again():
    ann = Owner("ann")
    seats = sit_down(ann.user, ["machine"], 1).seats.all()
    assert not opted_in(seats)
    ann.site.post("/account/dataset/", {"in_dataset": "yes"})
    assert opted_in(seats) == {0} and "Yours are included" in ann.site.get("/account/").text
    ann.site.post("/account/dataset/", {"in_dataset": "no"})
    assert not opted_in(seats)
