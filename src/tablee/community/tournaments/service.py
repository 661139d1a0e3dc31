"""The entry point for reading and changing tournaments."""

from collections.abc import Callable

from tablee.community.social.streams import Streams
from tablee.community.tournaments import lists, planning
from tablee.community.tournaments.cache import SnapshotCache
from tablee.community.tournaments.director import Director
from tablee.community.tournaments.duplicate.expert import ExpertGames
from tablee.community.tournaments.formats.registry import format_of
from tablee.community.tournaments.in_person import lookup
from tablee.community.tournaments.notifier import ChangeNotifier
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.community.tournaments.store import Change
from tablee.runtime.clock import Clock
from tablee.storage.database import Database
from tablee.storage.schema.tournaments import tournaments
from tablee.tables.live.service import Tables


class Tournaments:
    def __init__(self, db: Database, clock: Clock, tables: Tables, streams: Streams) -> None:
        self._db = db
        self._clock = clock
        self._cache = SnapshotCache(db)
        self._notifier = ChangeNotifier(db, streams)
        self.director = Director(db, clock, tables, streams, self._cache)
        self.expert_games = ExpertGames(db, tables.bot_service)

    async def get(self, id: str) -> TournamentSnapshot:
        """The same object until something changes, so that its readers share the standings."""
        return await self._cache.get(id)

    async def seeded_by(self, seen: TournamentSnapshot, viewer_id: str | None) -> str | None:
        """The id of the tournament that gave the seeds, unless it would give away a secret one."""
        id = seen.tournament.seeded_by
        if id is None or viewer_id == seen.organiser.id:
            return id
        known = await self._db.read(lambda c: lists.known_to(c, viewer_id, tournaments.c.id == id))
        return id if known else None

    async def going_on_in_person(self, player_id: str) -> list[TournamentSnapshot]:
        """Those that they run or have entered."""
        ids = await self._db.read(lambda c: lookup.going_on(c, player_id))
        return [await self.get(id) for id in ids]

    async def create(self, organiser_id: str, plan: planning.TournamentPlan) -> TournamentSnapshot:
        now = self._clock.now()
        id = await self._db.write(lambda c: planning.create(self._db, c, organiser_id, plan, now))
        return await self.get(id)

    async def change(self, id: str, act: Callable[[Change], None]) -> TournamentSnapshot:
        """Apply `act`, then take the steps that it makes due, such as opening a first round."""

        def checked(change: Change) -> None:
            # Refuses an unknown format before anything is written.
            format_of(change.tournament)
            act(change)

        await self.director.write(id, checked)
        await self.director.advance(id)
        return await self.get(id)
