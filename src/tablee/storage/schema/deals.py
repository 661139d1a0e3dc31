"""The deal of the day, and the deals that players send each other. Days count from 1970, in UTC."""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, String, Table

from tablee.storage.schema.base import metadata

# Its cards are in `shared_deals`, which is unsealed in the write that sets `closed`.
daily_deals = Table(
    "daily_deals",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("game", String, nullable=False),
    Column("options", JSON, nullable=False),
    Column("closed", Boolean, nullable=False, index=True),
)

daily_games = Table(
    "daily_games",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("player_id", String, primary_key=True),
    Column("table_id", String, nullable=False),
    # Both are null unless the game was played to its end.
    Column("score", Integer),
    Column("margin", Integer),
    Index(None, "day", "margin"),
    Index(None, "player_id", "day"),
)

# Its id is all that the link holds: the table's id would open the record, and so show the cards.
sent_deals = Table(
    "sent_deals",
    metadata,
    Column("id", String, primary_key=True),
    Column("player_id", String, nullable=False),
    Column("table_id", String, nullable=False),
    Column("sent_at", Double, nullable=False),
    # How many friends have finished since the sender last looked.
    Column("new_results", Integer, nullable=False, server_default="0"),
    Index(None, "player_id", "new_results"),
    Index(None, "player_id", "table_id", unique=True),
)

sent_deal_games = Table(
    "sent_deal_games",
    metadata,
    Column("deal_id", String, primary_key=True),
    Column("player_id", String, primary_key=True, index=True),
    Column("table_id", String, nullable=False),
    Column("started_at", Double, nullable=False),
)
