"""The guests that a browser has been, and can be again.

A guest has no password, so their token is the only way to their games. When another player takes
over the browser's session cookie, that token moves to a second cookie.
"""

from functools import partial

from fastapi import Request, Response

from tablee.community.people.players import Player
from tablee.community.people.tokens import TokenHolder
from tablee.community.personal_data.inventory import worth_keeping
from tablee.tables.model.table import Table
from tablee.web.identity import COOKIE, community_of, set_cookie, token_of, visitor_of
from tablee.web.shell.cookies import guest_tokens, set_guest_tokens
from tablee.web.site import site_of


async def switch_to(request: Request, response: Response, player_id: str, token: str) -> None:
    """Make the browser this player, and set aside the guest that it was, if any."""
    set_cookie(request, response, token)
    if _uses_cookies(request):
        before = guest_tokens(request)
        guests = await _guests(request, [request.cookies.get(COOKIE, ""), *before], player_id)
        if guests or before:
            set_guest_tokens(request, response, [guest.token for guest in guests])


async def guests_set_aside(request: Request) -> list[TokenHolder]:
    """The latest first. Also notes their tokens, so that the page's cookie drops expired ones."""
    if not _uses_cookies(request):
        return []
    me = visitor_of(request)
    guests = await _guests(request, guest_tokens(request), me.id if me else None)
    request.state.guest_tokens = [guest.token for guest in guests]
    return guests


async def games_of(request: Request, guest: Player) -> list[Table]:
    """The unfinished tables at which a guest sits, the most pressing first. Not invitations."""
    return [
        live.table
        for live in await site_of(request).tables.unfinished_of(guest.id)
        if any(seat.kind == "human" and seat.player == guest.id for seat in live.table.seats)
    ]


async def _guests(request: Request, tokens: list[str], but: str | None) -> list[TokenHolder]:
    if not any(tokens):
        return []
    found = await community_of(request).db.read(partial(worth_keeping, held=tokens))
    return [guest for guest in found if guest.player.id != but]


def _uses_cookies(request: Request) -> bool:
    """False for a program that sends a bearer token, which keeps its tokens itself."""
    return token_of(request) == request.cookies.get(COOKIE)
