"""Players and all that ties them together. Times are seconds since the epoch."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, String, Table, Text, text

from tablee.storage.schema.base import metadata

# Rows are never removed: a deleted account keeps its id, so that its opponents keep their games.
players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, index=True),
    Column("kind", String(16), nullable=False),
    Column("banned", Boolean, nullable=False, default=False),
    Column("password_hash", Text),
    Column("recovery_hash", String(64)),
    Column("owner_id", String(32), index=True),
    Column("created_at", Double, nullable=False),
)
_registered = text("kind IN ('account', 'program')")
Index(
    "uq_players_registered_name",
    players.c.name_key,
    unique=True,
    sqlite_where=_registered,
    postgresql_where=_registered,
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("player_id", String(32), nullable=False, index=True),
    Column("created_at", Double, nullable=False),
)

transfer_codes = Table(
    "transfer_codes",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("hash", String(64), nullable=False, unique=True),
    Column("expires_at", Double, nullable=False),
)

# Totals are kept as games end, so that no page has to add up a player's past.
standings = Table(
    "standings",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("wins", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("rated_games", Integer, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Index("ix_standings_leaderboard", "game", "mu"),
)

results = Table(
    "results",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("game", Text, nullable=False),
    Column("player_id", String(32)),
    Column("level", String(16)),
    Column("number", Integer),  # 1 for the player's first game: pages of history hang on it
    Column("listed", Boolean, nullable=False),
    Column("outcome", String(8), nullable=False),
    Column("score", Integer, nullable=False),
    Column("rated_number", Integer),  # the same among the player's rated games of this game
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    Column("ended_at", Double, nullable=False),
    Index("ix_results_history", "player_id", "number"),
    Index("ix_results_chart", "player_id", "game", "rated_number"),
)

rivalries = Table(
    "rivalries",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("other_id", String(32), primary_key=True),
    Column("wins", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("last_at", Double, nullable=False),
    Index("ix_rivalries_recent", "player_id", "last_at"),
)

seeks = Table(
    "seeks",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("pool", Text, nullable=False),
    Column("rating", Double, nullable=False),
    Column("since", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("table_id", String(32)),
    Index("ix_seeks_pool", "pool", "seen_at"),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("sender_id", String(32), nullable=False, index=True),
    Column("receiver_id", String(32), nullable=False, index=True),
    Column("terms", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
)

chat_lines = Table(
    "chat_lines",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player_id", String(32), nullable=False, index=True),
    Column("text", Text),
    Column("phrase", String(32)),
    Column("aside", Boolean, nullable=False),  # by a spectator, while the game was on
    Column("said_at", Double, nullable=False),
)

relations = Table(
    "relations",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("other_id", String(32), primary_key=True, index=True),
    Column("kind", String(8), nullable=False),
)

reports = Table(
    "reports",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("reporter_id", String(32), nullable=False, index=True),
    Column("player_id", String(32), nullable=False),
    Column("table_id", String(32)),
    Column("reason", String(16), nullable=False),
    Column("details", Text, nullable=False),
    Column("chat", Text, nullable=False),
    Column("handled", Boolean, nullable=False, default=False),
    Column("created_at", Double, nullable=False),
)

online = Table(
    "online",
    metadata,
    Column("node_id", String(32), primary_key=True),
    Column("player_id", String(32), primary_key=True, index=True),
)

online_nodes = Table(
    "online_nodes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("seen_at", Double, nullable=False),
)

push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("endpoint", Text, primary_key=True),
    Column("player_id", String(32), nullable=False, index=True),
    Column("token_hash", String(64), nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", String(8), nullable=False),
    Column("created_at", Double, nullable=False),
)

site_keys = Table(
    "site_keys",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", Text, nullable=False),
)
