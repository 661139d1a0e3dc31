"""The headers that every answer carries."""

import base64
import hashlib
from functools import cache

from starlette.types import Message, Scope

from tablee.community.social.visibility.crawlers import is_indexable
from tablee.web.shell.assets.files import site_files

# Over plain HTTP, browsers ignore these and complain in the console.
_OVER_HTTPS = (
    (b"strict-transport-security", b"max-age=31536000"),
    (b"cross-origin-opener-policy", b"same-origin"),
)


def add_headers(start: Message, scope: Scope) -> None:
    headers = [*start.get("headers", ()), *_always()]
    if scope["scheme"] == "https":
        headers += _OVER_HTTPS
    if not is_indexable(scope["path"]):
        headers.append((b"x-robots-tag", b"noindex"))
    # Unless its route says otherwise, an answer may hold someone's hand or token.
    if not any(name in (b"cache-control", b"etag") for name, _value in headers):
        headers.append((b"cache-control", b"no-store"))
    start["headers"] = headers


@cache
def _always() -> tuple[tuple[bytes, bytes], ...]:
    # An import map has to be inline. It is the only inline script, and is allowed by its digest.
    import_map = base64.b64encode(hashlib.sha256(site_files().import_map.encode()).digest())
    policy = (
        b"default-src 'self'",
        b"script-src 'self' 'sha256-%b'" % import_map,
        b"img-src 'self' data:",
        b"object-src 'none'",
        b"base-uri 'none'",
        b"form-action 'self'",
        b"frame-ancestors 'none'",
    )
    return (
        (b"content-security-policy", b"; ".join(policy)),
        (b"x-content-type-options", b"nosniff"),
        (b"x-frame-options", b"DENY"),
        (b"referrer-policy", b"same-origin"),
        (b"cross-origin-resource-policy", b"same-origin"),
        (b"permissions-policy", b"camera=(), geolocation=(), microphone=(), payment=()"),
    )
