"""Every tournament of the site, as the routes see them."""

from collections.abc import Callable

from sqlalchemy import Connection

from tablee.community.social.events import Events
from tablee.community.tournaments import organising, planning
from tablee.community.tournaments.cache import Snapshots
from tablee.community.tournaments.director import Director
from tablee.community.tournaments.model import Snapshot
from tablee.community.tournaments.notifier import News
from tablee.community.tournaments.store import Change
from tablee.runtime.clock import Clock
from tablee.storage.database import Database
from tablee.tables.live.service import Tables


class Tournaments:
    def __init__(self, db: Database, clock: Clock, tables: Tables, events: Events) -> None:
        self._db = db
        self._clock = clock
        self._events = events
        self._known = Snapshots(db)
        self._news = News(db, events)
        self.director = Director(db, clock, tables, events, self._known)

    async def get(self, id: str) -> Snapshot:
        """The same object until something changes, so that its readers share the standings."""
        return await self._known.get(id)

    async def create(self, organiser_id: str, plan: planning.Plan) -> Snapshot:
        now = self._clock.now()
        id = await self._db.write(lambda c: planning.create(self._db, c, organiser_id, plan, now))
        return await self.get(id)

    async def change(self, id: str, act: Callable[[Change], None]) -> Snapshot:
        """Return once all that follows from it is done too, such as a first round."""

        def work(connection: Connection) -> None:
            act(Change(self._db, self._events, connection, id))

        await self._db.write(work)
        await self.director.attend(id)
        return await self.get(id)

    async def organise(self, id: str, player_id: str, act: Callable[[Change], None]) -> Snapshot:
        def as_organiser(change: Change) -> None:
            organising.check_organiser(change.tournament, player_id)
            act(change)

        return await self.change(id, as_organiser)
