"""Why a seat was left, a limit on rated turns, look-alike names, lasting reports, and searches."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

SEVEN_DAYS = 604_800


def upgrade() -> None:
    op.add_column("seats", sa.Column("cause", sa.String(), nullable=True))
    _limit_rated_turns()
    _guard_names()
    _keep_reports()
    _rebuild_seeks()


def _limit_rated_turns() -> None:
    op.add_column("uptime", sa.Column("turn_limit_since", sa.Double(), nullable=True))
    # Uptime stands still while the site is down, so it is now what it was at the last beat.
    op.execute("UPDATE uptime SET turn_limit_since = alive_at - downtime")
    # An earlier time stays: the bot of someone who has left may be due to move.
    limit = f"(SELECT turn_limit_since + {SEVEN_DAYS} FROM uptime)"
    op.execute(
        f"UPDATE tables SET due = CASE WHEN due < {limit} THEN due ELSE {limit} END "
        "WHERE status = 'playing' AND rated AND pace IS NULL"
    )


def _guard_names() -> None:
    # The site works out the missing skeletons whenever it starts.
    op.add_column("players", sa.Column("name_skeleton", sa.Text(), nullable=True))
    op.create_index(op.f("ix_players_name_skeleton"), "players", ["name_skeleton"])
    op.create_table(
        "resting_names",
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_resting_names")),
    )


def _keep_reports() -> None:
    op.add_column("reports", sa.Column("player_name", sa.Text(), nullable=True))
    op.add_column("reports", sa.Column("expires_at", sa.Double(), nullable=True))
    op.create_index(op.f("ix_reports_player_id"), "reports", ["player_id"])
    op.execute(
        "UPDATE reports SET player_name = "
        "(SELECT name FROM players WHERE players.id = reports.player_id)"
    )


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
