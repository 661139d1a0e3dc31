"""The whole site as one ASGI application. `Site.running` must be entered around its use."""

from functools import partial
from importlib.metadata import version

from fastapi import FastAPI

from tablee.web import errors
from tablee.web.api import evaluations, reviews
from tablee.web.api import routes as table_routes
from tablee.web.api import socket as table_socket
from tablee.web.community import routes as community_routes
from tablee.web.guards import setup as guards
from tablee.web.messages import JsonResponse, describe_api
from tablee.web.pages import routes as page_routes
from tablee.web.shell import inbox
from tablee.web.shell import routes as shell_routes
from tablee.web.shell.assets import routes as asset_routes
from tablee.web.site import Site
from tablee.web.sockets import DirectSockets


def create_app(site: Site) -> FastAPI:
    app = FastAPI(
        title="Tablée",
        version=version("tablee"),
        description="Get a token from `POST /api/guests`, and send it as a bearer token.",
        default_response_class=JsonResponse,
        # The usual viewers of the description load their code from another site.
        docs_url=None,
        redoc_url=None,
    )
    app.state.site = site
    app.openapi = partial(describe_api, app)  # type: ignore[method-assign]
    errors.install(app)
    asset_routes.install(app)
    app.include_router(table_routes.router)
    app.include_router(table_socket.router)
    app.add_middleware(DirectSockets, router=table_socket.router)
    app.include_router(reviews.router)
    app.include_router(evaluations.router)
    app.include_router(shell_routes.router)
    app.include_router(inbox.router)
    community_routes.install(app)
    page_routes.install(app)
    guards.install(app, site)
    return app
