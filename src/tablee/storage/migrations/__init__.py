"""Alembic revisions, named `0001_…`, `0002_…`, and applied by `serve` and `restore`."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from tablee.storage.errors import unusable

FOLDER = Path(__file__).parent


def known_revisions() -> list[str]:
    return sorted(path.name[:4] for path in FOLDER.glob("versions/[0-9]*.py"))


def current_revision(connection: Connection) -> str | None:
    """The database's revision, or None if it is new. One from a newer release is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in known_revisions():
        raise unusable(
            "This database comes from a newer release of Tablée (its schema is {found}, and "
            "this release knows up to {latest}). Upgrade Tablée to open it.",
            found=found,
            latest=known_revisions()[-1],
        )
    return found


def is_outdated(connection: Connection) -> bool:
    """Whether it holds the site of an earlier release."""
    return current_revision(connection) not in (None, known_revisions()[-1])


def site_revision(connection: Connection) -> str:
    """Like `current_revision`, but a new database is refused."""
    if (revision := current_revision(connection)) is None:
        raise unusable("No Tablée site has ever used this database.")
    return revision


def check_current(connection: Connection) -> None:
    """Refuse an outdated schema. A command that may run beside a site must not migrate."""
    if (found := site_revision(connection)) != known_revisions()[-1]:
        raise unusable(
            "This database belongs to an earlier release of Tablée (its schema is {found}, and "
            "this release needs {latest}), and nothing was changed. Use that release's command, "
            "or first upgrade the site by starting it with this release's tablee serve.",
            found=found,
            latest=known_revisions()[-1],
        )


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
