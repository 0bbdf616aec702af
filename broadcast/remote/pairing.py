"""The door's whole site: the remote, and the page that pairs a phone with it.

A phone gets a pass for the remote alone, never an account. Codes and passes are kept in memory, so they end with the
command that opened the door.
"""

import secrets
import time
from threading import Lock

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from broadcast.remote import views
from league.accounts import limits

CODE_S, PASS_S = 300, 12 * 3600
COOKIE = "league-remote"


class Pairings:
    def __init__(self) -> None:
        self.lock, self.code, self.code_ends = Lock(), "", 0.0
        self.passes: dict[str, float] = {}

    def offer(self) -> str:
        """A new code, which ends the one before."""
        with self.lock:
            self.code, self.code_ends = secrets.token_urlsafe(16), time.time() + CODE_S
            return self.code

    def is_offered(self, code: str) -> bool:
        return time.time() < self.code_ends and constant_time_compare(code, self.code)

    def accept(self, code: str) -> str | None:
        """The pass that the code buys, once."""
        with self.lock:
            if not self.is_offered(code):
                return None
            self.code_ends, new = 0, secrets.token_urlsafe(32)
            self.passes[new] = time.time() + PASS_S
            return new

    def admits(self, shown: str) -> bool:
        return time.time() < self.passes.get(shown, 0)


pairings = Pairings()


@never_cache
def pair(request: HttpRequest, code: str) -> HttpResponse:
    """It takes a press, because a phone's camera may fetch a link just to preview it."""
    if wait := limits.try_wait_s("code", request.META["REMOTE_ADDR"]):
        return render(request, "broadcast/remote/pair.html", {"wait": wait}, status=429)
    if request.method != "POST" and pairings.is_offered(code):
        return render(request, "broadcast/remote/pair.html", {"offered": True})
    if request.method == "POST" and (new := pairings.accept(code)):
        response = redirect("remote")
        response.set_cookie(COOKIE, new, max_age=PASS_S, httponly=True, samesite="Lax")
        return response
    return redirect("remote") if pairings.admits(request.COOKIES.get(COOKIE, "")) else unpaired(request)


def for_a_paired_phone(request: HttpRequest) -> HttpResponse:
    if pairings.admits(request.COOKIES.get(COOKIE, "")):
        return views.remote(request)
    return views.turned_away(request, unpaired(request))


def unpaired(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return render(request, "broadcast/remote/pair.html", status=404 if exception else 403)


urlpatterns = [path("", for_a_paired_phone, name="remote"), path("pair/<code>/", pair, name="pair")]
handler404 = unpaired
