"""What REST framework applies to every view under /api/: the token, the rate limit, and one shape for refusals."""

from typing import TYPE_CHECKING, Any

import msgspec
from django.contrib.auth.models import User
from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from league.api.operation import identify, throttle_s
from league.rooms.refusals import Refusal, RefusedError, ThrottledError

if TYPE_CHECKING:  # Importing the views imports this module.
    from rest_framework.views import APIView


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        owner_id = identify(request.META.get("HTTP_AUTHORIZATION", ""), request.META.get("REMOTE_ADDR", ""))
        # The account's other columns load if a view reads them.
        return (User.from_db("default", ["id"], [owner_id]), None) if owner_id else None


class RateLimit(BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        self.wait_s = throttle_s(request.user.pk, request.META.get("REMOTE_ADDR", ""))
        return not self.wait_s

    def wait(self) -> int:
        return self.wait_s


def as_json(status: int, body: str | bytes) -> HttpResponse:
    headers = {"Cache-Control": "no-store"} | ({"WWW-Authenticate": "Bearer"} if status == 401 else {})
    return HttpResponse(body, "application/json", status, headers=headers)


def refuse(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    if isinstance(error, ThrottledError):
        error = exceptions.Throttled(error.wait_s)
    if isinstance(error, RefusedError):
        return as_json(error.status, msgspec.json.encode(error.refusal))
    if isinstance(error, TooManyFieldsSent):
        error = exceptions.ParseError("The address has too many parameters.")
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    if not isinstance(error, exceptions.APIException):
        return None
    response = as_json(error.status_code, msgspec.json.encode(Refusal(error.default_code, str(error.detail))))
    if wait_s := getattr(error, "wait", None):
        response["Retry-After"] = wait_s
    return response


@csrf_exempt
def no_such_path(request: HttpRequest) -> HttpResponse:
    refusal = Refusal("not_found", "The API has no such path. /api/docs/ lists them, and none ends in a slash.")
    return as_json(404, msgspec.json.encode(refusal))
