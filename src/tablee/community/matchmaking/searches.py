"""A player's quick-match searches. Each tab has its own, and they all lead to the same game.

A search is `seeking` until a game is `found`, and `told` once its caller has been given the table.
It has a row in `seeks` for each pool that it waits in.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    delete,
    insert,
    select,
    tuple_,
    update,
)

from tablee.community.matchmaking.pools import SILENCE_SECONDS, Wish
from tablee.community.results import stats
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.schema.matchmaking import seeks
from tablee.storage.schema.tables import seats, tables

KEPT_SECONDS = 3600
"""A phone that wakes within this time still learns that its search is over."""
MOST_SEARCHES = 8
DEFAULT_ID = "?"
"""The id of a search whose caller gives none. No caller can choose it."""
DEFAULT_ID_SECONDS = 90
"""After this long without a request, the next one without an id starts a new search."""

Seek = Row[*tuple[Any, ...]]


class Searches:
    """One player's searches as they stood when a request came. Take their `lock_name` first."""

    def __init__(self, connection: Connection, player_id: str, now: float) -> None:
        self._connection = connection
        self._player_id = player_id
        self._now = now
        self._mine = seeks.c.player_id == player_id
        self._delete(seeks.c.seen_at < now - KEPT_SECONDS)
        latest_first = select(seeks).where(self._mine).order_by(seeks.c.seen_at.desc())
        self._rows = connection.execute(latest_first).all()
        self._games = self._found_games()

    def collect(self, search: str, wishes: Mapping[str, Wish]) -> str | Refusal | None:
        """The table found for a search. A refusal is not raised, as the write must still commit."""
        found = next((row for row in self._rows_of(search, wishes) if row.table_id), None)
        if found is None:
            return None
        self._update(seeks.c.search == search, state="told", seen_at=self._now)
        if self._suits(found, wishes):
            return str(found.table_id)
        text = _("An unrated game of yours has begun, so this search has ended.")
        return Refusal(Kind.CONFLICT, "search-ended", text)

    def renew(self, search: str, wishes: Mapping[str, Wish]) -> float:
        """Put a search in these pools and no others. Return when its wait began."""
        own = self._rows_of(search, wishes)
        same_pool = [row for row in self._rows if row.pool in wishes and self._is_seeking(row)]
        since: float = min((row.since for row in (*own, *same_pool)), default=self._now)
        others = list(dict.fromkeys(row.search for row in self._rows if row.search != search))
        self._delete(seeks.c.search.in_([search, *others[MOST_SEARCHES - 1 :]]))
        common = {"player_id": self._player_id, "search": search, "state": "seeking"}
        times = {"since": since, "seen_at": self._now}
        for pool, wish in wishes.items():
            rating = stats.rating_of(self._connection, self._player_id, wish.game)
            row = {"pool": pool, "game": wish.game, "rating": rating}
            self._connection.execute(insert(seeks), common | times | row)
        return since

    def pools(self) -> set[str]:
        """The pools in which other seekers can already see the player."""
        return {row.pool for row in self._rows if self._is_seeking(row)}

    def just_found(self, wishes: Mapping[str, Wish]) -> Seek | None:
        """A search for the same wish that found a real-time game a moment ago.

        Nobody wants two such games at once, so a tab that starts just too late is given that one.
        """
        for row in self._rows:
            if row.pool in wishes and self._is_being_played(row) and self._suits(row, wishes):
                game = self._games[row.table_id]
                if "bank" in (game.pace or {}) and self._now - row.since <= SILENCE_SECONDS:
                    return row
        return None

    def end(self, search: str) -> str | None:
        """End one search, and leave the others. Return its table if a game was already found."""
        wishes = {row.pool: Wish.of(row.pool) for row in self._rows if row.search == search}
        found = self.collect(search, wishes)
        self._delete(seeks.c.search == search, seeks.c.table_id.is_(None))
        return found if isinstance(found, str) else None

    def mark_told(self, search: str) -> None:
        self._update(seeks.c.search == search, state="told")

    def _found_games(self) -> dict[str, Seek]:
        found = {row.table_id for row in self._rows if row.table_id}
        if not found:
            return {}
        query = select(tables, seats.c.departure).join_from(tables, seats)
        query = query.where(tables.c.id.in_(found), seats.c.player_id == self._player_id)
        return {row.id: row for row in self._connection.execute(query)}

    def _rows_of(self, search: str, wishes: Mapping[str, Wish]) -> list[Seek]:
        """The rows of the search that a request continues."""
        rows = [row for row in self._rows if row.search == search]
        return [row for row in rows if search != DEFAULT_ID or self._continues(row, wishes)]

    def _continues(self, row: Seek, wishes: Mapping[str, Wish]) -> bool:
        """`DEFAULT_ID` serves one search after another, so its rows may be an earlier one's."""
        if row.state == "told" or self._now - row.seen_at > DEFAULT_ID_SECONDS:
            return False
        if row.table_id is None:
            return row.pool in wishes
        # Opponents are waiting at the game that was found, so it is too late to ask for another.
        return self._is_being_played(row) and (row.pool in wishes or self._suits(row, wishes))

    def _is_being_played(self, row: Seek) -> bool:
        game = self._games.get(row.table_id)
        return game is not None and game.status == "playing" and game.departure is None

    def _suits(self, row: Seek, wishes: Mapping[str, Wish]) -> bool:
        """Whoever asks for a rated game alone is never handed an unrated one."""
        return self._games[row.table_id].rated or not all(wish.rated for wish in wishes.values())

    def _is_seeking(self, row: Seek) -> bool:
        return bool(row.state == "seeking" and self._now - row.seen_at <= SILENCE_SECONDS)

    def _update(self, *which: ColumnElement[bool], **values: object) -> None:
        self._connection.execute(update(seeks).where(self._mine, *which).values(**values))

    def _delete(self, *which: ColumnElement[bool]) -> None:
        self._connection.execute(delete(seeks).where(self._mine, *which))


def lock_name(player_id: str) -> str:
    return f"seeks {player_id}"


def mark_found(
    connection: Connection,
    player_ids: list[str],
    table_id: str,
    time: float,
    *which: ColumnElement[bool],
) -> None:
    """Give this table to every search of these players. `since` becomes the time it was found."""
    theirs = update(seeks).where(seeks.c.player_id.in_(player_ids), seeks.c.table_id.is_(None))
    connection.execute(theirs.where(*which).values(state="found", table_id=table_id, since=time))


def mark_all_silent(connection: Connection) -> None:
    """Uptime stands still while the site is down, so old searches would look fresh at a start."""
    seeking = update(seeks).where(seeks.c.state == "seeking")
    connection.execute(seeking.values(seen_at=seeks.c.seen_at - SILENCE_SECONDS - 1))


def erase_old(connection: Connection, now: float) -> None:
    key = tuple_(*seeks.primary_key)
    old = select(*seeks.primary_key).where(seeks.c.seen_at < now - KEPT_SECONDS)
    connection.execute(delete(seeks).where(key.in_(old.with_for_update(skip_locked=True))))
