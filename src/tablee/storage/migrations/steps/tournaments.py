"""Tournaments pause when a round is missed, and break ties by FIDE's rules."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("stalled_in", sa.Integer))
    op.add_column(
        "tournaments", sa.Column("scoring_version", sa.Integer, nullable=False, server_default="1")
    )
    op.add_column("pairings", sa.Column("forfeited_by", sa.JSON))
    # Those that have ended keep the standings that they ended with.
    op.execute("UPDATE tournaments SET scoring_version = 2 WHERE status IN ('waiting', 'playing')")
