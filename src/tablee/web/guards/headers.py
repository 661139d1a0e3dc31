"""The headers that every answer carries."""

from starlette.types import Message

_POLICY = (
    "default-src 'self'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
)
_ALWAYS = (
    (b"content-security-policy", "; ".join(_POLICY).encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), geolocation=(), microphone=(), payment=()"),
)
# Over plain HTTP, browsers ignore these and complain in the console.
_OVER_HTTPS = (
    (b"strict-transport-security", b"max-age=31536000"),
    (b"cross-origin-opener-policy", b"same-origin"),
)


def add_headers(start: Message, secure: bool) -> None:
    headers = [*start.get("headers", ()), *_ALWAYS]
    if secure:
        headers += _OVER_HTTPS
    # Unless its route says otherwise, an answer may hold someone's hand or token.
    if not any(name in (b"cache-control", b"etag") for name, _value in headers):
        headers.append((b"cache-control", b"no-store"))
    start["headers"] = headers
