"""Tournaments, with their entrants and pairings, and the series that add them up.

Dates are seconds since 1970. A tournament's `next_round_at`, `roll_call_at`, `due` and `stalled_at`
are in uptime.
"""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, String, Table, Text, false

from tablee.storage.schema.base import metadata

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("organiser_id", String, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("game", String, nullable=False),
    Column("preset", String),
    Column("pace", JSON(none_as_null=True)),
    Column("format", String, nullable=False),
    Column("players", Integer, nullable=False),
    Column("rounds", Integer),
    Column("rated", Boolean, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("pause", Integer, nullable=False),
    Column("starts_at", Double),
    Column("created_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("status", String, nullable=False),
    Column("cancelled", String),
    Column("round", Integer, nullable=False),
    Column("paused", Boolean, nullable=False),
    # Rises with every change to the tournament, its entrants or its pairings.
    Column("version", Integer, nullable=False),
    Column("next_round_at", Double),
    Column("roll_call_at", Double),
    Column("due", Double, index=True),
    # With duplicate deals, the last round whose tables have been compared and unsealed.
    Column("revealed_round", Integer, nullable=False, server_default="0"),
    Column("stalled_in", Integer),
    Column("stalled_at", Double),
    Column("scoring_version", Integer, nullable=False, server_default="1"),
    Column("games", Integer, nullable=False, server_default="1"),
    Column("seeded_by", String),
    Column("duplicate", Boolean, nullable=False, server_default=false()),
    Column("in_person", Boolean, nullable=False, server_default=false()),
    Column("series", String, index=True),
    Column("description", Text, nullable=False, server_default=""),
    # What the organiser chose, if anything. `rounds` is worked out at the start.
    Column("planned_rounds", Integer),
    Index(None, "status", "public", "ended_at"),
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", String, primary_key=True),
    Column("player_id", String, primary_key=True),
    Column("state", String, nullable=False),
    Column("lot", Integer, nullable=False),
    Column("joined_at", Double, nullable=False),
    # Written at the end, so that a profile need not work out the standings.
    Column("place", Integer),
    Column("seed", Integer),
    Column("added", Boolean, nullable=False, server_default=false()),
    # The start has moved since they entered, and they have yet to read the notice.
    Column("rescheduled", Boolean, nullable=False, server_default=false()),
    Index(None, "player_id", "joined_at"),
)

pairings = Table(
    "pairings",
    metadata,
    Column("tournament_id", String, primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("players", JSON, nullable=False),
    Column("state", String, nullable=False),
    Column("table_id", String, index=True),
    Column("points", JSON(none_as_null=True)),
    Column("points_before", JSON(none_as_null=True)),
    Column("forfeited_by", JSON(none_as_null=True)),
    Column("follows", Integer),
    Column("scores", JSON(none_as_null=True)),
    Column("reports", JSON(none_as_null=True)),
)

series = Table(
    "series",
    metadata,
    Column("id", String, primary_key=True),
    Column("organiser_id", String, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("best", Integer),
    Column("created_at", Double, nullable=False),
    Column("weekly", JSON(none_as_null=True)),
    # The last tournament that the weekly repeat made, and the date at which it makes the next.
    Column("upcoming", String),
    Column("due", Double, index=True),
    Column("failure", String),
    # Once true, strangers may know its address, whatever becomes of the listed tournaments.
    Column("ever_listed", Boolean, nullable=False),
)
