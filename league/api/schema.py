"""The OpenAPI schema, from the same structs that read each request and write each answer."""

from collections.abc import Callable
from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema

from league.api.operation import Operation
from league.rooms.refusals import Refusal

REFUSALS = {
    400: "The request is malformed.",
    401: "The token is missing, unknown or revoked.",
    403: "Only the host, or a seated owner, may do this.",
    404: "There is no such thing.",
    409: "The Room's state does not allow it. For an action, `expected_version` is stale, and `version` is current.",
    413: "The request is too large.",
    422: "The action is illegal or out of turn, or the idempotency key was used for another request.",
    429: "Too many requests. `Retry-After` says how long to wait.",
}


class Structs(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = "msgspec.Struct"
    match_subclasses = True

    def get_name(self, auto_schema: Any, direction: str) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: Any, direction: str) -> Any:
        return ComponentIdentity(self.target.__name__)  # type: ignore[no-untyped-call]

    def map_serializer(self, auto_schema: Any, direction: str) -> dict[str, Any]:
        _, components = msgspec.json.schema_components([self.target], ref_template="#/components/schemas/{name}")
        own: dict[str, Any] = components.pop(self.target.__name__)
        for name, schema in components.items():
            part = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, ComponentIdentity(name))  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(part)
        return own


class Bearer(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "league.api.guards.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From /account/, or `league token create NAME`."}


def json_schema(struct: type[msgspec.Struct]) -> dict[str, Any]:
    """With the struct's own object at the top, as a tool or a query string needs it."""
    _, components = msgspec.json.schema_components([struct])
    own: dict[str, Any] = components.pop(struct.__name__)
    return own | ({"$defs": components} if components else {})


def described(operation: Operation, handler: Callable[..., Any]) -> Callable[..., Any]:
    posts = operation.method == "POST"
    query = {} if posts else json_schema(operation.asks)["properties"]
    statuses = REFUSALS if posts else (400, 401, 403, 404, 409, 429) if operation.signed else (400, 401, 404, 429)
    refusals = {status: OpenApiResponse(Refusal, REFUSALS[status]) for status in statuses}
    return extend_schema(
        operation_id=operation.name,
        summary=operation.name.replace("_", " ").capitalize(),
        description=operation.run.__doc__,
        parameters=[OpenApiParameter(name, schema) for name, schema in query.items()],
        request={"application/json": operation.asks} if posts else None,
        examples=None if operation.example is None else [OpenApiExample("Usual", operation.example, request_only=True)],
        responses={operation.status: operation.answers, **refusals},
        auth=[{"token": []}] if operation.signed else None,  # type: ignore[list-item]
    )(handler)
