"""A series as the API gives it."""

from msgspec import Struct

from tablee.community.people.players import Player
from tablee.community.series.points import SeriesResult
from tablee.community.series.service import SeriesSnapshot
from tablee.community.series.store import Series
from tablee.community.tournaments.model import TournamentStatus


class SeriesSummary(Struct):
    id: str
    url: str
    name: str
    best: int | None


class SeriesList(Struct):
    series: list[SeriesSummary]


class SeriesTournament(Struct):
    """`id` is null for an unlisted one whose address the caller may not have."""

    id: str | None
    name: str
    status: TournamentStatus
    starts_at: float | None
    ended_at: float | None


class SeriesStanding(Struct):
    id: str
    name: str
    points: float
    place: int
    results: list[SeriesResult]


class ShownWeekly(Struct):
    """`failure` is the code of the refusal, if the next tournament could not be made."""

    tournament: str | None
    weekday: int
    time: str
    zone: str
    failure: str | None


class SeriesDetails(SeriesSummary):
    description: str
    organiser: Player
    weekly: ShownWeekly | None
    tournaments: list[SeriesTournament]
    standings: list[SeriesStanding]


def url_of(series: Series, address: str) -> str:
    return f"{address}/series/{series.id}"


def summary(series: Series, address: str) -> SeriesSummary:
    return SeriesSummary(series.id, url_of(series, address), series.name, series.best)


def details_of(seen: SeriesSnapshot, address: str) -> SeriesDetails:
    series, weekly = seen.series, seen.series.weekly

    def if_linked(id: str) -> str | None:
        return id if id in seen.linked else None

    return SeriesDetails(
        id=series.id,
        url=url_of(series, address),
        name=series.name,
        best=series.best,
        description=seen.description,
        organiser=seen.organiser,
        weekly=None
        if weekly is None
        else ShownWeekly(
            if_linked(weekly.tournament), weekly.weekday, weekly.time, weekly.zone, series.failure
        ),
        tournaments=[
            SeriesTournament(if_linked(it.id), it.name, it.status, it.starts_at, it.ended_at)
            for it in (line.tournament for line in seen.tournaments)
        ],
        standings=[
            SeriesStanding(it.player, seen.people[it.player].name, it.points, it.place, it.results)
            for it in seen.standings
        ],
    )
