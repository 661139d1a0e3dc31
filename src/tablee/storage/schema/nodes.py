"""What the running processes know of each other. None of it says anything about a game."""

from sqlalchemy import Column, Double, Integer, String, Table, Text

from tablee.storage.schema.base import metadata

# One row: the uptime that the site has reached (see `tablee.runtime.uptime`).
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seconds", Double, nullable=False),
    # On a site that is older than the limit on rated turns, the uptime at which it came in.
    Column("turn_limit_since", Double),
)

# Each running node, with the uptime at its last heartbeat.
nodes = Table(
    "nodes",
    metadata,
    Column("id", String, primary_key=True),
    Column("alive_at", Double, nullable=False),
)

# Who has a socket open on a table or on the site, through which node (`tablee.runtime.presence`).
presence = Table(
    "presence",
    metadata,
    Column("place", String, primary_key=True),
    Column("player_id", String, primary_key=True),
    Column("node_id", String, primary_key=True, index=True),
)

# SQLite has no notices of its own, so a command leaves them here for the server.
mailbox = Table(
    "mailbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("channel", String, nullable=False),
    Column("payload", Text, nullable=False),
)
