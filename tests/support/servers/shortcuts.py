"""Savings for the sites that tests start in their own process. Server processes get none."""

import asyncio
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from argon2 import PasswordHasher

from tablee.web.app import create_app

_included_routers = {}


def _app_with_shared_routers(site):
    """FastAPI analyses every route again for each app, which costs more than most tests do.

    A route finds its site through the request, so apps can share them.
    """
    app = create_app(site)
    for index, route in enumerate(app.router.routes):
        if router := getattr(route, "original_router", None):
            app.router.routes[index] = _included_routers.setdefault(id(router), route)
    return app


def _cheap_hasher(**_costs):
    return PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


@contextmanager
def shortcuts():
    # uvicorn sleeps for a tenth of a second, twice, whenever a server stops.
    hurried = SimpleNamespace(**vars(asyncio) | {"sleep": lambda delay: asyncio.sleep(delay / 10)})
    with (
        patch("uvicorn.server.asyncio", hurried),
        patch("tablee.web.serving.server.create_app", _app_with_shared_routers),
        patch("tablee.community.people.passwords.PasswordHasher", _cheap_hasher),
    ):
        yield
