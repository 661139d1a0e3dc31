"""The entry point for reading and changing series."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from sqlalchemy import Connection, select

from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.community.series import organising, points, repeating, store
from tablee.community.series.organising import SeriesChange, SeriesPlan
from tablee.community.series.store import Series
from tablee.community.social.streams import Streams
from tablee.community.tournaments import lists
from tablee.community.tournaments.lists import ListedTournament
from tablee.community.tournaments.model import Tournament, check_organiser
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Refusal
from tablee.storage.database import Database
from tablee.storage.schema import community as schema
from tablee.storage.schema.tournaments import tournaments

PLACES_KEPT = 2000
"""The tournaments whose places stay in memory."""


@dataclass(frozen=True)
class SeriesSnapshot:
    """A series as one viewer sees it. `linked` are the tournaments whose address they may have.

    `places` has an entry for each of `tournaments`, which is empty unless that one is over.
    """

    series: Series
    organiser: Player
    description: str
    tournaments: list[ListedTournament]
    linked: set[str]
    people: dict[str, Player]
    places: list[dict[str, int]]

    @cached_property
    def standings(self) -> list[points.SeriesLine]:
        return points.ranked(self.places, list(self.people), self.series.best)


class SeriesService:
    def __init__(self, db: Database, clock: Clock, streams: Streams) -> None:
        self._db = db
        self._clock = clock
        self._streams = streams
        self._places: dict[tuple[str, int], dict[str, int]] = {}

    async def get(self, id: str, viewer_id: str | None) -> SeriesSnapshot:
        """Nothing is stored of its standings, so they follow corrections, bans and deletions."""
        seen = await self._db.read(partial(_read, id, viewer_id))
        seen.places.extend([await self._places_in(line.tournament) for line in seen.tournaments])
        return seen

    async def create(self, organiser_id: str, plan: SeriesPlan) -> str:
        now = self._clock.now()
        return await self._db.write(
            lambda connection: organising.create(self._db, connection, organiser_id, plan, now)
        )

    async def organise(self, id: str, player_id: str, act: Callable[[SeriesChange], None]) -> None:
        def work(connection: Connection) -> None:
            change = SeriesChange(self._db, self._streams, connection, id)
            check_organiser(player_id, change.series.organiser_id)
            act(change)

        await self._db.write(work)

    async def repeat_those_due(self) -> None:
        def step(id: str, connection: Connection) -> None:
            # A series that a frozen node holds must not keep the others waiting.
            if self._db.try_lock(connection, organising.lock_of(id)):
                change = SeriesChange(self._db, self._streams, connection, id)
                repeating.take_step(change, self._clock.now())

        for id in await self._db.read(partial(store.due_by, now=self._clock.now())):
            # It may have been deleted meanwhile.
            with suppress(Refusal):
                await self._db.write(partial(step, id))

    async def _places_in(self, tournament: Tournament) -> dict[str, int]:
        """Kept by version, since they take a read of every pairing. A correction raises it."""
        if tournament.status != "over":
            return {}
        key = tournament.id, tournament.version
        if (places := self._places.pop(key, None)) is None:
            places = await self._db.read(partial(store.places_in, tournament_id=tournament.id))
        self._places[key] = places
        while len(self._places) > PLACES_KEPT:
            del self._places[next(iter(self._places))]
        return places


def _read(id: str, viewer_id: str | None, connection: Connection) -> SeriesSnapshot:
    series = store.find(connection, id)
    organiser = connection.execute(select(schema.players).filter_by(id=series.organiser_id)).one()
    lines = store.tournaments_of(connection, id)
    # Until it has had a listed tournament, the series' own address is secret, and opens them all.
    linked = {line.tournament.id for line in lines}
    if series.ever_listed and not store.was_invited(connection, id, viewer_id):
        linked = lists.known_to(connection, viewer_id, tournaments.c.series == id)
    return SeriesSnapshot(
        series,
        players.player_in(organiser),
        "" if organiser.banned else series.description,
        lines,
        linked,
        store.people_in(connection, id),
        places=[],
    )
