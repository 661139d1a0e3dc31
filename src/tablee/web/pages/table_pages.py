"""A table's page and its replay. No page holds a card: hands come by the socket alone."""

from functools import partial
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from tablee.community.results.days import date_of
from tablee.community.social.visibility.presence import blocked_by
from tablee.community.tournaments import store
from tablee.core.game import AnyGame
from tablee.core.languages import translate
from tablee.core.text import Text, _
from tablee.tables.live.live_table import LiveTable
from tablee.tables.model.events import Setup
from tablee.tables.model.history import PastPositions
from tablee.tables.model.referee.reveal import check_may_reveal, may_reveal
from tablee.tables.model.table import Table
from tablee.web.api import shapes
from tablee.web.api.presenting import TablePresenter
from tablee.web.api.shares import in_thread
from tablee.web.identity import community_of, identify, token_of, visitor_of
from tablee.web.messages import JsonResponse, described
from tablee.web.pages.frames import Recap, film, recap
from tablee.web.pages.showcase import Showcase
from tablee.web.pages.templating import page
from tablee.web.shell.language import language_of
from tablee.web.shell.lesson_links import drill_path, lesson_path
from tablee.web.shell.paces import pace_name
from tablee.web.shell.qr import qr_svg
from tablee.web.shell.responses import Content
from tablee.web.site import site_of

router = APIRouter()

SeatNumber = Annotated[int, Query(ge=0, le=1000)]


@router.get("/t/{table_id}", include_in_schema=False)
async def table_page(request: Request, table_id: str) -> Response:
    live, table = await _look_up(request, table_id)
    if table.uploaded:
        return RedirectResponse(f"/t/{table.id}/replay")
    shown = Showcase(live.table.game)
    data = shown.board_data() | {
        "id": table.id,
        "blocked": await _blocked(request),
        "playerCounts": list(shown.game.player_counts),
        "search": _search_like(table, shown.game, language_of(request)),
        "signedOut": token_of(request) is not None and visitor_of(request) is None,
        "warming": site_of(request).bot_service.pool.is_warming(table.game),
    }
    pace = (table.pace or table.rated) and pace_name(table.pace, table.rated)
    occasion, results = _contest_of(live.table.setup)
    traveller = None
    if table.tournament:
        occasion, traveller = await _round_at(request, live.table)
    return page(
        request,
        "table.html",
        shown=shown,
        table=table,
        pace=pace,
        occasion=occasion,
        traveller=traveller,
        results=results,
        sent_deal=live.table.setup.sent_deal,
        from_the_start=live.table.setup.is_from_the_deal,
        data=data,
    )


@router.get("/parts/warming/{game}", include_in_schema=False)
async def get_warming(request: Request, game: str) -> Response:
    """Whether a stand-in still plays for the game's bots."""
    return JsonResponse(site_of(request).bot_service.pool.is_warming(game))


@router.get("/t/{table_id}/replay", include_in_schema=False)
async def replay_page(request: Request, table_id: str) -> Response:
    live, table = await _look_up(request, table_id)
    if not may_reveal(live.table, live.sealed):
        return RedirectResponse(f"/t/{table.id}")
    shown = Showcase(live.table.game)
    data = {
        **shown.board_data(),
        "words": shown.move_names(),
        "kinds": {
            kind: {
                "name": name,
                "lesson": lesson_path(table.game, kind),
                "drill": drill_path(table.game, kind),
            }
            for kind, name in shown.game.mistake_kinds.items()
        },
        "hasAnalysis": shown.has_analysis,
        "table": msgspec.to_builtins(msgspec.structs.replace(table, view=None)),
    }
    can_send = table.seat is not None and live.table.setup.is_from_the_deal
    return page(request, "replay.html", shown=shown, table=table, can_send=can_send, data=data)


