"""Operations as REST framework views."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, cast

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from rest_framework.request import Request
from rest_framework.views import APIView

from league.api.guards import as_json
from league.api.operation import MOST_BYTES, Asking, Caller, Operation
from league.api.schema import described
from league.rooms.refusals import RefusedError


def routes(operations: Iterable[Operation]) -> list[URLPattern]:
    handlers: dict[str, dict[str, Any]] = defaultdict(dict)
    for operation in operations:
        handlers[operation.path][operation.method.lower()] = described(operation, _handler(operation))
    views = {at: cast(type[APIView], type("OperationView", (APIView,), methods)) for at, methods in handlers.items()}
    return [path(at, view.as_view()) for at, view in views.items()]


def read(operation: Operation, request: HttpRequest) -> Asking:
    """A body is JSON whatever its Content-Type says, since `curl -d` says otherwise."""
    if int(request.META.get("CONTENT_LENGTH") or 0) > MOST_BYTES:
        raise RefusedError(413, "too_large", f"A request may be {MOST_BYTES:,} bytes.")
    try:
        if operation.method == "GET":
            return msgspec.convert(request.GET.dict(), operation.asks, strict=False)
        return msgspec.json.decode(request.body or b"{}", type=operation.asks)
    except (ValueError, RecursionError) as error:
        raise RefusedError(400, "invalid_request", f"{error}.") from None


def _handler(operation: Operation) -> Callable[..., HttpResponse]:
    def handle(view: APIView, request: Request, **parts: Any) -> HttpResponse:
        caller = operation.admit(Caller(request.user.pk))
        return as_json(*operation.answer(caller, read(operation, request._request), parts))

    return handle
