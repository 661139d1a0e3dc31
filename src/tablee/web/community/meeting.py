"""Finding someone to play: the lobby, quick match and challenges."""

from functools import partial

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from sqlalchemy import Connection

from tablee.community import challenges
from tablee.community.lobby import Room
from tablee.community.matching import Search, Wish
from tablee.community.seating import Listing, listing
from tablee.web.community.throttles import CHALLENGES, throttle
from tablee.web.identity import Caller, MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described, read_body

router = APIRouter(prefix="/api", tags=["lobby"])


class SearchEnded(Struct):
    """`table` is set if a game was found before the search could be ended."""

    table: str | None


class Challenges(Struct):
    challenges: list[Listing]


@router.get("/lobby", **described(Room))
async def show_lobby(request: Request, _me: MaybeCaller) -> Response:
    return JsonResponse(await community_of(request).lobby.room())


@router.put("/match", **described(Search, Wish))
async def seek_match(request: Request, me: Caller) -> Response:
    """Look for opponents. Send the same request every two seconds until it gives a table."""
    wish = await read_body(request, Wish)
    return JsonResponse(await community_of(request).matching.seek(me, wish))


@router.delete("/match", **described(SearchEnded))
async def end_search(request: Request, me: Caller) -> Response:
    return JsonResponse(SearchEnded(await community_of(request).matching.cancel(me.id)))


@router.post("/challenges", **described(Listing, challenges.Challenge))
async def send_challenge(request: Request, me: Caller) -> Response:
    """Open a table for two, with the other seat kept for `player`."""
    challenge = await read_body(request, challenges.Challenge)
    throttle(request, CHALLENGES, me.id)
    community = community_of(request)

    def work(connection: Connection) -> Listing:
        table_id = challenges.send(community.db, connection, community.tables, me.id, challenge)
        return listing(connection, table_id)

    return JsonResponse(await community.db.write(work))


@router.get("/challenges", **described(Challenges))
async def list_challenges(request: Request, me: Caller) -> Response:
    """Tables that keep a seat for the caller, who accepts with `join` and declines with `leave`."""
    awaiting = partial(challenges.awaiting, player_id=me.id)
    return JsonResponse(Challenges(await community_of(request).db.read(awaiting)))
