"""The stored searches of quick match: one for each tab, and one game between all of a player's.

A search is `seeking` until a game is `found`, and then its caller is `told`. A caller who gives
no id cannot say which tab it is, so that is worked out from the rhythm of its requests; and its
search is `paused` while the last of them asked for something else.
"""

import secrets
from collections.abc import Mapping
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    delete,
    insert,
    select,
    tuple_,
    update,
)

from tablee.community.matchmaking.pools import Wish
from tablee.community.results import stats
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import players
from tablee.storage.schema.matchmaking import seeks
from tablee.storage.schema.tables import seats, tables

SILENCE_SECONDS = 8
"""A seeker who has not asked for this long is not paired."""
SAME_TAB_SECONDS = 1.5
"""A tab asks every two seconds, so requests that are closer than this come from two."""
UNNAMED_LIFE = 90
LIFE = 3600
"""A phone that wakes within this time still learns that its search is over."""
MOST_SEARCHES = 8
UNNAMED = "?"
"""Starts the ids that the site makes up, and no id of a caller's."""

Seek = Row[*tuple[Any, ...]]


class Searches:
    """One player's searches as they stood when a request came. Hold their `lock_name`."""

    def __init__(self, connection: Connection, player_id: str, now: float) -> None:
        self._connection = connection
        self._player_id = player_id
        self._now = now
        self._mine = seeks.c.player_id == player_id
        self._delete(seeks.c.seen_at < now - LIFE)
        latest_first = select(seeks).where(self._mine).order_by(seeks.c.seen_at.desc())
        self._rows = connection.execute(latest_first).all()
        self._games = self._found_games()

    def identify(self, wishes: Mapping[str, Wish]) -> str:
        """The search that a request without an id goes on with, or the id for a new one."""
        owed = self._owed()
        candidates = [
            *(row for row in owed if row.pool in wishes),
            # Others are waiting at a game that was found: it is too late for another wish.
            *(row for row in owed if not self._told(row) and self._suits(row, wishes)),
            *(row for row in self._unnamed() if row.pool in wishes and self._is_due(row)),
        ]
        return candidates[0].search if candidates else UNNAMED + secrets.token_hex(8)

    def collect(self, search: str, wishes: Mapping[str, Wish]) -> str | Refusal | None:
        """The table found for a search. A refusal is returned, as the write must still commit."""
        found = next((row for row in self._rows_of(search) if row.table_id), None)
        if found is None:
            return None
        self._update(seeks.c.search == search, state="told", seen_at=self._now)
        if self._suits(found, wishes):
            return str(found.table_id)
        text = _("An unrated game of yours has begun, so this search has ended.")
        return Refusal(Kind.CONFLICT, "search-ended", text)

    def renew(self, search: str, wishes: Mapping[str, Wish]) -> float:
        """Put a search in these pools and no others. Return when its wait began."""
        own = self._rows_of(search)
        twins = [row for row in self._rows if row.pool in wishes and self._is_seeking(row)]
        since: float = min((row.since for row in (*own, *twins)), default=self._now)
        if search.startswith(UNNAMED):
            self._pause_unnamed(seeks.c.pool.not_in(wishes))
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
        """Those in which others could see the player."""
        return {row.pool for row in self._rows if self._is_seeking(row)}

    def just_found(self, wishes: Mapping[str, Wish]) -> Seek | None:
        """The search for the same wish that found a game a moment ago, whose clock is running.

        Nobody wants two of those at once, so a new search is taken for a late twin of the first.
        """
        for row in self._rows:
            if row.pool in wishes and self._is_on(row) and self._suits(row, wishes):
                game = self._games[row.table_id]
                if "bank" in (game.pace or {}) and self._now - row.since <= SILENCE_SECONDS:
                    return row
        return None

    def end(self, search: str | None) -> str | None:
        """End one search, and leave the other tabs theirs. Return the table if it is too late."""
        if search is None:
            # It cannot be told which tab has gone. Those that remain will soon ask again.
            self._pause_unnamed()
            last = [*self._owed(), *(row for row in self._unnamed() if not row.table_id)]
            search = last[0].search if last else UNNAMED
        wishes = {row.pool: Wish.of(row.pool) for row in self._rows_of(search)}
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

    def _rows_of(self, search: str) -> list[Seek]:
        return [row for row in self._rows if row.search == search]

    def _unnamed(self) -> list[Seek]:
        recent = (row for row in self._rows if self._silence(row) <= UNNAMED_LIFE)
        return [row for row in recent if row.search.startswith(UNNAMED)]

    def _owed(self) -> list[Seek]:
        """Unnamed searches yet to hear of their game. Once one has, the silent ones are gone."""
        found = (row for row in self._unnamed() if row.state == "found" and self._is_on(row))
        return [row for row in found if self._is_fresh(row) or not self._told(row)]

    def _told(self, row: Seek) -> bool:
        """Whether any of the player's searches has heard of this one's game."""
        return any(each.state == "told" and each.table_id == row.table_id for each in self._rows)

    def _is_on(self, row: Seek) -> bool:
        game = self._games.get(row.table_id)
        return game is not None and game.status == "playing" and game.departure is None

    def _suits(self, row: Seek, wishes: Mapping[str, Wish]) -> bool:
        """Whoever asks for a rated game alone is never handed an unrated one."""
        return self._games[row.table_id].rated or not all(wish.rated for wish in wishes.values())

    def _is_due(self, row: Seek) -> bool:
        if row.state == "paused":
            return self._is_fresh(row)
        return bool(row.state == "seeking" and self._silence(row) >= SAME_TAB_SECONDS)

    def _is_seeking(self, row: Seek) -> bool:
        return bool(row.state == "seeking" and self._is_fresh(row))

    def _is_fresh(self, row: Seek) -> bool:
        return self._silence(row) <= SILENCE_SECONDS

    def _silence(self, row: Seek) -> float:
        return float(self._now - row.seen_at)

    def _pause_unnamed(self, *which: ColumnElement[bool]) -> None:
        seeking = seeks.c.search.startswith(UNNAMED), seeks.c.state == "seeking"
        self._update(*seeking, *which, state="paused")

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
    """Lead every search of these players to one table. `since` becomes the time it was found."""
    theirs = update(seeks).where(seeks.c.player_id.in_(player_ids), seeks.c.table_id.is_(None))
    connection.execute(theirs.where(*which).values(state="found", table_id=table_id, since=time))


