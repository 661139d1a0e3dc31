"""The checksums that a backup carries: a digest of each table, kept in a view.

SQLite's `application_id` marks a file that has them, so that their removal is noticed.
"""

import json
import sqlite3

from sqlalchemy import Connection

VIEW = "backup_proof"
APPLICATION_ID = int.from_bytes(b"Tblb")


def write_digests(connection: Connection, digests: dict[str, str]) -> None:
    discard_digests(connection)
    quoted = json.dumps(digests).replace("'", "''")
    connection.exec_driver_sql(f"CREATE VIEW {VIEW} AS SELECT '{quoted}' AS digests")
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")


def read_digests(connection: Connection) -> dict[str, str] | None:
    """The digest of each table by its name, or None for a file that never had any."""
    if not _has_view(connection):
        if _has_application_id(connection):
            raise sqlite3.DatabaseError("its checksums have been removed")
        return None
    try:
        return dict(json.loads(connection.exec_driver_sql(f"SELECT * FROM {VIEW}").scalar() or ""))
    except (ValueError, TypeError):
        raise sqlite3.DatabaseError("its checksums are damaged") from None


def discard_digests(connection: Connection) -> bool:
    """For a backup that becomes a site's database. Return whether it had digests."""
    if had_view := _has_view(connection):
        connection.exec_driver_sql(f"DROP VIEW {VIEW}")
    if _has_application_id(connection):
        connection.exec_driver_sql("PRAGMA application_id = 0")
    return had_view


def _has_view(connection: Connection) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE type = 'view' AND name = ?"
    return connection.exec_driver_sql(query, (VIEW,)).first() is not None


def _has_application_id(connection: Connection) -> bool:
    return bool(connection.exec_driver_sql("PRAGMA application_id").scalar() == APPLICATION_ID)
