"""Taking a deleted player's nicknames out of the stored events.

Those are the names given in pass-and-play and the names in uploaded records. This is the only
change ever made to a stored event, and no rule or result depends on a nickname.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select, union, update

from tablee.storage.schema.tables import events, seats, tables
from tablee.tables.model.events import (
    Event,
    Named,
    Opened,
    Rematched,
    Seated,
    Started,
    read_event,
    write_event,
)
from tablee.tables.model.seats import Seat


class EventRow(NamedTuple):
    table_id: str
    version: int
    event: Event


def tables_of(connection: Connection, player_id: str) -> list[str]:
    sat_at = select(seats.c.table_id).where(seats.c.player_id == player_id)
    hosted = select(tables.c.id).where(tables.c.host == player_id)
    return list(connection.scalars(union(sat_at, hosted)))


def rewrites(connection: Connection, player_id: str, table_ids: Sequence[str]) -> list[EventRow]:
    """The events of these tables that hold one of the player's nicknames, with it removed."""
    stored = _all_but_moves(connection, table_ids)
    # A rematch copies the nicknames, and its seats do not list a player who has declined it.
    rematches = {each.event.table for each in stored if isinstance(each.event, Rematched)}
    stored += _all_but_moves(connection, list(rematches.difference(table_ids)))
    return [
        rewritten
        for _table_id, log in groupby(stored, key=lambda each: each.table_id)
        for rewritten in _without_nicknames(log, player_id)
    ]


def store(connection: Connection, rewritten: Sequence[EventRow]) -> None:
    for table_id, version, event in rewritten:
        row = update(events).filter_by(table_id=table_id, version=version)
        connection.execute(row.values(data=write_event(event)))


def _all_but_moves(connection: Connection, table_ids: Sequence[str]) -> list[EventRow]:
    query = select(events).where(events.c.table_id.in_(table_ids))
    query = query.where(~events.c.data.startswith('{"type":"moved"'))
    found = []
    for row in connection.execute(query.order_by(events.c.table_id, events.c.version)):
        # One damaged event must not keep a deletion from finishing.
        with suppress(msgspec.DecodeError):
            found.append(EventRow(row.table_id, row.version, read_event(row.data)))
    return found


def _without_nicknames(log: Iterator[EventRow], player_id: str) -> Iterator[EventRow]:
    """Follow who sits where, since an event that gives a nickname names only the seat."""
    host: str | None = None
    seated: dict[int, Seat] = {}

    def is_theirs(seat: Seat) -> bool:
        # Nobody sits at an uploaded record, whose names are its host's.
        return (seat.player or host) == player_id

    def cleared(seat: Seat) -> Seat:
        return replace(seat, nickname=None) if is_theirs(seat) else seat

    for stored in log:
        event = stored.event
        match event:
            case Opened(setup=setup):
                host, seated = setup.host, dict(enumerate(setup.seats))
                event = replace(event, setup=replace(setup, seats=tuple(map(cleared, setup.seats))))
            case Seated(seat=number, occupant=occupant):
                seated[number] = occupant
                event = replace(event, occupant=cleared(occupant))
            case Started():
                seated = dict(enumerate(seat for seat in seated.values() if seat.kind != "open"))
            case Named(seat=number) if number not in seated or is_theirs(seated[number]):
                event = replace(event, nickname=None)
        if event != stored.event:
            yield stored._replace(event=event)
