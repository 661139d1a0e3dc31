"""Opens a connection to PostgreSQL, and checks that a site can run on its server."""

import asyncio
import os
import secrets
import select
import ssl
from contextlib import AsyncExitStack
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo
from sqlalchemy import URL

from tablee.core.text import excerpt
from tablee.storage.errors import unusable
from tablee.storage.postgres_url import describe_url, split_url

NOTICE_SECONDS = 5.0
ANSWER_SECONDS = 30.0
"""A server that takes longer over one piece of work is treated as down."""
DRIVER_FAILURES = (OSError, psycopg.Error)

_APPLY = "SELECT set_config(name, value, false) FROM unnest(%s::text[], %s::text[]) s (name, value)"
# Every value but `off` waits for the disk, and some also for standbys, so those are kept. They too
# are set, or the session would follow a server whose default is turned off while it runs.
_WAIT_FOR_THE_DISK = """
SELECT set_config('synchronous_commit', CASE given WHEN 'off' THEN 'on' ELSE given END, false)
FROM current_setting('synchronous_commit') AS given
"""


class DriverConnection(psycopg.AsyncConnection[tuple[Any, ...]]):
    async def cancel_safe(self, *, timeout: float = 0) -> None:  # noqa: ASYNC109
        """Hang up. psycopg calls this on a timeout, and would wait 10 s for a silent server."""
        await self.close()

    def was_dropped(self) -> bool:
        """For an idle connection, whose socket is readable if the server has hung up."""
        if self.closed:
            return True
        poll = select.poll()
        poll.register(self, select.POLLIN)
        return bool(poll.poll(0))


async def connect(url: URL, **settings: str) -> DriverConnection:
    """An autocommit connection whose commits wait for the disk. `settings` override the URL's.

    A misspelt URL raises `UnusableDatabase`. Any other failure is one of `DRIVER_FAILURES`.
    """
    parameters, from_url = split_url(url)
    settings = from_url | settings
    _locate_system_authorities()
    connection = await DriverConnection.connect(make_conninfo("", **parameters), autocommit=True)
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            await connection.execute(_APPLY, (list(settings), list(settings.values())))
            await connection.execute(_WAIT_FOR_THE_DISK)
    except BaseException:
        await connection.close()
        raise
    return connection


def cause_of(error: BaseException) -> str:
    """The driver's error on one line, without SQLAlchemy's wrapping."""
    return (
        " ".join(str(getattr(error, "orig", error)).split()).rstrip(".")
        or "it did not answer in time"
    )


async def check_server(url: URL, connections: int = 2) -> None:
    """Raise `UnusableDatabase` unless a site can run on this database."""
    try:
        async with AsyncExitStack() as stack:
            listener = await stack.enter_async_context(await connect(url))
            await _check_database(listener)
            speaker = await stack.enter_async_context(await connect(url))
            await _check_notices(listener, speaker)
            # A pooler gives its clients made-up process ids.
            if (speaker.info.backend_pid,) != await _row(speaker, "SELECT pg_backend_pid()"):
                await _check_pool_size(url, connections, stack)
    except psycopg.errors.UndefinedObject as error:
        message = "The database's URL has a parameter that PostgreSQL does not know: {cause}."
        raise unusable(message, cause=excerpt(cause_of(error), 200)) from error
    except DRIVER_FAILURES as error:
        where, cause = describe_url(url), cause_of(error)
        raise unusable("Cannot open {where}: {cause}.", where=where, cause=cause) from error


def _locate_system_authorities() -> None:
    """psycopg's wheels bundle an OpenSSL that does not know where `sslrootcert=system` leads."""
    paths = ssl.get_default_verify_paths()
    for name, path in ("SSL_CERT_FILE", paths.cafile), ("SSL_CERT_DIR", paths.capath):
        if path:
            os.environ.setdefault(name, path)


async def _row(connection: DriverConnection, query: str, *values: object) -> tuple[Any, ...]:
    async with asyncio.timeout(ANSWER_SECONDS):
        (row,) = await (await connection.execute(query, values)).fetchall()
    return row


async def _check_database(connection: DriverConnection) -> None:
    query = "SELECT current_setting('server_encoding'), current_setting('transaction_read_only')"
    encoding, read_only = await _row(connection, query)
    if encoding != "UTF8":
        raise unusable(
            "The database's encoding is {encoding}, and Tablée needs UTF8. Make another with "
            "createdb --encoding UTF8 --template template0, and move any games to it with tablee "
            "backup and tablee restore.",
            encoding=encoding,
        )
    if read_only == "on":
        raise unusable(
            "The database is read-only, as a standby is. Give the primary's address, or list "
            "every host and add target_session_attrs=read-write."
        )


async def _check_notices(listener: DriverConnection, speaker: DriverConnection) -> None:
    """A pooler does not report its mode, so we send a notice and see whether it arrives."""
    channel = f"tablee_trial_{secrets.token_hex(8)}"
    await listener.execute(f"LISTEN {channel}")
    # If both clients were given the same session, there is no need to wait for the notice.
    if (await _row(speaker, "SELECT %s IN (SELECT pg_listening_channels())", channel))[0]:
        await speaker.execute(f"UNLISTEN {channel}")
    else:
        await speaker.execute(f"NOTIFY {channel}")
        if [notice async for notice in listener.notifies(timeout=NOTICE_SECONDS, stop_after=1)]:
            return
    raise unusable(
        "The database is behind a pooler in transaction or statement mode, which loses the "
        "notices that Tablée needs (LISTEN). Use its direct address, or session mode."
    )


async def _check_pool_size(url: URL, connections: int, stack: AsyncExitStack) -> None:
    """Open the rest of the node's connections. A full pooler keeps its clients waiting."""
    try:
        for _more in range(connections - 2):
            async with asyncio.timeout(NOTICE_SECONDS):
                await stack.enter_async_context(await connect(url))
    except TimeoutError:
        raise unusable(
            "The pooler has no room for this node's {count} connections. Raise its pool size to "
            "{count} for each node, or use the database's direct address.",
            count=connections,
        ) from None
