"""Downloading and erasing the caller's data."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from tablee.community.personal_data.export import Export, export
from tablee.web.community.common import Done, FormText
from tablee.web.community.people.signing_in import signed_out
from tablee.web.guards.throttles import EXPORTS, throttle, throttle_guess
from tablee.web.identity import CallerEvenIfBanned, community_of
from tablee.web.messages import JsonResponse, described, read_body

router = APIRouter(prefix="/api", tags=["accounts"])


class Confirmation(Struct):
    """Guests have no password, and leave it out."""

    password: FormText = ""


@router.get("/me/export", **described(Export))
async def export_my_data(request: Request, me: CallerEvenIfBanned) -> Response:
    throttle(request, EXPORTS, me.id)
    community = community_of(request)
    data = await export(community.db, community.tables.threads, me.id)
    return JsonResponse(data, headers={"Content-Disposition": 'attachment; filename="tablee.json"'})


@router.post("/me/deletion", **described(Done, Confirmation))
async def delete_me(request: Request, me: CallerEvenIfBanned) -> Response:
    """Resign every game and erase the player. Opponents keep their games, without the name."""
    body = await read_body(request, Confirmation)
    community = community_of(request)
    if me.kind != "guest":
        throttle_guess(request, me.name)
        await community.accounts.confirm(me, body.password)
    await community.delete_player(me.id)
    return signed_out()
