"""Web Push: “your turn” in a correspondence game, even when the site is closed."""

import asyncio
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple
from urllib.parse import unquote, urlsplit

import msgspec
import structlog
from sqlalchemy import Connection, Row, delete, select

from tablee.community.people import codes, players
from tablee.core.languages import translate
from tablee.core.text import Text, _, excerpt
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import push_subscriptions as subscriptions
from tablee.storage.schema.community import site_keys
from tablee.storage.statements import upsert
from tablee.tables.live.replays import latest_versions
from tablee.tables.model.pace import DAY
from tablee.tables.model.table import Table

if TYPE_CHECKING:
    import httpx

MAX_DEVICES = 10
MAX_UNSENT = 1000
LONGEST_TTL = 28 * DAY
"""Google's service refuses a message that asks to be kept for longer."""
RETRY_DELAYS = (60.0, 600.0, 3600.0)
"""In seconds, for a service that is busy or out of reach."""
# A browser names the address that the server will call, so it must be one of these. Google's
# numbered hosts serve more than push, so there the path counts too.
KNOWN_ENDPOINT = re.compile(
    r"https://(fcm\.googleapis\.com|jmt[0-9]+\.google\.com(?=/fcm/send/[\w:%-]+$)"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla|push\.apple|notify\.windows)\.com)/[!-~]{1,1500}"
)
# An address, a name without a dot, or a name that means something on one network only.
PRIVATE_HOST = re.compile(
    r"[^.]*|[0-9.]+|.*:.*|.*\.(arpa|example|home|internal|invalid|lan|local|localhost|test)\.?"
)
APPLE_ADVICE = "Apple refuses pushes from a site with no public name: give --public-url"

Base64 = Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9_=+/-]{1,100}$")]

log = structlog.get_logger()


class Keys(msgspec.Struct):
    p256dh: Base64
    auth: Base64


class Subscription(msgspec.Struct):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: str
    keys: Keys


class Turn(NamedTuple):
    """A turn to announce: to all of the player's devices or, on a later try, to one `endpoint`."""

    player_id: str
    table_id: str
    version: int
    game_title: Text
    seconds: float
    endpoint: str | None = None
    failures: int = 0


