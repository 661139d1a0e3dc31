"""The Web Push protocol: known services, VAPID signatures, encryption and delivery.

The libraries are slow to import, so each function imports its own. Call those on a thread.
"""

import re
import time
from typing import TYPE_CHECKING, Annotated
from urllib.parse import unquote, urlsplit

import msgspec

from tablee.core.text import _, excerpt
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.model.pace import DAY

if TYPE_CHECKING:
    import httpx

# The browser chooses the address that the server calls, so only these are allowed. Google's
# numbered hosts serve more than push, so there the path counts too.
KNOWN_ENDPOINT = re.compile(
    r"https://(fcm\.googleapis\.com|jmt[0-9]+\.google\.com(?=/fcm/send/[\w:%-]+$)"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla|push\.apple|notify\.windows)\.com)/[!-~]{1,1500}"
)
# An address, a name without a dot, or a name that means something on one network only.
PRIVATE_HOST = re.compile(
    r"[^.]*|[0-9.]+|.*:.*|.*\.(arpa|example|home|internal|invalid|lan|local|localhost|test)\.?"
)
Base64 = Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9_=+/-]{1,100}$")]


class Keys(msgspec.Struct):
    p256dh: Base64
    auth: Base64


class Subscription(msgspec.Struct):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: str
    keys: Keys


def new_key() -> str:
    from py_vapid import Vapid

    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


def public_key(private_key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid, b64urlencode

    public = Vapid.from_pem(private_key.encode()).public_key
    return str(b64urlencode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def encrypt(device: Subscription, message: bytes) -> bytes:
    from pywebpush import WebPusher, WebPushException

    try:
        return bytes(WebPusher(msgspec.to_builtins(device)).encode(message)["body"])
    except (WebPushException, ValueError, IndexError):
        raise Refusal(
            Kind.INVALID, "bad-keys", _("The subscription's keys are not valid.")
        ) from None


def post(
    transport: "httpx.BaseTransport | None",
    key: str,
    contact: str,
    to: Subscription,
    message: object,
    headers: dict[str, str],
) -> tuple[int | None, str]:
    """Return the status, if there was an answer, and a reason that is safe to log."""
    import httpx

    headers = headers | {"content-encoding": "aes128gcm"} | _sign(key, to.endpoint, contact)
    body = encrypt(to, msgspec.json.encode(message))
    # httpx follows no redirect, so the request cannot be led to another host.
    with httpx.Client(transport=transport) as client:
        try:
            answer = client.post(to.endpoint, content=body, headers=headers)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            return None, _without_secret(f"{type(error).__name__}: {error}", to.endpoint)
    reason = answer.headers.get("x-wns-error-description") or answer.text or answer.reason_phrase
    return answer.status_code, _without_secret(reason, to.endpoint)


def contact_among(*addresses: str | None) -> str:
    """How the site names itself to a push service: by a public name, if any address has one."""
    hosts = [_host_of(address) for address in addresses if address]
    host = next((each for each in hosts if not PRIVATE_HOST.fullmatch(each)), hosts[0])
    return f"https://[{host}]" if ":" in host else f"https://{host}"


def is_refused_by_apple(endpoint: str, contact: str) -> bool:
    """The other services accept any contact."""
    is_apple = urlsplit(endpoint).netloc.endswith(".apple.com")
    return is_apple and PRIVATE_HOST.fullmatch(_host_of(contact)) is not None


def _sign(private_key: str, endpoint: str, contact: str) -> dict[str, str]:
    from py_vapid import Vapid

    vapid = Vapid.from_pem(private_key.encode())
    vapid.conf["no-strict"] = True
    audience = f"https://{urlsplit(endpoint).hostname}"
    return dict(vapid.sign({"aud": audience, "sub": contact, "exp": int(time.time() + DAY / 2)}))


def _host_of(address: str) -> str:
    try:
        return urlsplit(address).hostname or "localhost"
    except ValueError:
        # It came from a browser's Host header, which can be anything.
        return "localhost"


def _without_secret(reason: str, endpoint: str) -> str:
    """A service may quote the endpoint, whose path names one person's browser."""
    path = endpoint.split("/", 3)[-1]
    pieces = {path, *re.findall(r"[\w-]{8,}", unquote(path))}

    def hide(word: re.Match[str]) -> str:
        is_secret = any(piece in unquote(word[0]) or piece in word[0] for piece in pieces)
        return "…" if is_secret else word[0]

    return excerpt(" ".join(re.sub(r"""[^\s"'<>]+""", hide, reason[:4000]).split()), 200)