@router.get("/t/{table_id}/qr.svg", include_in_schema=False)
async def invitation_code(request: Request, table_id: str) -> Response:
    _live, table = await _look_up(request, table_id)
    picture = await in_thread(request, lambda: Content.of(qr_svg(table.url), "image/svg+xml"))
    return picture.respond(request, private=True)


@router.get("/parts/film/{table_id}", include_in_schema=False)
async def get_film(request: Request, table_id: str, seat: SeatNumber = 0) -> Response:
    await identify(request)
    live = await site_of(request).tables.get(table_id)
    check_may_reveal(live.table, live.sealed)
    live.table.position.view(seat)  # Refuses a seat that the game lacks.
    history = _history_of(live)
    if seat not in history.films:
        history.films[seat] = await in_thread(request, lambda: _encoded(film(history, seat)))
    content: Content = history.films[seat]
    return content.respond(request, private=True)


@router.get("/api/tables/{table_id}/recap", tags=["tables"], **described(Recap))
async def get_recap(
    request: Request, table_id: str, first: Annotated[int, Query(ge=0, le=1_000_000)] = 0
) -> Response:
    """The caller's views from ply `first` to now: the last 32 at most."""
    live, shown = await _look_up(request, table_id)
    if shown.view is None:
        return JsonResponse(Recap([]))
    if shown.seat is not None:
        await site_of(request).tables.call_offs.note_look(
            live.table, shown.seats[shown.seat].player
        )
    history = _history_of(live)
    content = await in_thread(request, lambda: _encoded(recap(history, shown.seat, first)))
    return content.respond(request, private=True)


def _history_of(live: LiveTable) -> PastPositions:
    if live.history is None or live.history.last is not live.table.state:
        live.history = PastPositions(live.table.position)
    return live.history


def _encoded(answer: object) -> Content:
    return Content.of(msgspec.json.encode(answer), "application/json")


async def _blocked(request: Request) -> list[str]:
    """All the players whom the visitor blocks, since any of them may sit down later."""
    if (visitor := visitor_of(request)) is None:
        return []
    query = blocked_by(visitor.id)
    return await community_of(request).db.read(lambda connection: list(connection.scalars(query)))


def _contest_of(setup: Setup) -> tuple[Text, str] | tuple[None, None]:
    """For a daily or a sent deal, what to call it and the address of its results."""
    if setup.day is not None:
        return _("Deal of the day"), f"/daily?day={date_of(setup.day)}"
    if setup.sent_deal:
        return _("A friend’s deal"), f"/deals/{setup.sent_deal}"
    return None, None


async def _round_at(request: Request, table: Table) -> tuple[Text, str | None]:
    """What a tournament's game is called, and the address of its traveller if it has one."""
    found = await community_of(request).db.read(partial(store.round_at, table_id=table.id))
    if found is None:
        return _("Tournament"), None
    number, count, game = found
    round = _("Tournament, round {number} of {count}", number=number, count=count)
    label = _("{round}, game {number}", round=round, number=game) if game > 1 else round
    traveller = f"/tournaments/{table.setup.tournament}/traveller?round={number}"
    return label, traveller if table.setup.shared_deal else None


def _search_like(table: shapes.ShownTable, game: AnyGame, language: str) -> dict[str, str | None]:
    """What “New opponent” searches for. Quick match takes a preset, and never house rules."""
    preset = game.preset or next(iter(game.presets), None)
    words = [
        game.title,
        preset.label if preset and len(game.presets) > 1 else None,
        pace_name(table.pace),
        _("Rated") if table.rated and table.pace else None,
    ]
    summary = " · ".join(translate(text, language) for text in words if text)
    return {"preset": preset.name if preset else None, "summary": summary}


async def _look_up(request: Request, table_id: str) -> tuple[LiveTable, shapes.ShownTable]:
    caller = await identify(request)
    live = await site_of(request).tables.get(table_id)
    return live, TablePresenter(request, caller.id if caller else None).table(live)
