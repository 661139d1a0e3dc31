"""What a club's season needs stored: knockouts, duplicate deals, real cards and series."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    _extend_tournaments()


def _extend_tournaments() -> None:
    for column in (
        sa.Column("games", sa.Integer, nullable=False, server_default="1"),
        sa.Column("seeded_by", sa.String),
        sa.Column("duplicate", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("in_person", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("series", sa.String),
        sa.Column("description", sa.Text, nullable=False, server_default=""),
    ):
        op.add_column("tournaments", column)
    op.create_index("ix_tournaments_series", "tournaments", ["series"])
    op.add_column("entrants", sa.Column("seed", sa.Integer))
    op.add_column(
        "entrants", sa.Column("added", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("pairings", sa.Column("follows", sa.Integer))
    op.add_column("pairings", sa.Column("scores", sa.JSON))
    op.add_column("pairings", sa.Column("reports", sa.JSON))
