"""One way to call Google, and what each of its refusals means. No message here holds a token or an address."""

from datetime import datetime, time, timedelta
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.utils import timezone

from engine.errors import InputError
from league import environment as env
from league.minds.mind import printable

if TYPE_CHECKING:
    from httpx2 import Client, Response

ACCOUNTS, OAUTH, API = "https://accounts.google.com", "https://oauth2.googleapis.com", "https://www.googleapis.com"
TIMEOUT_S = 60
QUOTAS = {"quotaExceeded", "dailyLimitExceeded", "uploadLimitExceeded"}
HURRIED = {"rateLimitExceeded", "userRateLimitExceeded", "uploadRateLimitExceeded"}
UNAUTHORISED = {"invalid_grant", "invalid_client", "unauthorized_client", "youtubeSignupRequired"}


class GoogleError(InputError):
    pass


class InterruptionError(GoogleError):
    """Worth another try. The request may or may not have taken effect."""


class QuotaError(GoogleError):
    pass


class SignedOutError(GoogleError):
    """A person must connect the channel again."""


class RefusalError(GoogleError):
    """Asking again would change nothing."""


def address(host: str, path: str) -> str:
    stand_in = env.text("LEAGUE_YOUTUBE_STAND_IN").rstrip("/")
    if stand_in and urlsplit(stand_in).hostname != "127.0.0.1":
        raise InputError("LEAGUE_YOUTUBE_STAND_IN is sent your tokens, so it must be on 127.0.0.1.")
    return (stand_in or host) + path


def client() -> "Client":
    import httpx2  # Slow to import, and most processes never upload.

    return httpx2.Client(timeout=TIMEOUT_S, trust_env=address(API, "") == API)


def call(http: "Client", method: str, url: str, *also_fine: int, **request: Any) -> "Response":
    import httpx2

    try:
        response = http.request(method, url, **request)
    except httpx2.HTTPError as error:
        raise InterruptionError(f"The connection to Google broke ({type(error).__name__}).") from None
    if response.is_success or response.status_code in also_fine:
        return response
    raise refusal(response)


def fields(response: "Response") -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        body = None
    return body if isinstance(body, dict) else {}


def refusal(response: "Response") -> GoogleError:
    match fields(response).get("error"):
        case {"errors": [{"reason": str(reason)}, *_]} | str(reason):
            reason = printable(reason)[:60]
        case _:
            reason = f"status {response.status_code}"
    if reason in QUOTAS:
        return QuotaError(f"YouTube's quota for the day is spent ({reason}).")
    if reason in UNAUTHORISED:
        return SignedOutError(f"Google no longer accepts this sign-in ({reason}). Connect the channel again.")
    if reason in HURRIED or response.status_code in (401, 408, 429) or response.is_server_error:
        return InterruptionError(f"Google could not take it just now ({reason}).")
    return RefusalError(f"YouTube refused it ({reason}).")


def quota_returns() -> datetime:
    """Midnight Pacific, and a little over in case the clocks differ."""
    pacific = ZoneInfo("America/Los_Angeles")
    return datetime.combine(timezone.localdate(timezone=pacific) + timedelta(days=1), time(0, 5), pacific)
