"""The proof that a backup carries: a digest of each table, and a mark that says to expect them.

The digests are in a view and the mark is in the file's header. The first release looks at
neither, so it can still restore a backup of its own schema.
"""

import json
import sqlite3

from sqlalchemy import Connection

VIEW = "backup_proof"
MARK = int.from_bytes(b"Tblb")


def write_proof(connection: Connection, digests: dict[str, str]) -> None:
    discard_proof(connection)
    quoted = json.dumps(digests).replace("'", "''")
    connection.exec_driver_sql(f"CREATE VIEW {VIEW} AS SELECT '{quoted}' AS digests")
    connection.exec_driver_sql(f"PRAGMA application_id = {MARK}")


def read_proof(connection: Connection) -> dict[str, str] | None:
    """The digest of each table by its name, or None for a file that never had a proof."""
    if not _has_view(connection):
        if _has_mark(connection):
            raise sqlite3.DatabaseError("its proof has been removed")
        return None
    try:
        return dict(json.loads(connection.exec_driver_sql(f"SELECT * FROM {VIEW}").scalar() or ""))
    except (ValueError, TypeError):
        raise sqlite3.DatabaseError("its proof is damaged") from None


def discard_proof(connection: Connection) -> bool:
    """For a backup that is put to use as a site's database. Return whether it had a proof."""
    if had_view := _has_view(connection):
        connection.exec_driver_sql(f"DROP VIEW {VIEW}")
    if _has_mark(connection):
        connection.exec_driver_sql("PRAGMA application_id = 0")
    return had_view


def _has_view(connection: Connection) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE type = 'view' AND name = ?"
    return connection.exec_driver_sql(query, (VIEW,)).first() is not None


def _has_mark(connection: Connection) -> bool:
    return bool(connection.exec_driver_sql("PRAGMA application_id").scalar() == MARK)
