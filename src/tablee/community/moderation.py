"""What the operator can do. This runs in `tablee admin`, beside the live site or without it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, select

from tablee.community import players, programs, reports, retention
from tablee.community.accounts import Registration, replace_secrets
from tablee.community.community import Community
from tablee.community.names import name_key, passes_for
from tablee.community.players import Player
from tablee.core.errors import TableeError
from tablee.core.text import Text, excerpt
from tablee.storage.errors import StorageUnavailable
from tablee.storage.location import find_database
from tablee.storage.schema import community as schema
from tablee.tables import referee
from tablee.tables.clock import Clock
from tablee.tables.node import Node
from tablee.tables.service import Tables
from tablee.tables.thinking import BotService

IDS_SHOWN = 10


class Moderation:
    def __init__(self, community: Community) -> None:
        self._db = community.db
        self._clock = community.clock
        self._tables = community.tables

    async def reports(self, handled_too: bool) -> list[reports.Report]:
        await self._db.write(partial(retention.erase_expired, now=self._clock.now()))
        return await self._db.read(partial(reports.list_reports, handled_too=handled_too))

    async def dismiss(self, report_id: str) -> None:
        report_id = excerpt(report_id.strip())
        if not await self._db.write(lambda connection: reports.mark_handled(connection, report_id)):
            raise TableeError(Text("No open report has the id “{id}”.", {"id": report_id}))

    async def ban(self, who: str) -> list[Player]:
        banned = await self._db.write(partial(self._set_banned, who, True))
        for player in banned:
            await self._tables.withdraw(player.id, "ban")
        return banned

    async def unban(self, who: str) -> list[Player]:
        return await self._db.write(partial(self._set_banned, who, False))

    async def rename(self, who: str, name: str) -> Player:
        """The old name rests, so that it is not taken straight back. The new one may be resting."""

        def work(connection: Connection) -> Player:
            row, now = self._look_up(connection, who), self._clock.now()
            retention.release_name(connection, name)
            player = players.rename(self._db, connection, Player(row.id, name, row.kind), now)
            if not passes_for(row.name, player.name):
                retention.rest_name(connection, row.name, now)
            return player

        return await self._db.write(work)

    async def reset_password(self, who: str) -> str:
        """Return a recovery code, so that the operator never sees the player's new password."""

        def work(connection: Connection) -> str:
            row = self._look_up(connection, who)
            if row.kind != "account":
                values = {"name": row.name, "kind": row.kind}
                raise TableeError(Text("“{name}” is a {kind}, and has no password.", values))
            return replace_secrets(self._db, connection, row.id, password_hash=None)

        return await self._db.write(work)

    async def close_table(self, table_id: str) -> None:
        live = await self._tables.get(table_id)
        if not await self._tables.road.change(live, referee.close):
            raise TableeError(
                Text("That table is {status} already.", {"status": live.table.status})
            )

    def _set_banned(self, who: str, banned: bool, connection: Connection) -> list[Player]:
        player = players.player_in(self._look_up(connection, who))
        everyone = [player, *programs.owned_by(connection, player.id)]
        for each in everyone:
            players.change(self._db, connection, each.id, banned=banned)
            if banned:
                reports.mark_handled(connection, each.id)
        return everyone

    def _look_up(self, connection: Connection, id_or_name: str) -> Row[Any]:
        columns, key = schema.players.c, name_key(id_or_name)
        living = select(columns.id).where(columns.kind != "deleted")
        namesakes = living.where(columns.name_key == key).order_by(columns.created_at.desc())
        ids = (
            connection.scalars(living.where(columns.id == key)).all()
            or connection.scalars(namesakes.limit(IDS_SHOWN)).all()
        )
        values = {"name": excerpt(id_or_name), "ids": ", ".join(ids)}
        if not ids:
            raise TableeError(Text("No player has the name or id “{name}”.", values))
        if len(ids) > 1:
            raise TableeError(
                Text("Several guests are called “{name}”. Give an id: {ids}.", values)
            )
        return players.locked(self._db, connection, ids[0])


@asynccontextmanager
async def moderating(data: Path, database: str | None) -> AsyncIterator[Moderation]:
    db, clock = find_database(data, database), Clock()
    await db.open(serving=False)
    node = Node(db, clock)
    tables = Tables(db, clock, node, BotService(0))
    try:
        # A ban can end a rated game, so the community must be listening to the tables here too.
        community = Community(db, clock, node, tables, Registration(), address="")
        await community.tidy()
        yield Moderation(community)
    except StorageUnavailable as error:
        raise TableeError(Text("The database failed: {cause}.", {"cause": error})) from error
    finally:
        await tables.stop()
        await db.close()
