"""The club's front page: its name, a pinned notice and a welcome text, all plain text."""

import asyncio
from contextlib import suppress

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from tablee.community.people.invisible import one_line, several_lines
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.storage.schema.community import club
from tablee.storage.statements import upsert

CHANNEL = "club"
MOST_CHARACTERS = {"name": 60, "notice": 500, "welcome": 4000}
_LABELS = {"name": _("Name"), "notice": _("Pinned notice"), "welcome": _("Welcome text")}


class FrontPage(Struct, frozen=True, forbid_unknown_fields=True):
    """An empty text is not shown."""

    name: str = ""
    notice: str = ""
    welcome: str = ""


class Club:
    """Every page shows the name, so each node keeps the front page in memory."""

    def __init__(self, db: Database) -> None:
        self.front_page = FrontPage()
        self._db = db
        self._background = Background()
        self._reading = asyncio.Lock()

    async def start(self) -> None:
        self._db.listen(CHANNEL, lambda _payload: self._background.run(self.refresh()))
        self._db.on_gap(lambda: self._background.run(self.refresh()))
        await self.refresh()

    async def stop(self) -> None:
        await self._background.stop()

    async def refresh(self) -> None:
        # One read at a time, so that an older answer never replaces a newer one.
        async with self._reading:
            with suppress(StorageUnavailable):
                self.front_page = await self._db.read(_stored)


def save(db: Database, connection: Connection, typed: FrontPage) -> None:
    texts = {
        "name": one_line(typed.name),
        "notice": several_lines(typed.notice),
        "welcome": several_lines(typed.welcome),
    }
    for field, limit in MOST_CHARACTERS.items():
        if len(texts[field]) > limit:
            text = _(
                "“{field}” can have {limit} characters at most.", field=_LABELS[field], limit=limit
            )
            raise Refusal(Kind.INVALID, "too-long", text)
    row = upsert(connection, club).values(id=1, **texts)
    connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=texts))
    db.notify(connection, CHANNEL)


def _stored(connection: Connection) -> FrontPage:
    row = connection.execute(select(club)).first()
    return FrontPage() if row is None else msgspec.convert(row, FrontPage, from_attributes=True)
