"""Making, entering and running tournaments."""

from collections.abc import Callable
from functools import partial

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from msgspec.structs import replace

from tablee.community.people.codes import Id
from tablee.community.people.players import Player
from tablee.community.tournaments import corrections, entries, lists, organising, planning
from tablee.community.tournaments.corrections import Correction
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.community.tournaments.store import Change
from tablee.core.languages import translate
from tablee.core.text import Text
from tablee.web.api.presenting import address_for
from tablee.web.community.common import PathId
from tablee.web.community.tournaments import shapes
from tablee.web.community.tournaments.caching import once
from tablee.web.community.tournaments.shapes import TournamentDetails, TournamentList
from tablee.web.guards.throttles import ENTRIES, TOURNAMENTS, throttle
from tablee.web.identity import Caller, MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.shell.language import language_of

router = APIRouter(prefix="/api/tournaments", tags=["tournaments"])


class Removal(Struct):
    player: Id


@router.post("", **described(TournamentDetails, planning.TournamentPlan))
async def create_tournament(request: Request, me: Caller) -> Response:
    """The caller, who needs an account, is its organiser and is not yet entered."""
    plan = await read_body(request, planning.TournamentPlan)
    throttle(request, TOURNAMENTS, me.id)
    return await answer(request, me, await community_of(request).tournaments.create(me.id, plan))


@router.get("", **described(TournamentList))
async def list_tournaments(request: Request, me: MaybeCaller) -> Response:
    """The listed ones and the caller's own, without their standings and pairings."""
    read = partial(lists.listed, viewer_id=me.id if me else None)
    lines, (address, _local) = await community_of(request).db.read(read), address_for(request)
    return JsonResponse(TournamentList([shapes.summary(line, address) for line in lines]))


@router.get("/{tournament_id}", **described(TournamentDetails))
async def show_tournament(request: Request, me: MaybeCaller, tournament_id: PathId) -> Response:
    return await answer(request, me, await community_of(request).tournaments.get(tournament_id))


@router.post("/{tournament_id}/join", **described(TournamentDetails))
async def join_tournament(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """Enter, or come back after a no-show or a withdrawal."""
    throttle(request, ENTRIES, me.id)
    join = partial(entries.join, player_id=me.id, now=community_of(request).clock.now())
    return await act(request, me, tournament_id, join)


@router.post("/{tournament_id}/leave", **described(TournamentDetails))
async def leave_tournament(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """Withdraw, and resign the game in progress if there is one."""
    throttle(request, ENTRIES, me.id)
    return await act(request, me, tournament_id, partial(entries.leave, player_id=me.id))


@router.post("/{tournament_id}/start", **described(TournamentDetails))
async def start_tournament(request: Request, me: Caller, tournament_id: PathId) -> Response:
    return await organise(request, me, tournament_id, organising.start)


@router.post("/{tournament_id}/pause", **described(TournamentDetails))
async def pause_tournament(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """Games go on, but no new round begins."""
    return await organise(request, me, tournament_id, organising.pause)


@router.post("/{tournament_id}/resume", **described(TournamentDetails))
async def resume_tournament(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """End a pause. Between two rounds, the next begins at once.

    If the tournament had paused by itself, those who were away are brought back, and after a
    countdown the games that nobody came to are played again.
    """
    resume = partial(organising.resume, uptime=community_of(request).tables.uptime.now())
    return await organise(request, me, tournament_id, resume)


@router.post("/{tournament_id}/keep-forfeits", **described(TournamentDetails))
async def keep_forfeits(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """If the tournament has paused by itself, go on without those who are away.

    After the last round, this ends it with its standings.
    """
    keep = partial(organising.keep_forfeits, uptime=community_of(request).tables.uptime.now())
    return await organise(request, me, tournament_id, keep)


@router.post("/{tournament_id}/cancel", **described(TournamentDetails))
async def cancel_tournament(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """Its games are called off, except rated ones in which everyone has moved."""
    cancel = partial(organising.cancel, reason="organiser", now=community_of(request).clock.now())
    return await organise(request, me, tournament_id, cancel)


@router.post("/{tournament_id}/remove", **described(TournamentDetails, Removal))
async def remove_entrant(request: Request, me: Caller, tournament_id: PathId) -> Response:
    remove = partial(organising.remove, player_id=(await read_body(request, Removal)).player)
    return await organise(request, me, tournament_id, remove)


@router.post("/{tournament_id}/correct", **described(TournamentDetails, Correction))
async def correct_result(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """In person, it also enters or settles a result. `notice` says what it could not change."""
    wish = await read_body(request, Correction)
    limits: list[Text | None] = []

    def correct(change: Change) -> None:
        limits.append(corrections.correct(change, wish))

    checked = partial(organising.as_organiser, me.id, correct)
    seen = await community_of(request).tournaments.change(tournament_id, checked)
    return await answer(request, me, seen, notice=limits[-1])


async def organise(
    request: Request, me: Player, id: str, step: Callable[[Change], None]
) -> Response:
    return await act(request, me, id, partial(organising.as_organiser, me.id, step))


async def act(request: Request, me: Player, id: str, step: Callable[[Change], None]) -> Response:
    return await answer(request, me, await community_of(request).tournaments.change(id, step))


async def answer(
    request: Request, me: Player | None, seen: TournamentSnapshot, notice: Text | None = None
) -> Response:
    details = await once(request, seen, TournamentDetails, partial(shapes.details_of, seen))
    wait = shapes.seconds_to_next_round(seen, community_of(request).tables.uptime.now())
    url = shapes.url_of(seen.tournament, address_for(request)[0])
    next_round_in = None if wait is None else round(1000 * wait)
    said = translate(notice, language_of(request)) if notice else None
    seeded_by = await community_of(request).tournaments.seeded_by(seen, me.id if me else None)
    return JsonResponse(
        replace(details, url=url, next_round_in=next_round_in, notice=said, seeded_by=seeded_by)
    )
