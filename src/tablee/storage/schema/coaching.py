"""What players learn from: their reviewed games, their mistakes, and puzzles."""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, String, Table

from tablee.storage.schema.base import metadata

accuracies = Table(
    "accuracies",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("table_id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("accuracy", Double, nullable=False),
    Column("ended_at", Double, nullable=False),
    Index(None, "player_id", "game", "ended_at"),
)

mistakes = Table(
    "mistakes",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("table_id", String, primary_key=True),
    Column("ply", Integer, primary_key=True, autoincrement=False),
    Column("game", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("loss", Double, nullable=False),
    # The move made, and the good ones with their figures.
    Column("answer", JSON, nullable=False),
    Column("ended_at", Double, nullable=False),
    # When to try it next. Null once it is learnt.
    Column("due_at", Double),
    # How many more times it must be solved at the first try.
    Column("to_solve", Integer, nullable=False),
    Index("ix_mistakes_due", "player_id", "due_at"),
    Index("ix_mistakes_recent", "player_id", "game", "ended_at"),
)

# Totals against tables of one level of bot, kept as games end.
level_records = Table(
    "level_records",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("level", String, primary_key=True),
    Column("wins", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
)

puzzles = Table(
    "puzzles",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("puzzle", JSON, nullable=False),
    Column("found_at", Double, nullable=False),
    # The last day on which it was the puzzle of the day, counted from 1970 in UTC; or 0.
    Column("day", Integer, nullable=False),
    # Null until it is checked, and false once it is retired. Only a sound one is shown.
    Column("sound", Boolean),
    Index("ix_puzzles_by_age", "game", "found_at"),
    Index("ix_puzzles_by_day", "game", "day"),
)

# First tries only. `day` is 0, except for a puzzle of the day.
puzzle_attempts = Table(
    "puzzle_attempts",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("puzzle_id", String, primary_key=True),
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("solved", Boolean, nullable=False),
    Index(None, "player_id", "day"),
)
