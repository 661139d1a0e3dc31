"""What right results and privacy under the default settings need stored."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, permutations
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

DEFAULT_IGNORABLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
OUTCOMES = ("wins", "draws", "losses")
SEATS_OF_SHOWN_GAMES = """
SELECT tables.id, game, tables.ended_at, player_id, departure, cause, score, won
FROM tables JOIN seats ON seats.table_id = tables.id
WHERE status = 'over' AND NOT practice AND (public OR rated) AND player_id IS NOT NULL
  AND tables.id NOT IN (
    SELECT table_id FROM pairings WHERE state = 'forfeit' AND table_id IS NOT NULL
  )
ORDER BY tables.id
"""
SHARED_WINS = "SELECT table_id FROM seats WHERE won GROUP BY table_id HAVING count(*) > 1"

Seat = sa.Row[*tuple[Any, ...]]
Counts = dict[tuple[str, str], Counter[str]]


def upgrade() -> None:
    _mark_seats()
    _extend_tournaments()
    _count_shown_games_apart()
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


def _mark_seats() -> None:
    """What a seat's row says of stand-ins, and of leaving a rated game early."""
    for flag in "stand_in", "hand_shown", "forgiven":
        column = sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("seats", column)


def _extend_tournaments() -> None:
    """Tournaments pause when a round is missed, and break ties by FIDE's rules."""
    op.add_column("tournaments", sa.Column("stalled_in", sa.Integer))
    op.add_column("tournaments", sa.Column("stalled_at", sa.Double))
    op.add_column(
        "tournaments", sa.Column("scoring_version", sa.Integer, nullable=False, server_default="1")
    )
    op.add_column("pairings", sa.Column("forfeited_by", sa.JSON))
    # Those that have ended keep the standings that they ended with.
    op.execute("UPDATE tournaments SET scoring_version = 2 WHERE status IN ('waiting', 'playing')")


def _count_shown_games_apart() -> None:
    """Totals and rivalries get a second count, of the listed or rated games that all may see."""
    for table in "standings", "rivalries":
        for outcome in OUTCOMES:
            count = sa.Column(f"shown_{outcome}", sa.Integer(), nullable=False, server_default="0")
            op.add_column(table, count)
    op.add_column("rivalries", sa.Column("shown_at", sa.Double(), nullable=True))
    op.create_index("ix_rivalries_shown", "rivalries", ["player_id", "shown_at"])
    count_shown_games(op.get_bind())


def count_shown_games(connection: sa.Connection) -> None:
    totals: Counts = defaultdict(Counter)
    scores: Counts = defaultdict(Counter)
    last_met: dict[tuple[str, str], float] = {}
    shared_wins = set(connection.scalars(sa.text(SHARED_WINS)))
    for seats in _counted_games(connection):
        for seat in seats:
            win = "draws" if seat.id in shared_wins else "wins"
            totals[seat.player_id, seat.game][win if seat.won else "losses"] += 1
        for one, other in permutations(seats, 2):
            pair, own, theirs = (one.player_id, other.player_id), _rank(one), _rank(other)
            scores[pair]["wins" if own > theirs else "losses" if own < theirs else "draws"] += 1
            last_met[pair] = max(one.ended_at, last_met.get(pair, 0))
    _store(connection, "standings", "game", totals)
    _store(connection, "rivalries", "other_id", scores)
    _update(
        connection,
        "UPDATE rivalries SET shown_at = :at WHERE player_id = :one AND other_id = :other",
        [{"one": one, "other": other, "at": at} for (one, other), at in last_met.items()],
    )


def _counted_games(connection: sa.Connection) -> Iterator[list[Seat]]:
    """The people of each game that went into the totals, so neither pass-and-play nor forfeits."""
    rows = connection.execute(sa.text(SEATS_OF_SHOWN_GAMES))
    for _table, group in groupby(rows, lambda row: row.id):
        seats = list(group)
        if len({seat.player_id for seat in seats}) == len(seats):
            yield [seat for seat in seats if seat.cause not in ("no-show", "removal")]


def _rank(seat: Seat) -> tuple[bool, bool, int]:
    """The higher, the better. Those who left tie for last."""
    stayed = seat.departure is None
    return bool(seat.won), stayed, seat.score if stayed else 0


def _store(connection: sa.Connection, table: str, key: str, counts: Counts) -> None:
    """Never above the whole count: not every forfeit at a larger table can be told from its row."""
    columns = ", ".join(
        f"shown_{each} = CASE WHEN {each} < :{each} THEN {each} ELSE :{each} END"
        for each in OUTCOMES
    )
    _update(
        connection,
        f"UPDATE {table} SET {columns} WHERE player_id = :player AND {key} = :key",
        [
            {"player": player, "key": other, **{each: count[each] for each in OUTCOMES}}
            for (player, other), count in counts.items()
        ],
    )


def _update(connection: sa.Connection, statement: str, rows: Sequence[dict[str, object]]) -> None:
    if rows:
        connection.execute(sa.text(statement), rows)
