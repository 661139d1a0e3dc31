"""Push notifications: “your turn” in a correspondence game, even when the site is closed."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

import msgspec
import structlog
from sqlalchemy import Connection, Row, delete, select

from tablee.community.people import codes, players
from tablee.community.social import web_push
from tablee.community.social.web_push import Keys, Subscription
from tablee.core.languages import translate
from tablee.core.text import Text, _
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import push_subscriptions as subscriptions
from tablee.storage.schema.community import site_keys
from tablee.storage.statements import upsert
from tablee.tables.live.replays import latest_events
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
APPLE_ADVICE = "Apple refuses pushes from a site with no public name: give --public-url"


log = structlog.get_logger()


class TurnAlert(NamedTuple):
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
        self._warned = False
        self._unsent: asyncio.Queue[TurnAlert] = asyncio.Queue(MAX_UNSENT)

    async def public_key(self) -> str | None:
        if not self.available:
            return None
        return await asyncio.to_thread(web_push.public_key, await self._key())

    async def subscribe(
        self, player_id: str, token: str, device: Subscription, language: str, site: str
    ) -> None:
        """The subscription lasts as long as the session that has this token.

        `site` is the address at which this browser finds the site.
        """
        if not self.available:
            raise Refusal(Kind.CONFLICT, "no-push", _("This site does not send push messages."))
        if not web_push.KNOWN_ENDPOINT.fullmatch(device.endpoint):
            text = _("This browser's push service is not one that the site knows.")
            raise Refusal(Kind.INVALID, "unknown-push-service", text)
        await asyncio.to_thread(web_push.encrypt, device, b"A trial of the keys")
        row = {
            "endpoint": device.endpoint,
            "player_id": player_id,
            "token_hash": codes.digest(token),
            "language": language,
            "site": site,
            "created_at": self._clock.now(),
        } | msgspec.structs.asdict(device.keys)
        await self._db.write(lambda connection: self._store(connection, row))
        self._warn_about_apple(device.endpoint, web_push.contact_among(self._site_address, site))

    async def unsubscribe(self, token: str) -> None:
        gone = delete(subscriptions).where(subscriptions.c.token_hash == codes.digest(token))
        await self._db.write(lambda connection: connection.execute(gone))

    def announce_turn(self, table: Table) -> None:
        if self.available and table.awaited and (pace := table.setup.pace) and pace.days:
            self._queue(
                TurnAlert(table.awaited, table.id, table.version, table.game.title, pace.allowance)
            )

    async def send_next(self) -> None:
        """Wait for a turn to announce, and send it to each of the player's devices."""
        turn = await self._unsent.get()
        for device in await self._db.read(partial(_devices_for, turn)):
            await self._send(device, turn)

    def _queue(self, turn: TurnAlert) -> None:
        with suppress(asyncio.QueueFull):
            self._unsent.put_nowait(turn)

    def _warn_about_apple(self, endpoint: str, contact: str) -> None:
        if not self._warned and web_push.is_refused_by_apple(endpoint, contact):
            self._warned = True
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
        new = await asyncio.to_thread(web_push.new_key)

        def keep_first(connection: Connection) -> str:
            first = upsert(connection, site_keys).values(name="vapid", value=new)
            connection.execute(first.on_conflict_do_nothing())
            return str(connection.scalar(stored))

        return await self._db.write(keep_first)

    async def _send(self, device: Row[Any], turn: TurnAlert) -> None:
        to = Subscription(device.endpoint, Keys(device.p256dh, device.auth))
        contact = web_push.contact_among(self._site_address, device.site)
        self._warn_about_apple(to.endpoint, contact)
        message = {
            "title": translate(_("Your turn"), device.language),
            "body": translate(turn.game_title, device.language),
            "table": turn.table_id,
            # By this the browser knows a turn that an open tab has already announced.
            "version": turn.version,
        }
        # With a topic, a newer message for the table replaces one that is still undelivered.
        headers = {"ttl": f"{min(turn.seconds, LONGEST_TTL):.0f}", "topic": turn.table_id}
        status, reason = await asyncio.to_thread(
            web_push.post, self.transport, await self._key(), contact, to, message, headers
        )
        if (status is None or status == 429 or status >= 500) and turn.failures < len(RETRY_DELAYS):
            again = turn._replace(endpoint=to.endpoint, failures=turn.failures + 1)
            self._clock.call_later(RETRY_DELAYS[turn.failures], partial(self._queue, again))
        if status in (404, 410):
            gone = delete(subscriptions).where(subscriptions.c.endpoint == to.endpoint)
            await self._db.write(lambda connection: connection.execute(gone))
        elif status is None or status >= 300:
            service = urlsplit(to.endpoint).netloc
            log.warning("push_failed", service=service, status=status, reason=reason)


def _devices_for(turn: TurnAlert, connection: Connection) -> Sequence[Row[Any]]:
    theirs = select(subscriptions).filter_by(player_id=turn.player_id)
    if turn.endpoint is None:
        return connection.execute(theirs).all()
    # By the time of a later try, the turn may have been played.
    version, _start = latest_events(connection, [turn.table_id]).get(turn.table_id, (0, ""))
    if version != turn.version:
        return []
    return connection.execute(theirs.filter_by(endpoint=turn.endpoint)).all()
