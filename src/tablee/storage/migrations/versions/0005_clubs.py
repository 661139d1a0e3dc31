"""Tournaments, friends, privacy settings, moderators and invitation codes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for flag in "moderator", "unlisted", "hides_presence", "friends_only":
        column = sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("players", column)
    _add_tournaments()
    short = sa.String(32)
    _create("follows", {"player_id": short, "other_id": short})
    _create(
        "invitations",
        {"id": short},
        {"hash": sa.String(64), "note": sa.Text, "uses_left": sa.Integer, "expires_at": sa.Double},
        unique="hash",
    )
    _create(
        "moderation_log",
        {"id": short},
        {"at": sa.Double, "action": short, "detail": sa.Text},
        {"moderator_id": short, "player_id": short},
    )
    for table, *columns in (
        ("tournaments", "organiser_id"),
        ("tournaments", "due"),
        ("tournaments", "status", "public", "ended_at"),
        ("entrants", "player_id", "joined_at"),
        ("pairings", "table_id"),
        ("follows", "other_id"),
        ("moderation_log", "at"),
        ("moderation_log", "player_id"),
    ):
        op.create_index(op.f("_".join(["ix", table, *columns])), table, columns)


def _add_tournaments() -> None:
    text, whole, real = sa.String, sa.Integer, sa.Double
    _create(
        "tournaments",
        {"id": text},
        dict.fromkeys(("organiser_id", "game", "format", "status"), text)
        | dict.fromkeys(("players", "pause", "round", "version"), whole)
        | dict.fromkeys(("rated", "public", "paused"), sa.Boolean)
        | {"name": sa.Text, "pace": sa.JSON, "created_at": real},
        dict.fromkeys(("starts_at", "ended_at", "next_round_at", "roll_call_at", "due"), real)
        | {"preset": text, "cancelled": text, "rounds": whole},
    )
    _create(
        "entrants",
        {"tournament_id": text, "player_id": text},
        {"state": text, "lot": whole, "joined_at": real},
        {"place": whole},
    )
    _create(
        "pairings",
        {"tournament_id": text, "round": whole, "number": whole},
        {"players": sa.JSON, "state": text},
        {"table_id": text, "points": sa.JSON, "points_before": sa.JSON},
    )


def _create(
    name: str,
    key: dict[str, Any],
    required: dict[str, Any] | None = None,
    optional: dict[str, Any] | None = None,
    unique: str | None = None,
) -> None:
    optional = optional or {}
    columns = [
        sa.Column(column, kind, nullable=column in optional, autoincrement=False)
        for column, kind in (key | (required or {}) | optional).items()
    ]
    constraints: list[sa.Constraint] = [sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{name}"))]
    if unique:
        constraints.append(sa.UniqueConstraint(unique, name=op.f(f"uq_{name}_{unique}")))
    op.create_table(name, *columns, *constraints)
