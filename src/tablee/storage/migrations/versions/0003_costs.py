"""One heartbeat a node, in uptime; who asked for each review; and when things were last used."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _count_in_uptime()
    op.drop_table("online_nodes")
    for table in ("online", "attendance", "nodes"):
        op.execute(f"DELETE FROM {table}")
    op.add_column("reviews", sa.Column("asker", sa.String(), nullable=True))
    _note_visits()
    if op.get_bind().dialect.name == "postgresql":
        op.create_index("ix_players_name_key_c", "players", [sa.text('name_key COLLATE "C"')])


def _count_in_uptime() -> None:
    downtime = "coalesce((SELECT downtime FROM uptime), 0)"
    op.execute(f"UPDATE seeks SET since = since - {downtime}, seen_at = seen_at - {downtime}")
    op.execute(f"UPDATE reviews SET touched_at = touched_at - {downtime}")
    op.execute("UPDATE uptime SET alive_at = alive_at - downtime")
    op.execute("ALTER TABLE uptime RENAME COLUMN alive_at TO seconds")
    op.execute("ALTER TABLE uptime DROP COLUMN downtime")


def _note_visits() -> None:
    """What is already stored gets no date, and so is never removed."""
    op.add_column("players", sa.Column("visited_at", sa.Double(), nullable=True))
    op.create_index(op.f("ix_players_visited_at"), "players", ["visited_at"])
    op.add_column("tables", sa.Column("visited_at", sa.Double(), nullable=True))
    unplayed = sa.text("(status = 'aborted' OR uploaded)")
    op.create_index(
        "ix_tables_unplayed",
        "tables",
        ["visited_at"],
        sqlite_where=unplayed,
        postgresql_where=unplayed,
    )
