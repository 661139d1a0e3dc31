"""Which of a player's friends are online, and at which table. Their pages are told of changes."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from tablee.community.social.streams import StreamEvent, Streams
from tablee.community.social.visibility.games import watchable
from tablee.community.social.visibility.presence import hides_from
from tablee.runtime.presence import SITE
from tablee.storage.database import Database
from tablee.storage.schema.community import follows
from tablee.storage.schema.nodes import presence
from tablee.storage.schema.tables import seats, tables
from tablee.tables.live.cache import Cache

TOPIC = "friends"


class Activity(NamedTuple):
    """The game that someone online is playing, if any, and its table if the viewer may watch."""

    game: str | None = None
    table: str | None = None


class FriendActivity:
    def __init__(self, db: Database, cache: Cache, streams: Streams) -> None:
        self._db = db
        self._cache = cache
        self._streams = streams
        self._last_sent: dict[str, dict[str, Activity]] = {}

    def of_friends(self, connection: Connection, viewer: str) -> dict[str, Activity]:
        """By id, those who are online."""
        found = self._read(connection, [viewer])[viewer]
        # This read may catch a friend between two pages, too briefly for the next poll to see.
        if self._last_sent.get(viewer) != found:
            self.invalidate(viewer)
        return found

    def invalidate(self, viewer: str) -> None:
        self._last_sent.pop(viewer, None)

    async def notify_viewers(self) -> None:
        """Poll for changes. The same few queries serve all the pages that are open."""
        viewers = {stream.viewer for stream in self._streams.listeners(TOPIC) if stream.viewer}
        now = await self._db.read(partial(self._read, viewers=viewers)) if viewers else {}
        before, self._last_sent = self._last_sent, dict(now)
        for stream in self._streams.listeners(TOPIC):
            if stream.viewer in now and now[stream.viewer] != before.get(stream.viewer):
                stream.put(StreamEvent("friends"))

    def _read(
        self, connection: Connection, viewers: Collection[str]
    ) -> dict[str, dict[str, Activity]]:
        seen_online = select(follows.c.player_id, follows.c.other_id).where(
            follows.c.player_id.in_(viewers),
            exists().where(presence.c.place == SITE, presence.c.player_id == follows.c.other_id),
            ~hides_from(follows.c.other_id, follows.c.player_id),
        )
        pairs = connection.execute(seen_online).all()
        games = self._games_of(connection, {friend for _viewer, friend in pairs}) if pairs else {}
        to_watch = {(viewer, games[friend][1]) for viewer, friend in pairs if friend in games}
        allowed = watchable(connection, to_watch) if to_watch else set()
        found: dict[str, dict[str, Activity]] = {viewer: {} for viewer in viewers}
        for viewer, friend in pairs:
            game, table_id = games.get(friend, (None, None))
            found[viewer][friend] = Activity(
                game, table_id if (viewer, table_id) in allowed else None
            )
        return found

    def _games_of(self, connection: Connection, player_ids: set[str]) -> dict[str, tuple[str, str]]:
        """The game and the table that each has open, or else one whose clock is running.

        A game with no clock may have been put aside for days. Of several, the newest is given.
        """
        # A table has presence rows only where there are several nodes.
        attends = exists().where(
            presence.c.place == seats.c.table_id, presence.c.player_id == seats.c.player_id
        )
        theirs = (
            select(*tables.c["id", "game", "pace", "status"], seats.c.player_id)
            .add_columns(attends.label("attends"))
            .join_from(seats, tables)
            .where(seats.c.player_id.in_(player_ids), seats.c.ended_at.is_(None))
            .where(seats.c.departure.is_(None))
        )
        candidates = defaultdict(list)
        for age, row in enumerate(connection.execute(theirs.order_by(tables.c.created_at.desc()))):
            live, pace = self._cache.peek(row.id), row.pace or {}
            is_there = bool(row.attends or (live and row.player_id in live.here))
            if row.status == "playing" and "days" not in pace and (is_there or "bank" in pace):
                candidates[row.player_id].append((not is_there, age, row.game, row.id))
        return {player_id: min(found)[2:] for player_id, found in candidates.items()}
