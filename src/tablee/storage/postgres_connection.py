"""A connection to PostgreSQL, and whether its server will do for a site."""

import asyncio
import secrets
import socket
import ssl
from contextlib import ExitStack, suppress
from pathlib import Path

import structlog
from sqlalchemy import URL

from tablee.core.extras import needs_extra
from tablee.core.text import excerpt
from tablee.storage.errors import unusable
from tablee.storage.postgres_url import Plan, describe_url, parameters, read_url

with needs_extra("postgres"):
    import asyncpg

COMMAND_SECONDS = 30.0
NOTICE_SECONDS = 5.0

_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
# Every value but `off` waits for the disk, and some also for standbys, so those are kept. They too
# are set, or the session would follow a server whose default is turned off while it runs.
_WAIT_FOR_THE_DISK = """
SELECT set_config('synchronous_commit', CASE given WHEN 'off' THEN 'on' ELSE given END, false)
FROM current_setting('synchronous_commit') AS given
"""

log = structlog.get_logger()


async def connect(url: URL, **settings: str) -> asyncpg.Connection:
    """Connect, then SET the URL's settings and these, which win. Its commits wait for the disk.

    A URL that can never work raises `UnusableDatabase`. Any other failure is an `OSError` or one
    of asyncpg's own, and may pass.
    """
    plan = read_url(url, settings.pop("application_name", "tablee"))
    connection = await _reach(plan)
    try:
        _tune_socket(connection, plan)
        statements = [
            f"SELECT set_config({_literal(name)}, {_literal(value)}, false)"
            for name, value in (plan.settings | settings).items()
        ]
        # A plain query, since a pooler may not keep a prepared one.
        await connection.execute(";".join([*statements, _WAIT_FOR_THE_DISK]))
    except BaseException:
        connection.terminate()
        raise
    return connection


async def check_server(url: URL, connections: int = 2) -> None:
    """Raise `UnusableDatabase` unless a site can run on this database."""
    try:
        with ExitStack() as stack:
            listener = await connect(url)
            stack.callback(listener.terminate)
            await _check_database(listener)
            speaker = await connect(url)
            stack.callback(speaker.terminate)
            keeps_sessions = await _carries_notices(listener, speaker)
            # A pooler makes up the number that it gives, and keeps clients waiting when it is full.
            pooled = speaker.get_server_pid() != await speaker.fetchval("SELECT pg_backend_pid()")
            if pooled and keeps_sessions:
                await _check_room(url, connections, stack)
    except (asyncpg.DuplicatePreparedStatementError, asyncpg.InvalidSQLStatementNameError):
        keeps_sessions = False
    except asyncpg.UndefinedObjectError as error:
        message = "The database's URL has a parameter that PostgreSQL does not know: {cause}."
        raise unusable(message, cause=excerpt(error.message, 200)) from error
    except _FAILURES as error:
        where, cause = describe_url(url), _cause(error, url)
        raise unusable("Cannot open {where}: {cause}.", where=where, cause=cause) from error
    if not keeps_sessions:
        raise unusable(
            "The database is behind a pooler in transaction or statement mode, which loses the "
            "notices that Tablée needs (LISTEN). Use its direct address, or session mode."
        )
    if parameters(url).get("channel_binding") == "require":
        log.info("the driver has no channel binding, so the database's certificate was verified")


def _cause(error: Exception, url: URL) -> str:
    # The ssl module does not say which file it missed.
    if isinstance(error, FileNotFoundError):
        for name, value in parameters(url).items():
            names_a_file = name in ("sslrootcert", "sslcrl", "sslcert", "sslkey")
            if names_a_file and value != "system" and not Path(value).exists():
                return f"there is no file {value}, which {name} names"
    return " ".join(str(error).split()).rstrip(".") or "it did not answer in time"


async def _check_database(connection: asyncpg.Connection) -> None:
    encoding, read_only = await connection.fetchrow(
        "SELECT current_setting('server_encoding'), current_setting('transaction_read_only')"
    )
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


async def _check_room(url: URL, connections: int, stack: ExitStack) -> None:
    """Two are open already."""
    try:
        for _more in range(connections - 2):
            async with asyncio.timeout(NOTICE_SECONDS):
                stack.callback((connection := await connect(url)).terminate)
                await connection.execute("SELECT 1")
    except TimeoutError:
        raise unusable(
            "The pooler has no room for this node's {count} connections. Raise its pool size to "
            "{count} for each node, or use the database's direct address.",
            count=connections,
        ) from None


async def _carries_notices(listener: asyncpg.Connection, speaker: asyncpg.Connection) -> bool:
    """No pooler says what its mode is, so we try the thing that depends on it."""
    channel, heard = f"tablee_trial_{secrets.token_hex(8)}", asyncio.Event()
    await listener.add_listener(channel, lambda *_notice: heard.set())
    # Two clients with one session between them need not wait for the notice.
    if await speaker.fetchval("SELECT $1 IN (SELECT pg_listening_channels())", channel):
        await speaker.execute(f"UNLISTEN {channel}")
        return False
    await speaker.execute(f"NOTIFY {channel}")
    with suppress(TimeoutError):
        await asyncio.wait_for(heard.wait(), NOTICE_SECONDS)
    return heard.is_set()


async def _reach(plan: Plan) -> asyncpg.Connection:
    try:
        return await asyncpg.connect(
            plan.url.render_as_string(hide_password=False),
            ssl=plan.tls,
            timeout=plan.timeout,
            command_timeout=COMMAND_SECONDS,
            server_settings=plan.at_start,
        )
    except ssl.SSLCertVerificationError as error:
        why = ", as it must be in place of channel_binding" if plan.wants_binding else ""
        raise ConnectionError(
            f"its certificate cannot be verified{why} ({error.verify_message.rstrip('.')}). "
            "Use the host's name that it bears, and give its authority as sslrootcert=FILE"
        ) from error
    except (ValueError, IndexError, OverflowError) as error:
        cause = excerpt(str(error).partition("\n")[0], 200)
        if cause.startswith("root certificate"):
            cause += "; add sslrootcert=system or sslrootcert=FILE"
        # A file that is missing may come back, and a running site must keep trying.
        raise ConnectionError(cause) from error


def _tune_socket(connection: asyncpg.Connection, plan: Plan) -> None:
    # asyncpg has no public way to its socket.
    transport = connection._transport
    if plan.wants_binding and transport.get_extra_info("ssl_object") is None:
        raise unusable("channel_binding=require needs TLS, which a Unix socket does not have.")
    link = transport.get_extra_info("socket")
    if link is not None and link.family in (socket.AF_INET, socket.AF_INET6):
        link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, plan.keepalives)
        for option, value in plan.tcp_options.items():
            link.setsockopt(socket.IPPROTO_TCP, option, value)


def _literal(text: str) -> str:
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'"
