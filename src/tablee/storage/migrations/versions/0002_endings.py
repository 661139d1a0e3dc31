"""Why a seat was left, and a limit on the turns of rated games that have no clock."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

SEVEN_DAYS = 604_800


def upgrade() -> None:
    op.add_column("seats", sa.Column("cause", sa.String(), nullable=True))
    _limit_rated_turns()


def _limit_rated_turns() -> None:
    op.add_column("uptime", sa.Column("turn_limit_since", sa.Double(), nullable=True))
    # Uptime stands still while the site is down, so it is now what it was at the last beat.
    op.execute("UPDATE uptime SET turn_limit_since = alive_at - downtime")
    op.execute(
        f"UPDATE tables SET due = (SELECT turn_limit_since + {SEVEN_DAYS} FROM uptime) "
        "WHERE status = 'playing' AND rated AND pace IS NULL"
    )
