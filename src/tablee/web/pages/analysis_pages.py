"""The analysis board, and the page on which a position is set up for it."""

from functools import partial
from itertools import islice
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from tablee.ai.review.grades import Scale
from tablee.coaching.fair_play import check_may_consult
from tablee.core.errors import InvalidPosition
from tablee.core.game import AnyGame
from tablee.core.languages import translate
from tablee.core.positions import game_of, parse_position
from tablee.core.records import positions
from tablee.core.text import Text, _, ngettext
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.api.presenting import address_for
from tablee.web.api.shares import in_thread
from tablee.web.identity import MaybeCaller
from tablee.web.pages.showcase import Showcase
from tablee.web.pages.templating import page
from tablee.web.shell.language import language_of
from tablee.web.site import site_of

router = APIRouter(include_in_schema=False)


def analysis_path(game: AnyGame, view: Any, move: str | None = None) -> str | None:
    """The board at this position, with a move to point out. None for a game that has no board."""
    if not Showcase(game).has_analysis:
        return None
    query = {"position": game.format_position(view)} | ({"move": move} if move else {})
    return f"/analyse?{urlencode(query)}"


@router.get("/analyse")
async def analysis_page(request: Request, me: MaybeCaller, position: str = "") -> Response:
    site, player = site_of(request), me.id if me else None
    if not position:
        return RedirectResponse("/practice#analysis")
    try:
        game, view = parse_position(position)
    except InvalidPosition:
        return await setup_page(request, me, position)
    await check_may_consult(site.tables, player, (game, view))
    shown, text = Showcase(game), game.format_position(view)
    base, local_only = address_for(request)
    data = {
        **shown.board_data(),
        "words": shown.move_names(),
        "options": game.options,
        "position": text,
        "digits": Scale.of(game).digits,
        "base": base,
        "setup": shown.setup,
    }
    say = partial(translate, language=language_of(request))
    hand = ", ".join(say(game.notation_or_refuse().card_name(card)) for card in view.hand)
    return page(
        request,
        "analysis.html",
        shown=shown,
        heading=_title(game, view),
        description=_("Your hand: {cards}. See how the expert ranks every move.", cards=hand),
        url=f"{base}/analyse?position={text}",
        local_only=local_only,
        data=data,
    )


@router.get("/analyse/set-up")
async def setup_page(request: Request, me: MaybeCaller, position: str = "") -> Response:
    """It takes any position whose game it can tell, so that a wrong one can be mended."""
    game = game_of(position)
    notation, shown = game.notation_or_refuse(), Showcase(game)
    await check_may_consult(site_of(request).tables, me.id if me else None)
    data = {
        "setup": shown.setup,
        "position": position,
        "options": game.options,
        "deck": [{"card": card, "code": notation.code(card)} for card in game.deck()],
    }
    return page(request, "setup.html", shown=shown, data=data)


@router.get("/t/{table_id}/analyse")
async def analyse_replay(
    request: Request, table_id: str, ply: Annotated[int, Query(ge=0, le=1_000_000)] = 0
) -> Response:
    """To the position before a finished game's move, as the seat that made it saw it."""
    record = await site_of(request).tables.record(table_id)
    moves = record["moves"]
    ply = min(ply, len(moves) - (record["winners"] is not None))
    if ply < 0:
        raise Refusal(Kind.INVALID, "no-such-ply", _("There is nothing left to play from there."))
    state = await in_thread(request, lambda: next(islice(positions(record), ply, None)))
    state.game.notation_or_refuse()
    made = moves[ply] if ply < len(moves) else None
    return RedirectResponse(analysis_path(state.game, state.view(state.turn), made) or "/")


def _title(game: AnyGame, view: Any) -> Text:
    scores = [str(score).replace("-", "−") for score in view.scores]
    return ngettext(
        "{game}: what would you play at {scores}, with {n} card left?",
        "{game}: what would you play at {scores}, with {n} cards left?",
        view.deck_size,
        game=game.title,
        scores=" : ".join(scores[view.turn :] + scores[: view.turn]),
    )
