"""A game's tutorial, its rules and any other page that it brings."""

from fastapi import APIRouter, HTTPException, Request, Response

from tablee.core.game import AnyGame
from tablee.core.registry import game_names, load
from tablee.web.pages import templating
from tablee.web.pages.frames import tutorial_steps
from tablee.web.pages.showcase import Showcase
from tablee.web.shell.rendering import render

router = APIRouter(prefix="/games/{name}", include_in_schema=False)


@router.get("/tutorial")
async def tutorial_page(request: Request, name: str) -> Response:
    tutorial = _game(name).tutorial()
    if tutorial is None:
        raise HTTPException(404)
    shown = Showcase(load(name, **tutorial.options))
    steps = tutorial_steps(shown.game, tutorial)
    lesson = {"game": name, "options": shown.game.options, "steps": steps}
    return templating.page(request, "tutorial.html", shown=shown, data=shown.board_data() | lesson)


@router.get("/{page}")
async def own_page(request: Request, name: str, page: str) -> Response:
    game = _game(name)
    if page not in Showcase(game).pages:
        raise HTTPException(404)
    return render(request, f"{page}.html", folder=game.folder() / "templates", game=game)


def _game(name: str) -> AnyGame:
    if name not in game_names():
        raise HTTPException(404)
    return load(name)
