"""Every page's address."""

from pathlib import Path
from typing import Any

from fastapi import FastAPI

from tablee.core.registry import game_class, game_names
from tablee.web.pages.assets import serve_folder


def install(app: FastAPI, site: Any) -> None:
    serve_folder(app, "/static", Path(__file__).parent / "static")
    for name in game_names():
        serve_folder(app, f"/games/{name}/static", game_class(name).folder() / "static")
