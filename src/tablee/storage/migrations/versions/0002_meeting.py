"""A player may search from several tabs, and in several pools."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _rebuild_seeks()


def _rebuild_seeks() -> None:
    rows = op.get_bind().execute(sa.text("SELECT * FROM seeks")).mappings().all()
    op.drop_table("seeks")
    seeks = op.create_table(
        "seeks",
        sa.Column("player_id", sa.String(length=32), nullable=False),
        sa.Column("search", sa.String(length=64), nullable=False),
        sa.Column("pool", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("since", sa.Double(), nullable=False),
        sa.Column("seen_at", sa.Double(), nullable=False),
        sa.Column("state", sa.String(length=8), nullable=False),
        sa.Column("table_id", sa.String(length=32), nullable=True),
        sa.PrimaryKeyConstraint("player_id", "search", "pool", name=op.f("pk_seeks")),
    )
    op.create_index("ix_seeks_pool", "seeks", ["pool", "seen_at"], unique=False)
    op.create_index(op.f("ix_seeks_seen_at"), "seeks", ["seen_at"], unique=False)
    # A game that was found just before the upgrade must still reach its players.
    kept = [
        {
            **row,
            "search": "?",
            "game": json.loads(row["pool"])["game"],
            "state": "found" if row["table_id"] else "seeking",
        }
        for row in rows
    ]
    op.bulk_insert(seeks, kept)
