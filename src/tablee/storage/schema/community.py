"""Players and all that ties them together. Times are seconds since the epoch."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, String, Table, Text, false, text

from tablee.storage.schema.base import metadata

# A deleted account keeps its row and its id, so that its opponents keep their games.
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
    # Not unique: older accounts may look alike. Null until the site has worked it out.
    Column("name_skeleton", Text, index=True),
    # When a guest last came, to within a day. Null for anyone who is kept for good.
    Column("visited_at", Double, index=True),
    Column("moderator", Boolean, nullable=False, server_default=false(), index=True),
    Column("unlisted", Boolean, nullable=False, server_default=false()),
    Column("hides_presence", Boolean, nullable=False, server_default=false()),
    Column("friends_only", Boolean, nullable=False, server_default=false()),
)
_registered = text("kind IN ('account', 'program')")
Index(
    "uq_players_registered_name",
    players.c.name_key,
    unique=True,
    sqlite_where=_registered,
    postgresql_where=_registered,
)
# Names are searched in the order of code points, whatever the database's own collation.
Index("ix_players_name_key_c", players.c.name_key.collate("C")).ddl_if(dialect="postgresql")

resting_names = Table(
    "resting_names",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("expires_at", Double, nullable=False),
)

# Names that a moderator took away.
former_names = Table(
    "former_names",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("player_id", String(32), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, index=True),  # null until the site has worked it out
    Column("renamed_at", Double, nullable=False),
    Column("seen", Boolean, nullable=False),  # whether the owner has read the notice
)

# Deleted players whose nicknames have yet to be taken out of their games' events.
erasures = Table("erasures", metadata, Column("player_id", String(32), primary_key=True))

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


def _shown_counts() -> list[Column[int]]:
    """Of the games that anyone may see, which are the listed ones and the rated ones."""
    outcomes = "wins", "draws", "losses"
    return [
        Column(f"shown_{each}", Integer, nullable=False, server_default="0") for each in outcomes
    ]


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
    Column("tier", String(16), nullable=False),  # unrated, provisional or established
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    *_shown_counts(),
    Index("ix_standings_leaderboard", "game", "tier", "mu"),
)

rating_changes = Table(
    "rating_changes",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("player_id", String(32), primary_key=True),
    Column("game", Text, nullable=False),
    Column("number", Integer, nullable=False),  # 1 for the player's first rated game of this game
    Column("before", Integer, nullable=False),
    Column("after", Integer, nullable=False),
    Column("ended_at", Double, nullable=False),
    Index("ix_rating_changes_chart", "player_id", "game", "number", unique=True),
)

rivalries = Table(
    "rivalries",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("other_id", String(32), primary_key=True, index=True),
    Column("wins", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("last_at", Double, nullable=False),
    *_shown_counts(),
    Column("shown_at", Double),  # when the last of those games ended
    Index("ix_rivalries_recent", "player_id", "last_at"),
    Index("ix_rivalries_shown", "player_id", "shown_at"),
)

# The finished games that count in no rating or total until their deal is unsealed.
held_results = Table("held_results", metadata, Column("table_id", String, primary_key=True))

chat_lines = Table(
    "chat_lines",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("player_id", String(32), nullable=False, index=True),
    Column("text", Text),
    Column("phrase", String(32)),
    Column("said_at", Double, nullable=False),
)

relations = Table(
    "relations",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("other_id", String(32), primary_key=True, index=True),
    Column("kind", String(8), nullable=False),
)

follows = Table(
    "follows",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("other_id", String(32), primary_key=True, index=True),
)

invitations = Table(
    "invitations",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("hash", String(64), nullable=False, unique=True),
    Column("note", Text, nullable=False),
    Column("uses_left", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
)

moderation_log = Table(
    "moderation_log",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("at", Double, nullable=False, index=True),
    Column("moderator_id", String(32)),  # null for `tablee admin`
    Column("action", String(32), nullable=False),
    Column("player_id", String(32), index=True),
    Column("detail", Text, nullable=False),
)

reports = Table(
    "reports",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("reporter_id", String(32), nullable=False, index=True),
    Column("player_id", String(32), nullable=False, index=True),
    Column("table_id", String(32)),
    Column("reason", String(16), nullable=False),
    Column("details", Text, nullable=False),
    Column("chat", Text, nullable=False),
    Column("handled", Boolean, nullable=False, default=False),
    Column("created_at", Double, nullable=False),
    Column("player_name", Text),  # as it was when the report was made
    Column("expires_at", Double),  # set when the player is deleted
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
    Column("site", Text),  # the site's address for this browser, if it is known
)

site_keys = Table(
    "site_keys",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", Text, nullable=False),
)

# One row, or none until a moderator has written something.
club = Table(
    "club",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("notice", Text, nullable=False),
    Column("welcome", Text, nullable=False),
)
