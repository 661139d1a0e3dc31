"""Who is connected where, and when each was last in contact, shared between the nodes.

A place is a table's id, or `SITE`. A node keeps one `presence` row for each player and place that
it has a socket for, and sends two kinds of notice on one channel:

    PLACE               the rows of this place have changed
    PLACE PLAYER TIME   this player was in contact with this place at this uptime

Contact times are never stored, so a request costs no write. They are sent once a heartbeat.
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from sqlalchemy import Connection, bindparam, select

from tablee.runtime.dirty_set import DirtySet
from tablee.runtime.tasks import Background
from tablee.runtime.uptime import Uptime
from tablee.storage.database import Database
from tablee.storage.schema.nodes import presence

CHANNEL = "presence"
SITE = "site"
SITE_INTERVAL = 0.5
"""Real seconds between writes of who is on the site. Each change of page reopens a socket."""
ROWS_A_WRITE = 1000

PlaceAndPlayer = tuple[str, str]


class Presence:
    def __init__(self, node_id: str, db: Database, uptime: Uptime, background: Background) -> None:
        self.on_change: list[Callable[[str], None]] = []
        """Called with a place whose rows some node has changed, which may be this node."""
        self.site_changes = DirtySet(self._write, ROWS_A_WRITE, background)
        self._table_changes = DirtySet(self._write, ROWS_A_WRITE, background)
        self._node_id = node_id
        self._db = db
        self._uptime = uptime
        self._connected: set[PlaceAndPlayer] = set()
        self._last_contact: dict[PlaceAndPlayer, float] = {}
        self._unsent: dict[PlaceAndPlayer, float] = {}
        db.listen(CHANNEL, self._receive)

    def set_connected(self, place: str, player: str, connected: bool) -> None:
        """Say whether the player has a socket on this place, through this node."""
        if connected != ((place, player) in self._connected):
            self._connected ^= {(place, player)}
            self._mark_changed(place, player)

    def connected_elsewhere(
        self, places: Collection[str], connection: Connection
    ) -> dict[str, set[str]]:
        """By place, the players who are connected through other nodes."""
        found: dict[str, set[str]] = {place: set() for place in places}
        others = select(presence).where(presence.c.node_id != self._node_id)
        for row in connection.execute(others.where(presence.c.place.in_(places))):
            found[row.place].add(row.player_id)
        return found

    def last_contact(self, place: str, player: str) -> float:
        """An uptime, or 0 if none is known."""
        return self._last_contact.get((place, player), 0.0)

    def note_contact(self, place: str, player: str, time: float, *, share: bool = True) -> None:
        if time > self.last_contact(place, player):
            self._last_contact[place, player] = time
            if share and self._db.shared:
                self._unsent[place, player] = time

    def forget_contacts_before(self, limit: float) -> None:
        self._last_contact = {key: time for key, time in self._last_contact.items() if time > limit}

    def share(self) -> None:
        """Send the new contact times, and retry the writes that have failed."""
        unsent, self._unsent = self._unsent, {}
        for (place, player), time in unsent.items():
            self._db.broadcast(CHANNEL, f"{place} {player} {time}")
        self._table_changes.flush_soon()

    def restore_rows(self) -> None:
        """Write this node's rows again, after the others took it for dead and removed them."""
        for place, player in self._connected:
            self._mark_changed(place, player)

    def remove_nodes(self, connection: Connection, node_ids: Collection[str]) -> None:
        """Their players count as in contact until now, so a node's death costs nobody a game."""
        removal = presence.delete().where(presence.c.node_id.in_(node_ids))
        rows = connection.execute(removal.returning(presence.c.place, presence.c.player_id))
        now = self._uptime.now()
        self._announce(connection, {(row.place, row.player_id): now for row in rows})

    def _mark_changed(self, place: str, player: str) -> None:
        if place == SITE:
            self.site_changes.add((place, player))
        elif self._db.shared:
            # A lone node needs no rows for its tables: it has all their sockets in memory.
            self._table_changes.flush_soon([(place, player)])

    async def _write(self, changed: list[PlaceAndPlayer]) -> None:
        times = {key: self.last_contact(*key) for key in changed}
        await self._db.write(partial(self._replace_rows, times, self._connected & times.keys()))

    def _replace_rows(
        self,
        changed: Mapping[PlaceAndPlayer, float],
        connected: Collection[PlaceAndPlayer],
        connection: Connection,
    ) -> None:
        def rows(keys: Collection[PlaceAndPlayer]) -> list[dict[str, str]]:
            return [{"place": at, "player_id": id, "node_id": self._node_id} for at, id in keys]

        same_row = (column == bindparam(column.name) for column in presence.c)
        connection.execute(presence.delete().where(*same_row), rows(changed))
        if connected:
            connection.execute(presence.insert(), rows(connected))
        self._announce(connection, changed)

    def _announce(self, connection: Connection, changed: Mapping[PlaceAndPlayer, float]) -> None:
        # Contact times go first, so that a node which finds a row gone already knows since when.
        for (place, player), time in changed.items():
            if time and place != SITE:
                self._db.notify(connection, CHANNEL, f"{place} {player} {time}")
        for place in {place for place, _player in changed}:
            self._db.notify(connection, CHANNEL, place)

    def _receive(self, payload: str) -> None:
        match payload.split():
            case [place, player, time]:
                self.note_contact(place, player, float(time), share=False)
            case [place]:
                for changed in self.on_change:
                    changed(place)
