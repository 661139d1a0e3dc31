"""Finding someone to play: the lobby, quick match and challenges."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec import Struct
from sqlalchemy import Connection

from tablee.community.matchmaking import challenges
from tablee.community.matchmaking.lobby import LobbyView
from tablee.community.matchmaking.pools import SEARCH_PATTERN, Pool, Wish
from tablee.community.matchmaking.quick_match import BOT_OFFER_SECONDS
from tablee.community.results.listings import Listing, listing
from tablee.core.languages import translate
from tablee.core.options import Value
from tablee.web.community.matchmaking.presenting import wish_facts
from tablee.web.guards.throttles import CHALLENGES, throttle
from tablee.web.identity import Caller, MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.shell.language import language_of

router = APIRouter(prefix="/api", tags=["lobby"])


class Offer(Struct):
    """Others who want the same game on other terms. To accept, add their `wish` to `also`.

    `differences` has, for each field that differs from the caller's, their choice in words.
    """

    wish: Wish
    seekers: int
    differences: dict[str, str]


class Search(Struct):
    """`table` is set once a game is found. `seekers` counts the caller too.

    `offer_bot` comes true when `waited` reaches `bot_after` seconds.
    """

    table: str | None
    waited: int
    seekers: int
    offer_bot: bool
    bot_after: int
    options: dict[str, Value]
    offers: list[Offer]


class SearchEnded(Struct):
    """`table` is set if a game was found before the search could be ended."""

    table: str | None


class Challenges(Struct):
    challenges: list[Listing]


@router.get("/lobby", **described(LobbyView))
async def show_lobby(request: Request, me: MaybeCaller) -> Response:
    snapshot = await community_of(request).lobby.snapshot()
    return JsonResponse(snapshot.view_for(me.id if me else None))


@router.put("/match", **described(Search, Wish))
async def seek_match(request: Request, me: Caller) -> Response:
    """Look for opponents. Send the same request every two seconds until it gives a table."""
    wish = await read_body(request, Wish)
    progress = await community_of(request).quick_match.seek(me, wish)
    language = language_of(request)

    def offer(pool: Pool) -> Offer:
        facts = wish_facts(pool.wish)
        words = {name: translate(facts[name], language) for name in wish.differences(pool.wish)}
        return Offer(pool.wish, pool.seekers, words)

    search = Search(
        table=progress.table,
        waited=int(progress.waited),
        seekers=progress.seekers,
        offer_bot=progress.table is None and progress.waited >= BOT_OFFER_SECONDS,
        bot_after=BOT_OFFER_SECONDS,
        options=wish.game_for(wish.players).options,
        offers=[offer(pool) for pool in progress.nearby],
    )
    return JsonResponse(search)


@router.delete("/match", **described(SearchEnded))
async def end_search(
    request: Request,
    me: Caller,
    search: Annotated[str | None, Query(pattern=SEARCH_PATTERN)] = None,
) -> Response:
    """End the search that has this id, or else the one that has none."""
    return JsonResponse(SearchEnded(await community_of(request).quick_match.cancel(me.id, search)))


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
