"""Finds the database that the operator's `--data` and `--database` name."""

import re
import sys
from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from tablee.storage.database import Database
from tablee.storage.errors import unusable
from tablee.storage.sqlite import SqliteDatabase

SQLITE_FILE = "tablee.sqlite3"
SEVERAL_HOSTS = re.compile(r"(postgres[\w+]*://(?:[^@]*@)?)([^/?@]*,[^/?@]*)((?:[/?][^@]*)?)")


def database_url(data: Path, address: str | None) -> URL:
    """A `sqlite` or `postgresql` URL; with no address, a file in the data folder."""
    if not address:
        return URL.create("sqlite", database=str(data.expanduser() / SQLITE_FILE))
    try:
        url = _parse(address.strip())
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise unusable("Give the database as postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH.")


def find_database(data: Path, address: str | None) -> Database:
    """The database at this place, not yet opened."""
    url = database_url(data, address)
    if url.drivername == "sqlite":
        return SqliteDatabase(Path(str(url.database)))
    if sys.platform == "win32":
        # psycopg refuses the only one of Windows' event loops that can run the bots' processes.
        raise unusable("To use PostgreSQL on Windows, run Tablée under WSL or Docker.")
    from tablee.storage.postgres import PostgresDatabase

    return PostgresDatabase(url)


def _parse(address: str) -> URL:
    """SQLAlchemy has no place for libpq's `HOST:PORT,HOST:PORT`, so those become parameters."""
    if several := SEVERAL_HOSTS.fullmatch(address):
        start, hosts, end = several.groups()
        url = make_url(start + end)
        servers = [make_url(f"postgresql://{host}") for host in hosts.split(",")]
        place = {"host": ",".join(unquote(server.host or "") for server in servers)}
        if any(server.port for server in servers):
            place["port"] = ",".join(str(server.port or "") for server in servers)
        return url.set(query={**place, **url.query})
    return make_url(address)
