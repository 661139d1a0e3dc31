"""From a PostgreSQL URL, as libpq reads it, to a connection; and whether its server will do.

asyncpg knows some of libpq's parameters, and sends the rest to the server as it connects. The
server refuses those that are meant for the client, and a pooler refuses nearly all.
"""

import asyncio
import difflib
import os
import re
import secrets
import socket
import ssl
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import structlog
from sqlalchemy import URL

from tablee.core.extras import needs_extra
from tablee.core.text import Text, excerpt
from tablee.storage.errors import UnusableDatabase

with needs_extra("postgres"):
    import asyncpg

CONNECT_SECONDS = 5.0
LONGEST_CONNECT_SECONDS = 60.0
"""For `connect_timeout=0`, which to libpq is for ever."""
COMMAND_SECONDS = 30.0
NOTICE_SECONDS = 5.0

_FOR_ASYNCPG = {
    *("host", "port", "dbname", "database", "user", "password", "passfile", "service"),
    *("sslmode", "sslcert", "sslkey", "sslpassword", "sslrootcert", "sslcrl", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version"),
    *("target_session_attrs", "krbsrvname", "gsslib"),
}
# Hints to other clients, and choices that change neither what is stored nor who can read it.
_IGNORED = {
    *("pgbouncer", "supa", "connection_limit", "pool_timeout", "uselibpqcompat"),
    *("client_encoding", "sslcompression", "load_balance_hosts", "max_protocol_version"),
}
# Each has the values that ask for what asyncpg does anyway. Any other would be a broken promise.
_LIMITED = {
    "gssencmode": ("disable", "prefer"),
    "gssdelegation": ("0",),
    "min_protocol_version": ("3.0",),
    "replication": ("0", "false", "no", "off"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
    "sslkeylogfile": (),
    "sslsni": ("1",),
}
# The names of each option in `socket`, on one system or another.
_TCP_OPTIONS = {
    "keepalives_idle": ("TCP_KEEPIDLE", "TCP_KEEPALIVE"),
    "keepalives_interval": ("TCP_KEEPINTVL",),
    "keepalives_count": ("TCP_KEEPCNT",),
    "tcp_user_timeout": ("TCP_USER_TIMEOUT",),
}
_CLIENT_PARAMETERS = {
    *(*_FOR_ASYNCPG, *_IGNORED, *_LIMITED, *_TCP_OPTIONS),
    *("channel_binding", "connect_timeout", "keepalives", "options", "requiressl", "hostaddr"),
}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

log = structlog.get_logger()


@dataclass
class _Plan:
    url: URL
    """With only what asyncpg understands."""
    tls: ssl.SSLContext | None
    wants_binding: bool
    timeout: float
    keepalives: bool
    tcp_options: dict[int, int]
    at_start: dict[str, str]
    settings: dict[str, str]


async def connect(url: URL, **settings: str) -> asyncpg.Connection:
    """Connect, then SET the URL's settings and these, which win.

    A URL that can never work raises `UnusableDatabase`. Any other failure is an `OSError` or one
    of asyncpg's own, and may pass.
    """
    plan = _read(url, settings.pop("application_name", "tablee"))
    connection = await _reach(plan)
    try:
        _tune_socket(connection, plan)
        # A plain query, since a pooler may not keep a prepared one.
        if calls := [
            f"set_config({_literal(name)}, {_literal(value)}, false)"
            for name, value in (plan.settings | settings).items()
        ]:
            await connection.execute(f"SELECT {', '.join(calls)}")
    except BaseException:
        connection.terminate()
        raise
    return connection


async def check_server(url: URL) -> None:
    """Raise `UnusableDatabase` unless a site can run on this database."""
    try:
        with ExitStack() as stack:
            listener = await connect(url)
            stack.callback(listener.terminate)
            await _check_database(listener)
            speaker = await connect(url)
            stack.callback(speaker.terminate)
            keeps_sessions = await _carries_notices(listener, speaker)
    except (asyncpg.DuplicatePreparedStatementError, asyncpg.InvalidSQLStatementNameError):
        keeps_sessions = False
    except asyncpg.UndefinedObjectError as error:
        message = "The database's URL has a parameter that PostgreSQL does not know: {cause}."
        raise _refusal(message, cause=excerpt(error.message, 200)) from error
    except _FAILURES as error:
        where = url.set(query={}).render_as_string(hide_password=True)
        cause = _cause(error, url)
        raise _refusal("Cannot open {where}: {cause}.", where=where, cause=cause) from error
    if not keeps_sessions:
        raise _refusal(
            "The database is behind a pooler in transaction or statement mode, which loses the "
            "notices that Tablée needs (LISTEN). Use its direct address, or session mode."
        )
    if _parameters(url).get("channel_binding") == "require":
        log.info("the driver has no channel binding, so the database's certificate was verified")


def _cause(error: Exception, url: URL) -> str:
    # The ssl module does not say which file it missed.
    if isinstance(error, FileNotFoundError):
        for name, value in _parameters(url).items():
            names_a_file = name in ("sslrootcert", "sslcrl", "sslcert", "sslkey")
            if names_a_file and value != "system" and not Path(value).exists():
                return f"there is no file {value}, which {name} names"
    return " ".join(str(error).split()).rstrip(".") or "it did not answer in time"


async def _check_database(connection: asyncpg.Connection) -> None:
    encoding, read_only = await connection.fetchrow(
        "SELECT current_setting('server_encoding'), current_setting('transaction_read_only')"
    )
    if encoding != "UTF8":
        raise _refusal(
            "The database's encoding is {encoding}, and Tablée needs UTF8. Make another with "
            "createdb --encoding UTF8 --template template0, and move any games to it with tablee "
            "backup and tablee restore.",
            encoding=encoding,
        )
    if read_only == "on":
        raise _refusal(
            "The database is read-only, as a standby is. Give the primary's address, or list "
            "every host and add target_session_attrs=read-write."
        )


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


async def _reach(plan: _Plan) -> asyncpg.Connection:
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


def _tune_socket(connection: asyncpg.Connection, plan: _Plan) -> None:
    # asyncpg has no public way to its socket.
    transport = connection._transport
    if plan.wants_binding and transport.get_extra_info("ssl_object") is None:
        raise _refusal("channel_binding=require needs TLS, which a Unix socket does not have.")
    link = transport.get_extra_info("socket")
    if link is not None and link.family in (socket.AF_INET, socket.AF_INET6):
        link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, plan.keepalives)
        for option, value in plan.tcp_options.items():
            link.setsockopt(socket.IPPROTO_TCP, option, value)


def _parameters(url: URL) -> dict[str, str]:
    return {name: values[-1] for name, values in url.normalized_query.items()}


def _read(url: URL, default_name: str) -> _Plan:
    """Each step takes its own parameters out of `given`. What is left are the server's settings."""
    given = {name: value for name, value in _parameters(url).items() if name not in _IGNORED}
    for name, harmless in _LIMITED.items():
        if name in given and given.pop(name) not in harmless:
            message = "Tablée's PostgreSQL driver cannot do what {name} asks in the database's URL."
            raise _refusal(message, name=name)

    wants_binding = _choice(given, "channel_binding", ("disable", "prefer", "require")) == "require"
    tls = _read_tls(given, wants_binding)
    if address := given.pop("hostaddr", None):
        if given.get("sslmode", os.environ.get("PGSSLMODE")) == "verify-full":
            raise _refusal(
                "The host's name cannot be verified through hostaddr. Take hostaddr out."
            )
        url = url.set(host=address)

    seconds = _number(given, "connect_timeout")
    keepalives = _number(given, "keepalives") != 0
    tcp_options = {}
    for name, spellings in _TCP_OPTIONS.items():
        known = [getattr(socket, each) for each in spellings if hasattr(socket, each)]
        if (value := _number(given, name)) and known:
            tcp_options[known[0]] = value

    settings, routing = _split_options(given.pop("options", ""))
    fallback_name = given.pop("fallback_application_name", default_name)
    at_start = {"application_name": given.pop("application_name", fallback_name)}
    if routing:
        at_start["options"] = routing
    if schema := given.pop("schema", None):
        settings["search_path"] = '"' + schema.replace('"', '""') + '"'

    query = {name: given.pop(name) for name in _FOR_ASYNCPG & given.keys()}
    for name in given:
        _refuse_if_misspelt(name)
    return _Plan(
        url=url.set(drivername="postgresql", query=query),
        tls=tls,
        wants_binding=wants_binding,
        timeout=CONNECT_SECONDS if seconds is None else seconds or LONGEST_CONNECT_SECONDS,
        keepalives=keepalives,
        tcp_options=tcp_options,
        at_start=at_start,
        settings=settings | given,
    )


def _read_tls(given: dict[str, str], wants_binding: bool) -> ssl.SSLContext | None:
    """Settle `sslmode`, and return a context if asyncpg cannot make the right one.

    Channel binding proves that nobody stands between us and the server. asyncpg lacks it, so
    the proof must come from the certificate. And the system's authorities will vouch for anyone,
    so with them too the name must be checked.
    """
    for old_name, values in ("ssl", ("false", "true")), ("requiressl", ("0", "1")):
        if _choice(given, old_name, values) == values[1]:
            given.setdefault("sslmode", "require")
    if mode := _choice(given, "sslmode", (*_SSL_MODES, "verify_ca", "verify_full")):
        given["sslmode"] = mode.replace("_", "-")
    authority = given.get("sslrootcert", os.environ.get("PGSSLROOTCERT"))
    if mode == "disable" and not wants_binding and given.get("sslrootcert") != "system":
        return None
    if not wants_binding and authority != "system":
        return None
    if mode == "disable":
        asked = "channel_binding=require" if wants_binding else "sslrootcert=system"
        raise _refusal("{asked} needs TLS, which sslmode=disable forbids.", asked=asked)
    given["sslmode"] = "verify-full"
    own_authority = os.path.expanduser("~/.postgresql/root.crt")  # noqa: PTH111 (may have no home)
    if authority != "system" and (authority or Path(own_authority).exists()):
        return None
    return _trusting_the_system(given)


def _trusting_the_system(given: dict[str, str]) -> ssl.SSLContext:
    def value_of(name: str) -> str | None:
        return given.get(name, os.environ.get(f"PG{name.upper().replace('_', '')}"))

    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if revoked := value_of("sslcrl"):
        context.load_verify_locations(revoked)
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if certificate := value_of("sslcert"):
        context.load_cert_chain(certificate, value_of("sslkey"), given.get("sslpassword", ""))
    for end, attribute in ("min", "minimum_version"), ("max", "maximum_version"):
        name = f"ssl_{end}_protocol_version"
        if version := _choice({name: value_of(name) or ""}, name, ("TLSv1.2", "TLSv1.3")):
            setattr(context, attribute, ssl.TLSVersion[version.replace(".", "_")])
    return context


def _split_options(options: str) -> tuple[dict[str, str], str]:
    """The settings in `options`, and the rest, by which some hosts find the right server."""
    settings, rest = {}, []
    for word in re.findall(r"(?:-c\s+)?(?:\\.|\S)+", options):
        if setting := re.fullmatch(r"(?:-c\s*|--)([\w.-]+)=(.*)", word):
            settings[setting[1].replace("-", "_")] = re.sub(r"\\(.)", r"\1", setting[2])
        else:
            rest.append(word)
    return settings, " ".join(rest)


def _refuse_if_misspelt(name: str) -> None:
    """Only the server knows its settings, but a mistyped `sslmode` must not get that far."""
    close = difflib.get_close_matches(name.lower(), _CLIENT_PARAMETERS, n=1, cutoff=0.8)
    if name.lower().startswith("tcp_keepalives_") or "." in name:
        return
    if close or name.lower().startswith(("ssl", "tls", "gss", "oauth")):
        advice = f" Did you mean {close[0]}?" if close else ""
        message = "The database's URL has an unknown parameter, “{name}”.{advice}"
        raise _refusal(message, name=excerpt(name), advice=advice)


def _choice(given: dict[str, str], name: str, values: tuple[str, ...]) -> str | None:
    value = given.pop(name, None)
    if value and value not in values:
        message = "In the database's URL, {name} must be one of {values}, not “{value}”."
        shown = ", ".join(each for each in values if "_" not in each)
        raise _refusal(message, name=name, values=shown, value=excerpt(value))
    return value


def _number(given: dict[str, str], name: str) -> int | None:
    value = given.pop(name, None)
    if value is None:
        return None
    if not re.fullmatch(r"-?[0-9]{1,9}", value):
        message = "In the database's URL, {name} must be a whole number, not “{value}”."
        raise _refusal(message, name=name, value=excerpt(value))
    return max(int(value), 0)


def _literal(text: str) -> str:
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'"


def _refusal(message: str, **values: object) -> UnusableDatabase:
    return UnusableDatabase(Text(message, values))
