"""A browser's subscription to Web Push."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from tablee.community.social.web_push import Subscription
from tablee.web.api.presenting import address_for
from tablee.web.community.common import Done
from tablee.web.identity import Caller, community_of, token_of
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.shell.language import language_of

router = APIRouter(prefix="/api/push", tags=["push"])


class PushKey(Struct):
    """The site's public VAPID key, or null if it sends no push messages."""

    key: str | None


@router.get("", **described(PushKey))
async def show_push_key(request: Request, _me: Caller) -> Response:
    return JsonResponse(PushKey(await community_of(request).push.public_key()))


@router.put("", **described(Done, Subscription))
async def subscribe(request: Request, me: Caller) -> Response:
    """Be told of turns in correspondence games, until this session ends."""
    device = await read_body(request, Subscription)
    community = community_of(request)
    token, language = token_of(request) or "", language_of(request)
    await community.push.subscribe(me.id, token, device, language, address_for(request)[0])
    return JsonResponse(Done())


@router.delete("", **described(Done))
async def unsubscribe(request: Request, _me: Caller) -> Response:
    await community_of(request).push.unsubscribe(token_of(request) or "")
    return JsonResponse(Done())
