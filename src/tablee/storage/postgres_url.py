"""A PostgreSQL URL, read as libpq reads it.

asyncpg knows some of libpq's parameters, and sends the rest to the server as it connects. The
server refuses those that are meant for the client, and a pooler refuses nearly all.
"""

import difflib
import os
import re
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL

from tablee.core.text import excerpt
from tablee.storage.errors import unusable

CONNECT_SECONDS = 5.0
LONGEST_CONNECT_SECONDS = 60.0
"""For `connect_timeout=0`, which to libpq is for ever."""

# Parameters that override a part of the URL, each with SQLAlchemy's name for that part.
_URL_PARTS = {
    "host": "host",
    "port": "port",
    "dbname": "database",
    "user": "username",
    "password": "password",
}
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


@dataclass
class Plan:
    url: URL
    """With only what asyncpg understands."""
    tls: ssl.SSLContext | None
    wants_binding: bool
    timeout: float
    keepalives: bool
    tcp_options: dict[int, int]
    at_start: dict[str, str]
    settings: dict[str, str]


def parameters(url: URL) -> dict[str, str]:
    return {name: values[-1] for name, values in url.normalized_query.items()}


def describe_url(url: URL) -> str:
    """Where it leads, for the operator, with no password."""
    place = {name: value for name, value in parameters(url).items() if name in _URL_PARTS}
    place.pop("password", None)
    return unquote(url.set(query=place).render_as_string(hide_password=True))


def read_url(url: URL, default_name: str) -> Plan:
    """Each step takes its own parameters out of `given`. What is left are the server's settings."""
    given = {name: value for name, value in parameters(url).items() if name not in _IGNORED}
    for name, harmless in _LIMITED.items():
        if name in given and given.pop(name) not in harmless:
            message = "Tablée's PostgreSQL driver cannot do what {name} asks in the database's URL."
            raise unusable(message, name=name)

    wants_binding = _choice(given, "channel_binding", ("disable", "prefer", "require")) == "require"
    tls = _read_tls(given, wants_binding)
    if address := given.pop("hostaddr", None):
        if given.get("sslmode", os.environ.get("PGSSLMODE")) == "verify-full":
            raise unusable(
                "The host's name cannot be verified through hostaddr. Take hostaddr out."
            )
        given["host"] = address
    # To asyncpg the URL's own parts beat the parameters, so it is given only parameters.
    if hosts := given.get("host") or unquote(url.host or ""):
        given["host"] = ",".join(map(_bracketed, hosts.split(",")))
    for name, part in _URL_PARTS.items():
        if value := getattr(url, part):
            given.setdefault(name, str(value))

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
    return Plan(
        url=URL.create("postgresql", query=query),
        tls=tls,
        wants_binding=wants_binding,
        timeout=CONNECT_SECONDS if seconds is None else seconds or LONGEST_CONNECT_SECONDS,
        keepalives=keepalives,
        tcp_options=tcp_options,
        at_start=at_start,
        settings=settings | given,
    )


def _bracketed(host: str) -> str:
    """asyncpg knows an IPv6 address by its brackets, which libpq's `host` does not have."""
    return f"[{host}]" if host.count(":") > 1 and host[0] not in "[/" else host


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
        raise unusable("{asked} needs TLS, which sslmode=disable forbids.", asked=asked)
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
        raise unusable(message, name=excerpt(name), advice=advice)


def _choice(given: dict[str, str], name: str, values: tuple[str, ...]) -> str | None:
    value = given.pop(name, None)
    if value and value not in values:
        message = "In the database's URL, {name} must be one of {values}, not “{value}”."
        shown = ", ".join(each for each in values if "_" not in each)
        raise unusable(message, name=name, values=shown, value=excerpt(value))
    return value


def _number(given: dict[str, str], name: str) -> int | None:
    value = given.pop(name, None)
    if value is None:
        return None
    if not re.fullmatch(r"-?[0-9]{1,9}", value):
        message = "In the database's URL, {name} must be a whole number, not “{value}”."
        raise unusable(message, name=name, value=excerpt(value))
    return max(int(value), 0)
