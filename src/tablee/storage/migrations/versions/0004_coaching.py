"""Accuracies, mistakes to practise, records against each level, and puzzles."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    text, whole, real = sa.String, sa.Integer, sa.Double
    _create(
        "accuracies", {"player_id": text, "table_id": text}, game=text, accuracy=real, ended_at=real
    )
    _create(
        "mistakes",
        {"player_id": text, "table_id": text, "ply": whole},
        game=text,
        kind=text,
        loss=real,
        answer=sa.JSON(),
        ended_at=real,
        due_at=real,
        to_solve=whole,
    )
    _create(
        "level_records",
        {"player_id": text, "game": text, "level": text},
        wins=whole,
        draws=whole,
        losses=whole,
    )
    _create("puzzles", {"id": text}, game=text, puzzle=sa.JSON(), found_at=real, day=whole)
    _create(
        "puzzle_attempts", {"player_id": text, "puzzle_id": text, "day": whole}, solved=sa.Boolean()
    )
    for name, table, columns in (
        ("ix_accuracies_player_id_game_ended_at", "accuracies", ["player_id", "game", "ended_at"]),
        ("ix_mistakes_due", "mistakes", ["player_id", "due_at"]),
        ("ix_mistakes_recent", "mistakes", ["player_id", "game", "ended_at"]),
        ("ix_puzzles_by_age", "puzzles", ["game", "found_at"]),
        ("ix_puzzles_by_day", "puzzles", ["game", "day"]),
        ("ix_puzzle_attempts_player_id_day", "puzzle_attempts", ["player_id", "day"]),
    ):
        op.create_index(op.f(name), table, columns)
    _count_past_games()


def _create(name: str, key: dict[str, Any], **others: Any) -> None:
    columns = [
        sa.Column(column, kind, nullable=column == "due_at", autoincrement=False)
        for column, kind in (key | others).items()
    ]
    op.create_table(name, *columns, sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{name}")))


def _count_past_games() -> None:
    """Those that one person played against bots of one level."""
    op.execute("""
        INSERT INTO level_records (player_id, game, level, wins, draws, losses)
        SELECT player_id, game, level,
            sum(CASE WHEN won = 1 AND winners = 1 THEN 1 ELSE 0 END),
            sum(CASE WHEN won = 1 AND winners > 1 THEN 1 ELSE 0 END),
            sum(1 - won)
        FROM (
            SELECT max(seats.player_id) AS player_id, tables.game, max(seats.level) AS level,
                max(CASE WHEN seats.won AND seats.kind = 'human' THEN 1 ELSE 0 END) AS won,
                sum(CASE WHEN seats.won THEN 1 ELSE 0 END) AS winners
            FROM tables JOIN seats ON seats.table_id = tables.id
            WHERE tables.status = 'over' AND NOT tables.practice AND NOT tables.uploaded
            GROUP BY tables.id, tables.game
            HAVING count(seats.player_id) = 1 AND count(DISTINCT seats.level) = 1
        ) AS games
        WHERE player_id IN (SELECT id FROM players WHERE kind <> 'deleted')
        GROUP BY player_id, game, level
    """)
