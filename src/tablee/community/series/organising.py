"""Making a series, changing it, and choosing its tournaments."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from sqlalchemy import Connection, delete, insert

from tablee.community.people import players
from tablee.community.series import store
from tablee.community.series.store import Series
from tablee.community.social.streams import Streams
from tablee.community.tournaments import planning
from tablee.community.tournaments.editing import given_in
from tablee.community.tournaments.model import check_organiser, conflict
from tablee.community.tournaments.store import Change
from tablee.core.text import _
from tablee.storage.database import Database
from tablee.storage.schema import tournaments as schema
from tablee.tables.model.table import new_table_id

MAX_SERIES = 50
"""Of one organiser."""

Best = Annotated[int, Meta(ge=1, le=planning.MAX_IN_SERIES)]


class SeriesPlan(Struct, forbid_unknown_fields=True):
    """Each player's `best` results count. With null, all of them do."""

    name: str
    description: str = ""
    best: Best | None = None


class SeriesChanges(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    name: str | UnsetType = UNSET
    description: str | UnsetType = UNSET
    best: Best | UnsetType | None = UNSET


class SeriesChange:
    """One write to a series. It takes the series' lock, always before any tournament's."""

    def __init__(self, db: Database, streams: Streams, connection: Connection, id: str) -> None:
        db.lock(connection, lock_of(id))
        self.db = db
        self.connection = connection
        self.series = store.find(connection, id)
        self._streams = streams

    def set(self, **values: object) -> None:
        store.change(self.connection, self.series.id, **values)

    def tournament(self, id: str) -> Change:
        """One of the organiser's own, ready to be changed in the same transaction."""
        change = Change(self.db, self._streams, self.connection, id)
        check_organiser(self.series.organiser_id, change.tournament.organiser_id)
        return change


def lock_of(id: str) -> str:
    return f"series {id}"


def create(
    db: Database, connection: Connection, organiser_id: str, plan: SeriesPlan, now: float
) -> str:
    if players.locked(db, connection, organiser_id).kind != "account":
        raise players.needs_account()
    if len(store.organised_by(connection, organiser_id)) >= MAX_SERIES:
        text = _("You can have {limit} series. Delete one first.", limit=MAX_SERIES)
        raise conflict("too-many-series", text)
    # Its page can lead to unlisted tournaments, so its id is as hard to guess as theirs.
    made = Series(new_table_id(), organiser_id, created_at=now, **_checked(given_in(plan)))
    connection.execute(insert(schema.series).values(msgspec.to_builtins(made)))
    return made.id


def edit(change: SeriesChange, changes: SeriesChanges) -> None:
    change.set(**_checked(given_in(changes)))


def add(change: SeriesChange, tournament_id: str) -> None:
    """Even one that is over. It leaves any other series."""
    added = change.tournament(tournament_id)
    planning.admit_to_series(change.connection, change.series.id, added.tournament)
    added.set(series=change.series.id)


def take_out(change: SeriesChange, tournament_id: str) -> None:
    taken = change.tournament(tournament_id)
    if taken.tournament.series == change.series.id:
        taken.set(series=None)


def dissolve(change: SeriesChange) -> None:
    """Its tournaments stay."""
    for line in store.tournaments_of(change.connection, change.series.id):
        take_out(change, line.tournament.id)
    change.connection.execute(delete(schema.series).filter_by(id=change.series.id))


def _checked(values: dict[str, Any]) -> dict[str, Any]:
    checks = {"name": planning.checked_name, "description": planning.checked_description}
    return {name: checks[name](it) if name in checks else it for name, it in values.items()}
