"""Erasures to finish, former names, skeletons to redo, and moderators' recovery codes."""

import re

import sqlalchemy as sa
from alembic import op

DEFAULT_IGNORABLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def upgrade() -> None:
    _queue_erasures()
    _list_former_names()
    _forget_skeletons_with_invisible_characters()
    _void_recovery_codes_of_moderators()
    op.add_column("push_subscriptions", sa.Column("site", sa.Text))
    op.create_index("ix_players_moderator", "players", ["moderator"])


def _queue_erasures() -> None:
    """The site takes the nicknames of players deleted earlier out of their games when it starts."""
    op.create_table(
        "erasures",
        sa.Column("player_id", sa.String(32), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_erasures"),
    )
    op.execute("INSERT INTO erasures SELECT id FROM players WHERE kind = 'deleted'")
    op.create_index("ix_rivalries_other_id", "rivalries", ["other_id"])
    # The moderation log kept the names of guests who were swept away.
    op.execute(
        "UPDATE moderation_log SET detail = '' WHERE player_id IS NOT NULL"
        " AND NOT EXISTS (SELECT 1 FROM players WHERE players.id = moderation_log.player_id)"
    )


def _list_former_names() -> None:
    """Earlier renames are in the moderation log. Whoever has signed in since knows of theirs."""
    former_names = op.create_table(
        "former_names",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("player_id", sa.String(32), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text),
        sa.Column("renamed_at", sa.Double, nullable=False),
        sa.Column("seen", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_former_names"),
    )
    op.create_index("ix_former_names_player_id", "former_names", ["player_id"])
    op.create_index("ix_former_names_name_key", "former_names", ["name_key"])
    renames = sa.text(
        "SELECT log.id, log.player_id, log.detail, log.at, EXISTS (SELECT 1 FROM tokens"
        " WHERE tokens.player_id = log.player_id AND tokens.created_at > log.at) AS seen"
        " FROM moderation_log AS log JOIN players ON players.id = log.player_id"
        " WHERE log.action = 'rename' AND players.kind = 'account'"
    )
    rows = [
        {
            "id": row.id,
            "player_id": row.player_id,
            "name": row.detail.partition(" → ")[0],
            "renamed_at": row.at,
            "seen": bool(row.seen),
        }
        for row in op.get_bind().execute(renames)
    ]
    op.bulk_insert(former_names, rows)


def _forget_skeletons_with_invisible_characters() -> None:
    """The site works them out again, without those characters."""
    connection = op.get_bind()
    forget = sa.text("UPDATE players SET name_skeleton = NULL WHERE id = :id")
    for row in connection.execute(sa.text("SELECT id, name FROM players")).all():
        if DEFAULT_IGNORABLE.search(row.name):
            connection.execute(forget, {"id": row.id})


def _void_recovery_codes_of_moderators() -> None:
    """An account has no password from the making of such a code until it is used."""
    op.execute(
        "UPDATE players SET recovery_hash = NULL WHERE password_hash IS NULL AND ("
        " SELECT moderator_id FROM moderation_log"
        " WHERE player_id = players.id AND action = 'reset-password'"
        " ORDER BY at DESC, moderator_id IS NULL LIMIT 1) IS NOT NULL"
    )
