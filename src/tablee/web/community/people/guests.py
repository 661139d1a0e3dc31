"""Creating and renaming a guest, and moving a guest to another browser."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from tablee.community.people.guests import TRANSFER_SECONDS
from tablee.community.people.players import Player
from tablee.community.people.tokens import Credentials
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.api.presenting import address_for
from tablee.web.api.shares import in_thread
from tablee.web.community.people.signing_in import signed_in
from tablee.web.guards.throttles import CODE_GUESSES, NEW_GUESTS, RENAMES, TRANSFERS, throttle
from tablee.web.identity import Caller, MaybeCaller, community_of
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.shell.language import language_of
from tablee.web.shell.qr import qr_data_url
from tablee.web.site import site_of

router = APIRouter(prefix="/api", tags=["players"])


class Name(Struct):
    name: str


class Code(Struct):
    code: str


class Transfer(Struct):
    """`url` leads to the form with the code filled in, and `qr` is its picture as a data URL."""

    code: str
    seconds: int
    url: str
    qr: str


@router.get("/names/suggestion", **described(Name))
async def suggest_a_name(request: Request) -> Response:
    return JsonResponse(Name(await community_of(request).guests.free_name(language_of(request))))


@router.post("/guests", **described(Credentials, Name))
async def create_guest(request: Request, _refuse_the_banned: MaybeCaller) -> Response:
    if site_of(request).settings.members_only:
        raise Refusal(Kind.FORBIDDEN, "no-guests", _("This site is for its members."))
    throttle(request, NEW_GUESTS)
    body = await read_body(request, Name)
    return await signed_in(request, await community_of(request).guests.create(body.name))


@router.get("/me", **described(Player))
async def show_me(me: Caller) -> Response:
    return JsonResponse(me)


@router.patch("/me", **described(Player, Name))
async def rename_me(request: Request, me: Caller) -> Response:
    body = await read_body(request, Name)
    throttle(request, RENAMES, me.id)
    community = community_of(request)
    renamed = await community.guests.rename(me.id, body.name)
    community.sessions.forget(me.id)
    return JsonResponse(renamed)


@router.post("/me/transfer", **described(Transfer))
async def offer_transfer(request: Request, me: Caller) -> Response:
    """A one-time code that makes another browser this same guest."""
    throttle(request, TRANSFERS, me.id)
    code = await community_of(request).guests.offer_transfer(me)
    address, _local_only = address_for(request)
    # Browsers send no fragment to a server, so the code is in nobody's log.
    url = f"{address}/sign-in#code={code}"
    qr = await in_thread(request, lambda: qr_data_url(url))
    return JsonResponse(Transfer(code, TRANSFER_SECONDS, url, qr))


@router.post("/transfers", **described(Credentials, Code))
async def take_transfer(request: Request) -> Response:
    body = await read_body(request, Code)
    throttle(request, CODE_GUESSES)
    return await signed_in(request, await community_of(request).guests.take_transfer(body.code))