def lead_real_time_to(
    db: Database, connection: Connection, player_ids: list[str], table_id: str, time: float
) -> bool:
    """Like `mark_found`, for the searches that could start a clock. Return if there were any."""
    unfound = select(seeks).where(seeks.c.player_id.in_(player_ids), seeks.c.table_id.is_(None))
    timed = {
        (row.player_id, row.search)
        for row in connection.execute(unfound)
        if (pace := Wish.of(row.pool).pace) and pace.bank
    }
    for player_id, search in sorted(timed):
        db.lock(connection, lock_name(player_id))
        mark_found(connection, [player_id], table_id, time, seeks.c.search == search)
    return bool(timed)


def silence_all(connection: Connection) -> None:
    """Uptime stands still while the site is down, but seekers leave all the same."""
    seeking = update(seeks).where(seeks.c.state == "seeking")
    connection.execute(seeking.values(seen_at=seeks.c.seen_at - SILENCE_SECONDS - 1))


def erase_old(connection: Connection, now: float) -> None:
    key = tuple_(*seeks.primary_key)
    old = select(*seeks.primary_key).where(seeks.c.seen_at < now - LIFE)
    connection.execute(delete(seeks).where(key.in_(old.with_for_update(skip_locked=True))))


def seeking(now: float) -> Select[*tuple[Any, ...]]:
    """The rows that can be paired, the longest wait first. A player may have several in a pool."""
    return (
        select(seeks)
        .join(players, players.c.id == seeks.c.player_id)
        .where(seeks.c.state == "seeking", seeks.c.seen_at >= now - SILENCE_SECONDS)
        .where(~players.c.banned)
        .order_by(seeks.c.since)
    )


def fullest_pools(connection: Connection, now: float, limit: int) -> dict[str, set[str]]:
    """The players in each pool."""
    pools: dict[str, set[str]] = {}
    for row in connection.execute(seeking(now)):
        pools.setdefault(row.pool, set()).add(row.player_id)
    return dict(sorted(pools.items(), key=lambda pool: (-len(pool[1]), pool[0]))[:limit])
