"""What a seat's row says of stand-ins, and of leaving a rated game early."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    for flag in "stand_in", "hand_shown", "forgiven":
        column = sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("seats", column)
