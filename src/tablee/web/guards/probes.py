"""The routes that a supervisor, a load balancer and Prometheus ask."""

import asyncio
import hmac

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from tablee.core.text import _
from tablee.storage.errors import StorageUnavailable
from tablee.tables.refusals import Kind, Refusal
from tablee.web.messages import JsonResponse, described
from tablee.web.site import site_of

STORAGE_SECONDS = 3

router = APIRouter(tags=["operating"])


class Health(msgspec.Struct):
    status: str = "ok"


@router.head("/livez", include_in_schema=False)
@router.get("/livez", **described(Health))
async def alive() -> Response:
    """Liveness: the process answers. If it does not, restart it."""
    return JsonResponse(Health())


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", **described(Health))
async def ready(request: Request) -> Response:
    """Readiness: this node can serve. It cannot while its storage fails, or while it stops."""
    site = site_of(request)
    if site.draining:
        raise Refusal(Kind.UNAVAILABLE, "stopping", _("The server is stopping."), retry_after=1)
    try:
        async with asyncio.timeout(STORAGE_SECONDS):
            await site.db.check()
            # A full disk can be read, so only a write tells.
            await site.node.beat()
    except TimeoutError:
        raise StorageUnavailable from None
    return JsonResponse(Health())


@router.get("/metrics", include_in_schema=False)
async def metrics(request: Request) -> Response:
    if not (token := site_of(request).settings.metrics_token):
        raise HTTPException(404)
    given = request.headers.get("authorization", "").encode("latin-1")
    if not hmac.compare_digest(given, f"Bearer {token}".encode()):
        raise Refusal(Kind.UNAUTHENTICATED, "unauthenticated", _("This needs the metrics token."))
    return Response(generate_latest(request.app.state.metrics), media_type=CONTENT_TYPE_LATEST)
