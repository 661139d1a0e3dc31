"""Adds the community to the site."""

from fastapi import Depends, FastAPI

from tablee.web.community import (
    account_pages,
    accounts,
    chat,
    friends,
    guests,
    matchmaking,
    moderation,
    moderation_pages,
    pages,
    profiles,
    push,
    stream,
)
from tablee.web.community.tournaments import downloads
from tablee.web.community.tournaments import pages as tournament_pages
from tablee.web.community.tournaments import routes as tournaments
from tablee.web.identity import note_visitor


def install(app: FastAPI) -> None:
    for module in guests, accounts, profiles, matchmaking, chat, push, stream:
        app.include_router(module.router)
    for module in friends, tournaments, downloads, moderation:
        app.include_router(module.router)
    for module in account_pages, pages, tournament_pages, moderation_pages:
        app.include_router(module.router, dependencies=[Depends(note_visitor)])
