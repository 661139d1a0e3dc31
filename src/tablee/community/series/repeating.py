"""The weekly repeat, which keeps a series' next tournament open for entries.

Each is made when the time of the one before has come, under the series' lock, so several nodes make
only one. It is always for a time to come, so the weeks in which the site was down are skipped.
"""

from tablee.community.people import players
from tablee.community.people.sessions import banned
from tablee.community.series import organising, store
from tablee.community.series.organising import SeriesChange
from tablee.community.series.weekly import Weekly
from tablee.community.tournaments import editing, planning
from tablee.community.tournaments import store as tournament_store
from tablee.community.tournaments.model import Tournament
from tablee.core.errors import TableeError
from tablee.runtime.refusals import Refusal

RETRY = 3600.0
"""Seconds until the next try, if a tournament could not be made."""


def begin(change: SeriesChange, weekly: Weekly, now: float) -> None:
    """Or change the repeat. The tournament that it has already made then moves to the new time."""
    weekly.check_zone()
    organising.add(change, weekly.tournament)
    change.set(weekly=weekly)
    evenings = _tournaments(change)
    for each in evenings:
        if each.id == change.series.upcoming and each.status == "waiting":
            start = _next_start(weekly, evenings, now)
            editing.edit(change.tournament(each.id), now, {"starts_at": start})
    _plan_next(change, weekly, now)


def stop(change: SeriesChange) -> None:
    """A tournament that has already been made stays, since players may have entered it."""
    change.set(weekly=None, due=None, failure=None)


def take_step(change: SeriesChange, now: float) -> None:
    """Make the next tournament, unless another node just has."""
    series = change.series
    if series.weekly is None or series.due is None or now < series.due:
        return
    try:
        if players.find(change.connection, series.organiser_id).banned:
            raise banned()
        series.weekly.check_zone()
        _plan_next(change, series.weekly, now)
    except TableeError as error:
        code = error.code if isinstance(error, Refusal) else "invalid"
        change.set(due=now + RETRY, failure=code)


def _plan_next(change: SeriesChange, weekly: Weekly, now: float) -> None:
    """One that is already planned for that day stands in for it."""
    evenings, organiser_id = _tournaments(change), change.series.organiser_id
    start = _next_start(weekly, evenings, now)
    waiting = {
        weekly.day_of(each.starts_at): each.id
        for each in evenings
        if each.status == "waiting" and each.starts_at
    }
    if (id := waiting.get(weekly.day_of(start))) is None:
        model = tournament_store.find(change.connection, weekly.tournament)
        plan = editing.plan_of(model, starts_at=start, series=change.series.id)
        id = planning.create(change.db, change.connection, organiser_id, plan, now)
    change.set(upcoming=id, due=start, failure=None)


def _next_start(weekly: Weekly, evenings: list[Tournament], now: float) -> float:
    """Not on a day that has had its tournament, as when the time is put back after an evening."""
    begun = (each for each in evenings if each.status in ("playing", "over"))
    days = {weekly.day_of(each.starts_at or each.created_at) for each in begun}
    start = weekly.next_after(now)
    return weekly.next_after(start) if weekly.day_of(start) in days else start


def _tournaments(change: SeriesChange) -> list[Tournament]:
    return [line.tournament for line in store.tournaments_of(change.connection, change.series.id)]
