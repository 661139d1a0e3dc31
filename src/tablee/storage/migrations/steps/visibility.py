"""Totals and rivalries get a second count, of the games that anyone may see: listed or rated."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, permutations
from typing import Any

import sqlalchemy as sa
from alembic import op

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
