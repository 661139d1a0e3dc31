"""Changing a tournament's plan before it starts, and copying a plan."""

from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType
from sqlalchemy import Connection, update

from tablee.community.tournaments import planning
from tablee.community.tournaments.formats.registry import FORMATS, format_of
from tablee.community.tournaments.model import Tournament, conflict, invalid
from tablee.community.tournaments.planning import TournamentPlan
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.community.tournaments.store import Change
from tablee.core.text import _
from tablee.storage.schema.tournaments import entrants

# Made from the plan, so that a new setting can be edited and copied with no more code.
PlanChanges = msgspec.defstruct(
    "PlanChanges",
    [(it.name, it.type | UnsetType, UNSET) for it in msgspec.structs.fields(TournamentPlan)],
    namespace={"__doc__": "Any of a plan's fields. Those that are left out stay as they are."},
    forbid_unknown_fields=True,
    module=__name__,
)


def given_in(changes: Struct) -> dict[str, Any]:
    return {name: it for name, it in msgspec.structs.asdict(changes).items() if it is not UNSET}


def plan_of(tournament: Tournament, /, **changes: Any) -> TournamentPlan:
    planned = {name: getattr(tournament, name) for name in TournamentPlan.__struct_fields__}
    values: dict[str, Any] = planned | {"rounds": tournament.planned_rounds} | changes
    if values["format"] not in FORMATS:
        raise invalid(_("The format is one of {formats}.", formats=", ".join(FORMATS)))
    return TournamentPlan(**values)


def copy_of(seen: TournamentSnapshot, organiser_id: str, /, **changes: Any) -> TournamentPlan:
    """The same plan with no starting time. Only its own organiser's copy keeps its series, and the
    tournament that seeds it, which may be unlisted.
    """
    copied: dict[str, Any] = {"starts_at": None, "description": seen.description}
    if organiser_id != seen.organiser.id:
        copied |= {"series": None, "seeded_by": None}
    return plan_of(seen.tournament, **copied | changes)


def check_not_started(tournament: Tournament) -> None:
    tournament.check_unfinished()
    if tournament.status != "waiting":
        text = _("This tournament has started, so it can no longer be edited.")
        raise conflict("already-started", text)


def edit(change: Change, now: float, changes: dict[str, Any]) -> None:
    """Everyone who has entered stays in. A change that would shut one of them out is refused."""
    before = change.tournament
    check_not_started(before)
    plan = plan_of(before, **changes)
    after = planning.checked(change.connection, plan, before.id, before.organiser_id, now)
    seen = change.snapshot()
    _check_entrants_fit(seen, after)
    written = (*TournamentPlan.__struct_fields__, "planned_rounds")
    values = msgspec.to_builtins({name: getattr(after, name) for name in written})
    if after.starts_at != before.starts_at:
        _announce_new_time(change, seen)
        if after.starts_at is None:
            # The days in which the organiser must start it count from here.
            values["created_at"] = now
    change.set(**values)


def mark_new_time_seen(connection: Connection, tournament_id: str, player_id: str) -> None:
    theirs = update(entrants).filter_by(tournament_id=tournament_id, player_id=player_id)
    connection.execute(theirs.values(rescheduled=False))


def _check_entrants_fit(seen: TournamentSnapshot, after: Tournament) -> None:
    entered = [seen.entrants[id] for id in seen.field]
    if len(entered) > (most := format_of(after).most_entrants):
        text = _(
            "{count} players have entered, and this format takes {limit}.",
            count=len(entered),
            limit=most,
        )
        raise conflict("entrants-do-not-fit", text)
    for each in entered:
        if each.added and not after.in_person:
            text = _(
                "{name} has no phone, and cannot play online. Remove them first.",
                name=each.player.name,
            )
            raise conflict("entrants-do-not-fit", text)
        if after.rated and not each.player.registered:
            text = _(
                "{name} has no account, and cannot play rated games. Remove them first.",
                name=each.player.name,
            )
            raise conflict("entrants-do-not-fit", text)


def _announce_new_time(change: Change, seen: TournamentSnapshot) -> None:
    told = [id for id in seen.active if id != seen.organiser.id]
    theirs = update(entrants).filter_by(tournament_id=seen.tournament.id)
    change.connection.execute(theirs.where(entrants.c.player_id.in_(told)).values(rescheduled=True))
    for player_id in told:
        change.refresh_inbox(player_id)
