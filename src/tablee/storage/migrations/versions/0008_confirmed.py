"""Puzzles are checked before they are shown, and a running review keeps its confirmed slips."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("puzzles", sa.Column("sound", sa.Boolean))
    op.add_column("reviews", sa.Column("slips", sa.JSON(none_as_null=True)))
