"""Skeletons of names, names at rest, and reports that outlast a deletion."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # The site works out the missing skeletons whenever it starts.
    op.add_column("players", sa.Column("name_skeleton", sa.Text(), nullable=True))
    op.create_index(op.f("ix_players_name_skeleton"), "players", ["name_skeleton"])
    op.create_table(
        "resting_names",
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_resting_names")),
    )
    op.add_column("reports", sa.Column("player_name", sa.Text(), nullable=True))
    op.add_column("reports", sa.Column("expires_at", sa.Double(), nullable=True))
    op.create_index(op.f("ix_reports_player_id"), "reports", ["player_id"])
    op.execute(
        "UPDATE reports SET player_name = "
        "(SELECT name FROM players WHERE players.id = reports.player_id)"
    )
