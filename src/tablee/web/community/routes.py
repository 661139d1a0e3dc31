"""Adds the routes and pages of the community's features to the site."""

from fastapi import Depends, FastAPI

from tablee.web.community.matchmaking import routes as matchmaking
from tablee.web.community.moderation import pages as moderation_pages
from tablee.web.community.moderation import routes as moderation
from tablee.web.community.people import accounts, guests
from tablee.web.community.people import pages as account_pages
from tablee.web.community.social import chat, friends, profiles, push, stream
from tablee.web.community.social import pages as social_pages
from tablee.web.community.tournaments import downloads
from tablee.web.community.tournaments import pages as tournament_pages
from tablee.web.community.tournaments import routes as tournaments
from tablee.web.identity import note_visitor


def install(app: FastAPI) -> None:
    for module in guests, accounts, profiles, matchmaking, chat, push, stream:
        app.include_router(module.router)
    for module in friends, tournaments, downloads, moderation:
        app.include_router(module.router)
    for module in account_pages, social_pages, tournament_pages, moderation_pages:
        app.include_router(module.router, dependencies=[Depends(note_visitor)])
