"""Adds the routes and pages of the community's features to the site."""

from fastapi import Depends, FastAPI

from tablee.web.community.deals import pages as deal_pages
from tablee.web.community.deals import routes as deals
from tablee.web.community.matchmaking import pages as lobby_pages
from tablee.web.community.matchmaking import routes as matchmaking
from tablee.web.community.moderation import pages as moderation_pages
from tablee.web.community.moderation import reports
from tablee.web.community.moderation import routes as moderation
from tablee.web.community.people import accounts, bot_accounts, guests
from tablee.web.community.people import pages as account_pages
from tablee.web.community.personal_data import routes as personal_data
from tablee.web.community.results import pages as results_pages
from tablee.web.community.results import routes as results
from tablee.web.community.series import pages as series_pages
from tablee.web.community.series import routes as series
from tablee.web.community.social import chat, friends, profiles, push, stream
from tablee.web.community.social import pages as social_pages
from tablee.web.community.tournaments import downloads, editing, forms, in_person, traveller
from tablee.web.community.tournaments import pages as tournament_pages
from tablee.web.community.tournaments import routes as tournaments
from tablee.web.identity import note_visitor

ROUTES = (
    *(guests, accounts, bot_accounts),
    results,
    *(profiles, chat, friends, push, stream),
    matchmaking,
    deals,
    *(tournaments, editing, in_person, downloads),
    series,
    *(reports, moderation),
    personal_data,
)
PAGES = (
    account_pages,
    results_pages,
    social_pages,
    lobby_pages,
    deal_pages,
    forms,
    tournament_pages,
    traveller,
    series_pages,
    moderation_pages,
)


def install(app: FastAPI) -> None:
    for module in ROUTES:
        app.include_router(module.router)
    for module in PAGES:
        app.include_router(module.router, dependencies=[Depends(note_visitor)])
