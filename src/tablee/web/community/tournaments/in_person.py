"""The routes of tournaments that are played with real cards."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from msgspec import Struct

from tablee.community.tournaments.corrections import Scores
from tablee.community.tournaments.in_person import additions, lookup, results
from tablee.web.community.common import PathId
from tablee.web.community.tournaments.presenting import presenter_of
from tablee.web.community.tournaments.routes import act, organise
from tablee.web.community.tournaments.shapes import TournamentDetails
from tablee.web.guards.throttles import RESULTS, throttle
from tablee.web.identity import Caller, MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.shell.language import language_of

router = APIRouter(tags=["tournaments"])

GameName = Annotated[str, Path(pattern=r"^[\w.-]{1,100}$")]


class SentResult(Struct):
    """`scores` are by seat, and the highest wins. In a match, `game` counts from 1, and is by
    default the latest.
    """

    round: int
    scores: Scores
    game: int | None = None


class Addition(Struct):
    name: str


@router.post("/api/tournaments/{tournament_id}/report", **described(TournamentDetails, SentResult))
async def report_result(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """It counts once another player of that pairing sends the same."""
    sent = await read_body(request, SentResult)
    throttle(request, RESULTS, me.id)
    report = partial(
        results.report, player_id=me.id, round=sent.round, scores=sent.scores, game=sent.game
    )
    return await act(request, me, tournament_id, report)


@router.post("/api/tournaments/{tournament_id}/add", **described(TournamentDetails, Addition))
async def add_entrant(request: Request, me: Caller, tournament_id: PathId) -> Response:
    """Enter someone who has no phone, or bring them back. The name may be an account's."""
    name, community = (await read_body(request, Addition)).name, community_of(request)
    throttle(request, RESULTS, me.id)
    add = partial(additions.add, db=community.db, name=name, now=community.clock.now())
    return await organise(request, me, tournament_id, add)


@router.get("/parts/real-tables/{game}", include_in_schema=False)
async def real_tables(request: Request, me: MaybeCaller, game: GameName) -> Response:
    """Where the caller is playing this game, so that a score pad can send the result."""
    my_id = me.id if me else ""
    found = [
        presenter_of(seen, language_of(request)).real_table(pairing)
        for seen in await community_of(request).tournaments.going_on_in_person(my_id)
        if seen.tournament.game == game and (pairing := lookup.game_of(seen, my_id))
    ]
    return JsonResponse({"tables": found})
