"""Adds the community to the site."""

from pathlib import Path

from fastapi import FastAPI

from tablee.community.accounts import Registration
from tablee.community.community import Community
from tablee.web.community import accounts, chat, guests, meeting, pages, profiles, push, stream
from tablee.web.pages.assets import serve_folder
from tablee.web.site import Site


def install(app: FastAPI, site: Site) -> None:
    registration = Registration(site.settings.registration, site.settings.invitation_code)
    community = Community(site.db, site.clock, site.tables, registration, site.address)
    app.state.community = community
    site.services.append(community)
    for module in guests, accounts, profiles, meeting, chat, push, stream, pages:
        app.include_router(module.router)
    serve_folder(app, "/community/static", Path(__file__).parent / "static")