class Push:
    def __init__(self, db: Database, site_address: str, clock: Clock) -> None:
        self.available = find_spec("pywebpush") is not None
        self.transport: httpx.BaseTransport | None = None
        self._db = db
        self._clock = clock
        self._site_address = site_address
        self._advice_due = True
        self._unsent: asyncio.Queue[Turn] = asyncio.Queue(MAX_UNSENT)

    async def public_key(self) -> str | None:
        return await asyncio.to_thread(_public_key, await self._key()) if self.available else None

    async def subscribe(
        self, player_id: str, token: str, device: Subscription, language: str, site: str
    ) -> None:
        """The subscription lasts as long as the session that has this token.

        `site` is the address at which this browser finds the site.
        """
        if not self.available:
            raise Refusal(Kind.CONFLICT, "no-push", _("This site does not send push messages."))
        if not KNOWN_ENDPOINT.fullmatch(device.endpoint):
            text = _("This browser's push service is not one that the site knows.")
            raise Refusal(Kind.INVALID, "unknown-push-service", text)
        await asyncio.to_thread(_encrypt, device, b"A trial of the keys")
        row = {
            "endpoint": device.endpoint,
            "player_id": player_id,
            "token_hash": codes.digest(token),
            "language": language,
            "site": site,
            "created_at": self._clock.now(),
        } | msgspec.structs.asdict(device.keys)
        await self._db.write(lambda connection: self._store(connection, row))
        self._advise(device.endpoint, self._contact(site))

    async def unsubscribe(self, token: str) -> None:
        gone = delete(subscriptions).where(subscriptions.c.token_hash == codes.digest(token))
        await self._db.write(lambda connection: connection.execute(gone))

    def announce_turn(self, table: Table) -> None:
        if self.available and table.awaited and (pace := table.setup.pace):
            self._queue(
                Turn(table.awaited, table.id, table.version, table.game.title, pace.allowance)
            )

    async def send_next(self) -> None:
        """Wait for a turn to announce, and send it to each of the player's devices."""
        turn = await self._unsent.get()
        for device in await self._db.read(partial(_devices_for, turn)):
            await self._send(device, turn)

    def _queue(self, turn: Turn) -> None:
        with suppress(asyncio.QueueFull):
            self._unsent.put_nowait(turn)

    def _contact(self, site: str | None) -> str:
        """How the site names itself to a push service: by a public name, if it knows of one."""
        hosts = [_host_of(address) for address in (self._site_address, site) if address]
        host = next((each for each in hosts if not PRIVATE_HOST.fullmatch(each)), hosts[0])
        return f"https://[{host}]" if ":" in host else f"https://{host}"

    def _advise(self, endpoint: str, contact: str) -> None:
        """Warn once, when it first matters: the other services take any contact."""
        is_apple = urlsplit(endpoint).netloc.endswith(".apple.com")
        if self._advice_due and is_apple and PRIVATE_HOST.fullmatch(_host_of(contact)):
            self._advice_due = False
            log.warning(APPLE_ADVICE, contact=contact)

    def _store(self, connection: Connection, row: dict[str, Any]) -> None:
        players.lock(self._db, connection, row["player_id"])
        # A browser that another player used before keeps its endpoint.
        new = upsert(connection, subscriptions).values(row)
        connection.execute(new.on_conflict_do_update(index_elements=["endpoint"], set_=row))
        endpoint = subscriptions.c.endpoint
        others = (subscriptions.c.player_id == row["player_id"]) & (endpoint != row["endpoint"])
        newest_first = select(endpoint).where(others).order_by(subscriptions.c.created_at.desc())
        surplus = endpoint.in_(newest_first.offset(MAX_DEVICES - 1))
        connection.execute(delete(subscriptions).where(others, surplus))

    async def _key(self) -> str:
        """The site's private key, made on first use and shared by its nodes."""
        stored = select(site_keys.c.value).where(site_keys.c.name == "vapid")
        if key := await self._db.read(lambda connection: connection.scalar(stored)):
            return str(key)
        new = await asyncio.to_thread(_new_key)

        def keep_first(connection: Connection) -> str:
            first = upsert(connection, site_keys).values(name="vapid", value=new)
            connection.execute(first.on_conflict_do_nothing())
            return str(connection.scalar(stored))

        return await self._db.write(keep_first)

    async def _send(self, device: Row[Any], turn: Turn) -> None:
        to = Subscription(device.endpoint, Keys(device.p256dh, device.auth))
        contact = self._contact(device.site)
        self._advise(to.endpoint, contact)
        post = partial(self._post, await self._key(), contact, to, turn, device.language)
        status, reason = await asyncio.to_thread(post)
        if (status is None or status == 429 or status >= 500) and turn.failures < len(RETRY_DELAYS):
            again = turn._replace(endpoint=to.endpoint, failures=turn.failures + 1)
            self._clock.call_later(RETRY_DELAYS[turn.failures], partial(self._queue, again))
        if status in (404, 410):
            gone = delete(subscriptions).where(subscriptions.c.endpoint == to.endpoint)
            await self._db.write(lambda connection: connection.execute(gone))
        elif status is None or status >= 300:
            service, reason = urlsplit(to.endpoint).netloc, _without_secret(reason, to.endpoint)
            log.warning("push_failed", service=service, status=status, reason=reason)

    def _post(
        self, key: str, contact: str, to: Subscription, turn: Turn, language: str
    ) -> tuple[int | None, str]:
        """The status, if there was an answer, and the reason that came with it."""
        import httpx

        message = {
            "title": translate(_("Your turn"), language),
            "body": translate(turn.game_title, language),
            "table": turn.table_id,
            # By this the browser knows a turn that an open tab has already announced.
            "version": turn.version,
        }
        ttl = min(turn.seconds, LONGEST_TTL)
        # With a topic, a newer message for the table replaces one that is still undelivered.
        headers = {"content-encoding": "aes128gcm", "ttl": f"{ttl:.0f}", "topic": turn.table_id}
        headers |= _sign(key, to.endpoint, contact)
        body = _encrypt(to, msgspec.json.encode(message))
        # httpx follows no redirect, so the request cannot be led to another host.
        with httpx.Client(transport=self.transport) as client:
            try:
                answer = client.post(to.endpoint, content=body, headers=headers)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                return None, f"{type(error).__name__}: {error}"
        reason = answer.headers.get("x-wns-error-description") or answer.text
        return answer.status_code, reason or answer.reason_phrase


def _devices_for(turn: Turn, connection: Connection) -> Sequence[Row[Any]]:
    theirs = select(subscriptions).filter_by(player_id=turn.player_id)
    if turn.endpoint is None:
        return connection.execute(theirs).all()
    # By the time of a later try, the turn may have been played.
    if latest_versions(connection, [turn.table_id]).get(turn.table_id) != turn.version:
        return []
    return connection.execute(theirs.filter_by(endpoint=turn.endpoint)).all()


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
        return (
            "…"
            if any(piece in unquote(word[0]) or piece in word[0] for piece in pieces)
            else word[0]
        )

    return excerpt(" ".join(re.sub(r"""[^\s"'<>]+""", hide, reason[:4000]).split()), 200)


# The libraries are slow to import, so these functions do it when first run, on a thread.


def _new_key() -> str:
    from py_vapid import Vapid

    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


def _public_key(private_key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid, b64urlencode

    public = Vapid.from_pem(private_key.encode()).public_key
    return str(b64urlencode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def _sign(private_key: str, endpoint: str, contact: str) -> dict[str, str]:
    from py_vapid import Vapid

    vapid = Vapid.from_pem(private_key.encode())
    vapid.conf["no-strict"] = True
    audience = f"https://{urlsplit(endpoint).hostname}"
    return dict(vapid.sign({"aud": audience, "sub": contact, "exp": int(time.time() + DAY / 2)}))


def _encrypt(device: Subscription, message: bytes) -> bytes:
    from pywebpush import WebPusher, WebPushException

    try:
        return bytes(WebPusher(msgspec.to_builtins(device)).encode(message)["body"])
    except (WebPushException, ValueError, IndexError):
        raise Refusal(
            Kind.INVALID, "bad-keys", _("The subscription's keys are not valid.")
        ) from None
