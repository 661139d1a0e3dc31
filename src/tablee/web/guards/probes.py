"""Health checks and metrics, for a supervisor, a load balancer and Prometheus."""

import asyncio
import hmac
import math
import time

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.runtime.single_flight import SingleFlight
from tablee.storage.errors import StorageUnavailable
from tablee.web.messages import JsonResponse, described
from tablee.web.site import Site, site_of

STORAGE_SECONDS = 3
SECONDS_BETWEEN_CHECKS = 0.1

router = APIRouter(tags=["operating"])


class Health(msgspec.Struct):
    status: str = "ok"


def storage_check(site: Site) -> SingleFlight:
    """Anyone may probe at any rate, so probes share a check, and checks are spaced out."""
    ended = -math.inf

    async def check() -> None:
        nonlocal ended
        await asyncio.sleep(max(0, ended + SECONDS_BETWEEN_CHECKS - time.monotonic()))
        try:
            await site.db.check()
            # A full disk can be read, so only a write tells.
            await site.node.beat()
        finally:
            ended = time.monotonic()

    return SingleFlight(check)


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
            await request.app.state.storage_check.join()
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
