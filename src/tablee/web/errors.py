"""Every failure becomes a refusal: JSON for programs, a page for people."""

import math
import random
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection

from tablee.core import errors
from tablee.core.languages import translate
from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.errors import StorageUnavailable
from tablee.web.identity import note_visitor
from tablee.web.messages import Error, JsonResponse, malformed
from tablee.web.shell.language import language_of
from tablee.web.shell.rendering import render

EXPECTED = (errors.TableeError, StorageUnavailable, RequestValidationError, ClientDisconnect)

_ENGINE_CODES: Mapping[type, str] = {
    errors.IllegalMove: "illegal-move",
    errors.UnknownGame: "unknown-game",
    errors.UnknownBot: "unknown-bot",
    errors.InvalidOption: "invalid-option",
    errors.InvalidPosition: "invalid-position",
    errors.InvalidRecord: "invalid-record",
}


def install(app: FastAPI) -> None:
    for kind in EXPECTED:
        app.add_exception_handler(kind, _answer_refusal)
    app.add_exception_handler(HTTPException, _answer_unrouted)
    app.add_exception_handler(Exception, _answer_fault)


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, errors.TableeError):
        return Refusal(Kind.INVALID, _ENGINE_CODES.get(type(error), "invalid"), error.text)
    if isinstance(error, StorageUnavailable):
        text = _("The server cannot reach its storage just now. It is safe to try again.")
        return Refusal(Kind.UNAVAILABLE, "storage-unavailable", text, retry_after=1)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return malformed(f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
    return malformed("it was cut short")


def error_of(connection: HTTPConnection, refusal: Refusal) -> Error:
    return Error(refusal.code, translate(refusal.text, language_of(connection)))


def refusal_response(connection: HTTPConnection, refusal: Refusal) -> Response:
    wait = None if refusal.retry_after is None else max(1, math.ceil(refusal.retry_after))
    response = _response(connection, refusal.kind, refusal.code, refusal.text, wait)
    if wait:
        response.headers["Retry-After"] = str(wait)
    if refusal.kind is Kind.UNAUTHENTICATED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def wants_page(connection: HTTPConnection) -> bool:
    is_api = connection.scope["path"].startswith("/api/")
    return "text/html" in connection.headers.get("accept", "") and not is_api


def _response(
    connection: HTTPConnection, status: int, code: str, text: Text, wait: int | None = None
) -> Response:
    if wants_page(connection) and isinstance(connection, Request):
        retries = wait is not None and connection.method == "GET"
        number = int(status)
        page = render(
            connection, "error.html", status=number, code=number, message=text, retries=retries
        )
        if wait and retries:
            # A header needs no script. Jitter keeps refused browsers from all retrying together.
            page.headers["Refresh"] = str(wait + random.randint(1, 3))
        return page
    return JsonResponse(Error(code, translate(text, language_of(connection))), int(status))


async def _answer_refusal(request: Request, error: Exception) -> Response:
    await note_visitor(request)
    return refusal_response(request, as_refusal(error))


async def _answer_unrouted(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code, text = {
        404: ("not-found", _("There is nothing at this address.")),
        405: ("method-not-allowed", _("This address does not take this method.")),
    }.get(error.status_code, ("malformed", malformed(error.detail).text))
    await note_visitor(request)
    response = _response(request, error.status_code, code, text)
    response.headers.update(error.headers or {})
    return response


async def _answer_fault(request: Request, _error: Exception) -> Response:
    return _response(request, 500, "server-error", _("Something went wrong on the server."))
