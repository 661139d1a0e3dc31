"""Limits on the size and the nesting of a request's body."""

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
    """Return a `receive` that gives the whole body in one message, or refuse the body."""
    limit = MAX_RECORD_BYTES if path == UPLOAD_PATH else limits.BODY_BYTES
    if declared_length.isdigit() and float(declared_length) > limit:
        raise _too_large(limit)
    # An upload is large, so it is read only when its route asks, after checking the caller's rate.
    # It may be in any encoding, so the record's own reader checks its nesting.
    body, delivered = None, False
    if path != UPLOAD_PATH:
        check_nesting(body := await _read(receive, limit))

    async def receive_body() -> Message:
        nonlocal delivered
        if delivered:
            return await receive()
        delivered = True
        whole = await _read(receive, limit) if body is None else body
        return {"type": "http.request", "body": whole}

    return receive_body


def check_nesting(json: bytes) -> None:
    if json.count(b"[") + json.count(b"{") <= limits.NESTING:
        return
    brackets = _BRACKET.findall(_JSON_STRING.sub(b"", json))
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
    if any(depth > limits.NESTING for depth in depths):
        text = _("The request is nested more than {n} levels deep.", n=limits.NESTING)
        raise Refusal(Kind.INVALID, "too-deep", text)


async def _read(receive: Receive, limit: int) -> bytes:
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
