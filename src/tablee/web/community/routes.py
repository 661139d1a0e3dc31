"""Adds the community to the site."""

from pathlib import Path

from fastapi import Depends, FastAPI

from tablee.web.community import (
    account_pages,
    accounts,
    chat,
    guests,
    matchmaking,
    pages,
    profiles,
    push,
    stream,
)
from tablee.web.identity import note_visitor
from tablee.web.shell.assets import serve_files


def install(app: FastAPI) -> None:
    for module in guests, accounts, profiles, matchmaking, chat, push, stream:
        app.include_router(module.router)
    app.include_router(account_pages.router, dependencies=[Depends(note_visitor)])
    app.include_router(pages.router, dependencies=[Depends(note_visitor)])
    serve_files(app, "/community/static", Path(__file__).parent / "static")
