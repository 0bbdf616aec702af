"""Connect a channel: OAuth with PKCE, and a redirect to this machine or to the site's public address."""

import hashlib
import secrets
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from django.utils.http import urlsafe_base64_encode

from broadcast.uploads import google, locker
from broadcast.uploads.models import YouTubeAccount
from engine.errors import InputError
from league import environment as env
from league.minds.mind import printable

if TYPE_CHECKING:
    from httpx2 import Client

# Captions need the second.
SCOPES = [f"https://www.googleapis.com/auth/youtube.{name}" for name in ("upload", "force-ssl")]


def is_set_up() -> bool:
    return all(_app().values())


def invitation(back_to: str) -> tuple[str, dict[str, str]]:
    """Google's consent page, and what to keep until the person comes back from it."""
    if not is_set_up():
        raise InputError("Set LEAGUE_YOUTUBE_CLIENT_ID and LEAGUE_YOUTUBE_CLIENT_SECRET first.")
    state, verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(64)
    query = {
        "client_id": _app()["client_id"],
        "redirect_uri": back_to,
        "response_type": "code",
        "scope": " ".join(SCOPES),
        "state": state,
        "code_challenge": urlsafe_base64_encode(hashlib.sha256(verifier.encode()).digest()),
        "code_challenge_method": "S256",
        "access_type": "offline",
        "prompt": "consent",
    }
    kept = {"state": state, "verifier": locker.lock(verifier), "back_to": back_to}
    return google.address(google.ACCOUNTS, f"/o/oauth2/v2/auth?{urlencode(query)}"), kept


def connect(kept: dict[str, str] | None, state: str, code: str) -> YouTubeAccount:
    if not kept or not secrets.compare_digest(kept["state"].encode(), state.encode()):
        raise InputError("That sign-in was not begun here, or was already used. Press Connect again.")
    if not code:
        raise InputError("Google was not given your consent, so no channel is connected.")
    with google.client() as http:
        proof = {"code": code, "code_verifier": locker.unlock(kept["verifier"]), "redirect_uri": kept["back_to"]}
        grant = _grant(http, "authorization_code", **proof)
        if not grant.get("refresh_token") or not set(SCOPES) <= set(grant.get("scope", "").split()):
            raise InputError("Uploads need both permissions on Google's page. Press Connect, and allow both.")
        url = google.address(google.API, "/youtube/v3/channels?part=snippet&mine=true")
        match google.fields(google.call(http, "GET", url, headers=_bearer(grant))):
            case {"items": [{"snippet": {"title": str(name)}}, *_]}:
                values = {"name": printable(name), "locked_token": locker.lock(grant["refresh_token"]), "trouble": ""}
                return YouTubeAccount.objects.update_or_create(pk=1, defaults=values)[0]
    raise InputError("That Google account has no YouTube channel. Make one, and press Connect again.")


def disconnect() -> bool:
    """Returns whether Google confirmed that the token is void. It is forgotten either way."""
    token = _refresh_token()
    YouTubeAccount.objects.all().delete()
    with suppress(google.GoogleError), google.client() as http:
        google.call(http, "POST", google.address(google.OAUTH, "/revoke"), data={"token": token})
        return True
    return False


def authorisation(http: "Client") -> dict[str, str]:
    """A header that is good for about an hour, and is never stored."""
    if not is_set_up():
        raise google.SignedOutError("The worker has no LEAGUE_YOUTUBE_CLIENT_ID or LEAGUE_YOUTUBE_CLIENT_SECRET.")
    if not (token := _refresh_token()):
        raise google.SignedOutError("The channel's token cannot be read with this secret key. Connect it again.")
    return _bearer(_grant(http, "refresh_token", refresh_token=token))


def _refresh_token() -> str:
    account = YouTubeAccount.objects.first()
    return locker.unlock(account.locked_token) if account else ""


def _app() -> dict[str, str]:
    return {name: env.text(f"LEAGUE_YOUTUBE_{name.upper()}") for name in ("client_id", "client_secret")}


def _grant(http: "Client", grant_type: str, **proof: str) -> dict[str, Any]:
    form = {"grant_type": grant_type, **_app(), **proof}
    grant = google.fields(google.call(http, "POST", google.address(google.OAUTH, "/token"), data=form))
    if not grant.get("access_token"):
        raise google.InterruptionError("Google's answer held no token.")
    return grant


def _bearer(grant: dict[str, Any]) -> dict[str, str]:
    return {"Authorization": f"Bearer {grant['access_token']}"}
