"""Splits a PostgreSQL URL into libpq's parameters and the settings of the session.

Providers put more in their URLs than libpq accepts, and poolers refuse settings that are sent
while connecting. So settings are taken out here, and applied once the connection is open.
"""

import difflib
import re
from urllib.parse import unquote

from psycopg import pq
from sqlalchemy import URL

from tablee.core.text import excerpt
from tablee.storage.errors import unusable

_DEFAULTS = {"connect_timeout": "5", "fallback_application_name": "tablee"}
_FOR_LIBPQ = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
_FOR_OTHER_CLIENTS = {"pgbouncer", "supa", "connection_limit", "pool_timeout", "uselibpqcompat"}


def describe_url(url: URL) -> str:
    """Where the URL leads, for the operator, with no password."""
    place = {
        name: value
        for name, value in url.query.items()
        if name in ("host", "port", "dbname", "user")
    }
    return unquote(url.set(query=place).render_as_string(hide_password=True))


def split_url(url: URL) -> tuple[dict[str, str], dict[str, str]]:
    """The parameters for libpq, and the settings for the session."""
    query = {name: values[-1] for name, values in url.normalized_query.items()}
    parts = url.translate_connect_args(username="user", database="dbname")
    parameters = _DEFAULTS | {name: str(value) for name, value in parts.items()}
    if url.host:
        parameters["host"] = unquote(url.host)

    settings, parameters["options"] = _split_options(query.pop("options", ""))
    for name, value in query.items():
        if name in _FOR_LIBPQ:
            parameters[name] = value
        elif name == "schema":
            settings["search_path"] = '"' + value.replace('"', '""') + '"'
        elif name not in _FOR_OTHER_CLIENTS:
            _refuse_if_misspelt(name)
            settings[name] = value

    # libpq refuses this pair, which providers write, instead of choosing the stricter mode.
    if parameters.get("sslrootcert") == "system" and parameters.get("sslmode") != "disable":
        parameters["sslmode"] = "verify-full"
    return parameters | {"client_encoding": "UTF8"}, settings


def _split_options(options: str) -> tuple[dict[str, str], str]:
    """The settings in `options`, and the rest, which some providers use to pick the server."""
    settings, rest = {}, []
    for word in re.findall(r"(?:-c\s+)?(?:\\.|\S)+", options):
        if setting := re.fullmatch(r"(?:-c\s*|--)([\w.-]+)=(.*)", word):
            settings[setting[1].replace("-", "_")] = re.sub(r"\\(.)", r"\1", setting[2])
        else:
            rest.append(word)
    return settings, " ".join(rest)


def _refuse_if_misspelt(name: str) -> None:
    """The server refuses unknown settings, but by then a mistyped `sslmode` has skipped TLS."""
    if name.lower().startswith("tcp_keepalives_") or "." in name:
        return
    close = difflib.get_close_matches(name.lower(), _FOR_LIBPQ, n=1, cutoff=0.8)
    if close or name.lower().startswith(("ssl", "tls", "gss", "oauth", "require")):
        advice = f" Did you mean {close[0]}?" if close else ""
        message = "The database's URL has an unknown parameter, “{name}”.{advice}"
        raise unusable(message, name=excerpt(name), advice=advice)
