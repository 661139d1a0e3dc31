"""What a club's season needs stored: knockouts, duplicate deals, real cards and series."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    _extend_tournaments()
    _add_shared_deals()
    _add_series()
    _add_club()
    _add_daily_deals()
    _add_sent_deals()


def _extend_tournaments() -> None:
    # SQLite can only drop a constraint by copying the table, which a batch does.
    with op.batch_alter_table("tournaments") as tournaments:
        tournaments.alter_column("pace", existing_type=sa.JSON, nullable=True)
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


def _add_daily_deals() -> None:
    op.create_table(
        "daily_deals",
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
    )
    op.create_index("ix_daily_deals_closed", "daily_deals", ["closed"])
    op.create_table(
        "daily_games",
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.String, primary_key=True),
        sa.Column("table_id", sa.String, nullable=False),
        sa.Column("score", sa.Integer),
        sa.Column("margin", sa.Integer),
    )
    op.create_index("ix_daily_games_day_margin", "daily_games", ["day", "margin"])
    op.create_index("ix_daily_games_player_id_day", "daily_games", ["player_id", "day"])


def _add_sent_deals() -> None:
    op.create_table(
        "sent_deals",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, nullable=False),
        sa.Column("table_id", sa.String, nullable=False),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.Column("new_results", sa.Integer, nullable=False, server_default="0"),
    )
    op.create_index(
        "ix_sent_deals_player_id_new_results", "sent_deals", ["player_id", "new_results"]
    )
    op.create_index(
        "ix_sent_deals_player_id_table_id", "sent_deals", ["player_id", "table_id"], unique=True
    )
    op.create_table(
        "sent_deal_games",
        sa.Column("deal_id", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, primary_key=True),
        sa.Column("table_id", sa.String, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
    )
    op.create_index("ix_sent_deal_games_player_id", "sent_deal_games", ["player_id"])


def _add_series() -> None:
    op.create_table(
        "series",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("organiser_id", sa.String, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("best", sa.Integer),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("weekly", sa.JSON),
        sa.Column("upcoming", sa.String),
        sa.Column("due", sa.Double),
        sa.Column("failure", sa.String),
        sa.Column("ever_listed", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_series")),
    )
    for column in "organiser_id", "due":
        op.create_index(f"ix_series_{column}", "series", [column])
    op.add_column("tournaments", sa.Column("planned_rounds", sa.Integer))
    # For a tournament that has started, nothing says whether the organiser chose the number.
    op.execute("UPDATE tournaments SET planned_rounds = rounds WHERE format = 'swiss'")
    op.add_column(
        "entrants", sa.Column("rescheduled", sa.Boolean, nullable=False, server_default=sa.false())
    )


def _add_club() -> None:
    op.create_table(
        "club",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        *(sa.Column(text, sa.Text, nullable=False) for text in ("name", "notice", "welcome")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_club")),
    )


def _add_shared_deals() -> None:
    op.create_table(
        "shared_deals",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("shuffles", sa.JSON, nullable=False),
        sa.Column("sealed", sa.Boolean, nullable=False),
        sa.Column("expert_scores", sa.JSON),
    )
    op.create_table("held_results", sa.Column("table_id", sa.String, primary_key=True))
    op.add_column("tables", sa.Column("shared_deal", sa.String))
    op.create_index("ix_tables_shared_deal", "tables", ["shared_deal"])
    op.add_column(
        "tournaments", sa.Column("revealed_round", sa.Integer, nullable=False, server_default="0")
    )
