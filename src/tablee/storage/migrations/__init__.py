"""Alembic revisions, named `0001_…`, `0002_…`, and applied whenever a database is opened."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from tablee.core.text import Text
from tablee.storage.errors import UnusableDatabase

FOLDER = Path(__file__).parent


def known_revisions() -> list[str]:
    return sorted(path.name[:4] for path in FOLDER.glob("versions/[0-9]*.py"))


def current_revision(connection: Connection) -> str | None:
    """The database's revision, or None if it is new. One from a newer release is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in known_revisions():
        raise UnusableDatabase(
            Text(
                "This database comes from a newer release of Tablée (its schema is {found}, and "
                "this release knows up to {latest}). Upgrade Tablée to open it.",
                {"found": found, "latest": known_revisions()[-1]},
            )
        )
    return found


def migrate(connection: Connection, revision: str | None = None) -> None:
    """Bring the schema up to a revision, by default the latest."""
    revision = revision or known_revisions()[-1]
    if current_revision(connection) == revision:
        return
    # Alembic is slow to import, and most starts have no use for it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, revision)
