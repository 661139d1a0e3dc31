"""Every column that ties a row to a player, and what becomes of that row.

The download, a deletion and the sweeping of guests all read this one list. A test compares it with
the schema, so a new table has to be added here.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Column, Connection, delete, exists, or_

from tablee.community.people.tokens import TokenHolder, holders
from tablee.storage.schema import coaching, deals, matchmaking, nodes, tables, tournaments
from tablee.storage.schema import community as schema

Fate = Literal["erased", "shared", "kept"]
"""What becomes of the rows when their player is deleted, or is a long-absent guest.

- `erased`: they go with the player.
- `shared`: they are other people's too, so they stay, with an id that leads to no name. A guest who
  has any is not swept away.
- `kept`: they stay, or clear themselves, and do not need the player's row.
"""


class Holding(NamedTuple):
    """`download` is the key of "Download my data" that has these rows, if they are in it.

    `columns` are those that the download copies. With none, `export` builds that key itself.
    """

    owner: Column[str]
    fate: Fate
    download: str | None = None
    columns: tuple[str, ...] = ()


_PRACTICE = coaching.accuracies, coaching.mistakes, coaching.level_records, coaching.puzzle_attempts

HOLDINGS = (
    *(Holding(each.c.player_id, "erased", "practice", tuple(each.c.keys())) for each in _PRACTICE),
    Holding(schema.standings.c.player_id, "erased", "standings"),
    Holding(
        schema.rating_changes.c.player_id,
        "erased",
        "rating_changes",
        ("table_id", "before", "after"),
    ),
    Holding(
        schema.rivalries.c.player_id, "erased", "opponents", ("other_id", "wins", "draws", "losses")
    ),
    Holding(
        schema.chat_lines.c.player_id, "erased", "chat", ("table_id", "text", "phrase", "said_at")
    ),
    Holding(schema.relations.c.player_id, "erased", "relations", ("other_id", "kind")),
    Holding(schema.follows.c.player_id, "erased", "friends", ("other_id",)),
    Holding(schema.push_subscriptions.c.player_id, "erased", "push_endpoints", ("endpoint",)),
    Holding(schema.former_names.c.player_id, "erased", "former_names", ("name",)),
    Holding(
        deals.daily_games.c.player_id,
        "erased",
        "daily_games",
        ("day", "table_id", "score", "margin"),
    ),
    Holding(deals.sent_deals.c.player_id, "erased", "deals_sent", ("id", "table_id", "sent_at")),
    Holding(
        deals.sent_deal_games.c.player_id,
        "erased",
        "deals_received",
        ("deal_id", "table_id", "started_at"),
    ),
    Holding(tables.seats.c.player_id, "shared", "games"),
    Holding(tables.tables.c.host, "shared", "records"),
    Holding(
        tournaments.entrants.c.player_id,
        "shared",
        "tournaments_entered",
        ("tournament_id", "state", "joined_at", "seed", "place"),
    ),
    Holding(
        tournaments.tournaments.c.organiser_id,
        "shared",
        "tournaments_organised",
        ("id", "name", "description", "game", "created_at"),
    ),
    Holding(
        tournaments.series.c.organiser_id,
        "shared",
        "series_organised",
        ("id", "name", "description", "best", "weekly", "created_at"),
    ),
    Holding(
        schema.reports.c.reporter_id,
        "shared",
        "reports",
        ("player_id", "table_id", "reason", "details", "created_at"),
    ),
    # An account's bots are players, and are deleted before it.
    Holding(schema.players.c.owner_id, "kept", "bots"),
    # What other people chose, reported or did is theirs, and is not in this player's download.
    Holding(schema.rivalries.c.other_id, "erased"),
    Holding(schema.relations.c.other_id, "erased"),
    Holding(schema.follows.c.other_id, "erased"),
    Holding(schema.reports.c.player_id, "shared"),
    Holding(schema.moderation_log.c.player_id, "kept"),
    Holding(schema.moderation_log.c.moderator_id, "kept"),
    # Secrets and short-lived rows are not in the download either.
    Holding(schema.tokens.c.player_id, "erased"),
    Holding(schema.transfer_codes.c.player_id, "erased"),
    Holding(matchmaking.seeks.c.player_id, "erased"),
    Holding(nodes.presence.c.player_id, "kept"),
    Holding(schema.erasures.c.player_id, "shared"),
)


def owners(fate: Fate) -> list[Column[str]]:
    return [holding.owner for holding in HOLDINGS if holding.fate == fate]


def erase(connection: Connection, player_ids: Collection[str]) -> None:
    """Delete the rows that go with these players."""
    for owner in owners("erased"):
        connection.execute(delete(owner.table).where(owner.in_(player_ids)))
    # What was done to them stays in the moderation log, but not their names.
    log = schema.moderation_log
    connection.execute(log.update().where(log.c.player_id.in_(player_ids)).values(detail=""))
    # Results are the players' too, but an organiser's words and time zone are their own.
    for organised, emptied in (
        (tournaments.tournaments, {"description": ""}),
        (tournaments.series, {"description": "", "weekly": None, "due": None, "failure": None}),
    ):
        theirs = organised.c.organiser_id.in_(player_ids)
        connection.execute(organised.update().where(theirs).values(emptied))


def worth_keeping(connection: Connection, held: Sequence[str]) -> list[TokenHolder]:
    """The guests with these tokens who have something to lose: each once, in the same order."""
    # That is any row that their download would hold: a seat, practice, a friend…
    theirs = (each.owner for each in HOLDINGS if each.download and each.fate != "kept")
    has_data = or_(*(exists().where(owner == schema.players.c.id) for owner in theirs))
    found = holders(connection, held, schema.players.c.kind == "guest", has_data)
    guests = {holder.player.id: holder for holder in found.values()}
    return sorted(guests.values(), key=lambda guest: held.index(guest.token))
