"""JSON in and out through msgspec, and the OpenAPI description that goes with it."""

from typing import Any, TypeVar

import msgspec
from fastapi import FastAPI, Request
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse

from tablee.core.text import _, excerpt
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.identity import SECURITY_SCHEME

T = TypeVar("T")
SCHEMA_REFERENCE = "#/components/schemas/{name}"

_described_types: list[Any] = []


class Error(msgspec.Struct):
    """Every refusal: a stable code, and a sentence in the caller's language."""

    error: str
    message: str


class JsonResponse(JSONResponse):
    def render(self, content: object) -> bytes:
        return msgspec.json.encode(content)


def decode(data: bytes | str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise malformed(error) from None


async def read_body(request: Request, shape: type[T]) -> T:
    return decode(await request.body() or b"{}", shape)


def malformed(cause: object) -> Refusal:
    text = _("The request is not valid: {cause}.", cause=excerpt(cause, 200))
    return Refusal(Kind.INVALID, "malformed", text)


def described(answer: Any, body: Any = None) -> dict[str, Any]:
    """Route keywords that tell OpenAPI about a msgspec answer and body."""
    extra: dict[str, Any] = {"responses": {"200": _content(answer)}}
    if body is not None:
        optional = issubclass(body, msgspec.Struct) and not any(
            field.required for field in msgspec.structs.fields(body)
        )
        extra["requestBody"] = {"required": not optional, **_content(body)}
    return {"response_model": None, "openapi_extra": extra}


def describe_api(app: FastAPI) -> dict[str, Any]:
    """FastAPI's description, with the msgspec shapes and this site's one kind of error."""
    if app.openapi_schema is None:
        api = get_openapi(
            title=app.title, version=app.version, description=app.description, routes=app.routes
        )
        for operations in api["paths"].values():
            for operation in operations.values():
                _complete(operation)
        schemas = api["components"].setdefault("schemas", {})
        for unused in ("HTTPValidationError", "ValidationError"):
            schemas.pop(unused, None)
        for shape in _described_types:
            schemas |= msgspec.json.schema_components([shape], ref_template=SCHEMA_REFERENCE)[1]
        app.openapi_schema = api
    return app.openapi_schema


def _complete(operation: dict[str, Any]) -> None:
    refusal = {"description": "A refusal", **_content(Error)}
    operation["responses"].pop("422", None)
    operation["responses"] = {"4XX": refusal, "503": refusal} | operation["responses"]
    # FastAPI has marked the routes that need a token. On the others, it is optional.
    operation.setdefault("security", [{SECURITY_SCHEME: []}, {}])


def _content(shape: Any) -> dict[str, Any]:
    if shape not in _described_types:
        _described_types.append(shape)
    (schema,), _parts = msgspec.json.schema_components([shape], ref_template=SCHEMA_REFERENCE)
    return {"content": {"application/json": {"schema": schema}}}
