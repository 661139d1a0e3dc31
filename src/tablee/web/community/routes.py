"""Adds the community to the site."""

from typing import TYPE_CHECKING

from fastapi import FastAPI

from tablee.community.community import Community
from tablee.web.community import guests

if TYPE_CHECKING:
    from tablee.web.site import Site


def install(app: FastAPI, site: "Site") -> None:
    app.state.community = Community(site.db, site.clock)
    app.include_router(guests.router)
