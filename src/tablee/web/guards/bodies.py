"""A request's body, read whole and within bounds before any route sees it."""

import re
from itertools import accumulate

from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive

from tablee.core.records import MAX_RECORD_BYTES
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.guards import limits

UPLOAD_PATH = "/api/records"

_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(rb"[][{}]")


async def bounded_body(path: str, declared_length: bytes, receive: Receive) -> Receive:
    """Read the body, or refuse it. Return a `receive` that gives it again."""
    if path == UPLOAD_PATH:
        # A record may be in any encoding, so its own reader minds its nesting.
        body = await _read(receive, declared_length, MAX_RECORD_BYTES)
    else:
        body = await _read(receive, declared_length, limits.BODY_BYTES)
        check_nesting(body)
    pending: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return pending.pop() if pending else await receive()

    return receive_again


def check_nesting(json: bytes) -> None:
    if json.count(b"[") + json.count(b"{") <= limits.NESTING:
        return
    brackets = _BRACKET.findall(_JSON_STRING.sub(b"", json))
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
    if any(depth > limits.NESTING for depth in depths):
        text = _("The request is nested more than {n} levels deep.", n=limits.NESTING)
        raise Refusal(Kind.INVALID, "too-deep", text)


async def _read(receive: Receive, declared_length: bytes, limit: int) -> bytes:
    if declared_length.isdigit() and float(declared_length) > limit:
        raise _too_large(limit)
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            raise _too_large(limit)
        if not message.get("more_body"):
            return bytes(body)
    raise ClientDisconnect


def _too_large(limit: int) -> Refusal:
    text = _("The request is larger than {size} kB.", size=limit // 1000)
    return Refusal(Kind.TOO_LARGE, "too-large", text)
