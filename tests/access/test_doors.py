"""Each place where a secret can be tried."""

import pytest
from django.contrib.auth.models import User

from league.accounts import limits
from league.api.operation import identify
from league.rooms.refusals import ThrottledError
from tests.support.rooms import PASSWORD, Owner

pytestmark = pytest.mark.django_db
WRONG = {"Authorization": "Bearer apl_guess"}


@pytest.fixture(autouse=True)
def one_long_minute(monkeypatch):
    monkeypatch.setattr(limits, "_minutes", {})
    monkeypatch.setattr(limits, "monotonic", lambda: 20)


def test_every_form_that_takes_a_password_shares_one_allowance(admin_client):
    User.objects.create_user("ann", password=PASSWORD)
    for _ in range(limits.TRIES_A_MINUTE):
        assert admin_client.post("/account/sign-in/", {"username": "ann", "password": "guess"}).status_code == 200
    for door in ("account/sign-in", "account/sign-up", "account/password", "admin/login", "admin/password_change"):
        assert admin_client.post(f"/{door}/", {"username": "ann", "password": PASSWORD}).status_code == 429


@pytest.mark.parametrize(
    ("urlconf", "path", "refusal"),
    [
        ("league.urls", "/admin/enter/1/guess/", 403),
        ("league.urls", "/api/v1/rooms", 401),
        ("league.urls", "/metrics", 401),
        ("broadcast.remote.pairing", "/pair/guess/", 403),
    ],
)
def test_a_link_a_token_and_a_code_get_as_few_tries(client, settings, urlconf, path, refusal):
    settings.ROOT_URLCONF = urlconf
    answers = [client.get(path, headers=WRONG).status_code for _ in range(limits.TRIES_A_MINUTE + 1)]
    assert answers == [refusal] * limits.TRIES_A_MINUTE + [429]


def test_wrong_tokens_wait_everywhere_and_hold_up_no_live_one(client):
    answers = [client.get("/api/v1/rooms", headers=WRONG) for _ in range(limits.TRIES_A_MINUTE + 1)]
    assert (answers[-1].json()["error"], answers[-1]["Retry-After"]) == ("throttled", "40")
    with pytest.raises(ThrottledError):  # As an MCP tool asks.
        identify(WRONG["Authorization"], "127.0.0.1")
    assert Owner("ann").get("rooms").status_code == 200


def test_one_ipv6_network_is_one_caller():
    waits = [limits.try_wait_s("password", f"2001:db8::{last}") for last in range(limits.TRIES_A_MINUTE + 1)]
    assert waits[-2:] == [0, 40] and not limits.try_wait_s("password", "2001:db8:0:1::1")


def test_one_ipv6_network_shares_the_allowance_for_requests_with_no_token(client, settings):
    settings.LEAGUE_API_RATE = 20
    answers = [client.get("/api/v1/rooms", REMOTE_ADDR=f"2001:db8::{last}").status_code for last in range(3)]
    assert answers == [200, 200, 429]
