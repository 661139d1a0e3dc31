"""The table routes. Most run one decision of the referee, and answer with the table."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVarTuple

from fastapi import APIRouter, Depends, Request, Response

from tablee.ai.review.commentary import shown_marks
from tablee.coaching.fair_play import check_may_consult, is_guarded
from tablee.community.people.names import clean_name
from tablee.core.errors import IllegalMove
from tablee.core.languages import translate
from tablee.core.records import read_record
from tablee.runtime.fairness import Share
from tablee.tables.live import rematches
from tablee.tables.live.contacts import EVERY_TABLE
from tablee.tables.live.live_table import LiveTable
from tablee.tables.model import setups
from tablee.tables.model.events import Event, Setup
from tablee.tables.model.referee import assists, checks, leaving, moves, seating
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table
from tablee.web.api import shapes
from tablee.web.api.presenting import TablePresenter
from tablee.web.api.record_names import names_at, names_in
from tablee.web.api.shares import in_thread
from tablee.web.guards.throttles import HINTS, NEW_TABLES, UPLOADS, throttle
from tablee.web.identity import Caller, MaybeCaller
from tablee.web.messages import JsonResponse, described, read_body
from tablee.web.shell.language import language_of
from tablee.web.site import site_of

Ts = TypeVarTuple("Ts")

router = APIRouter(prefix="/api", tags=["tables"])


async def _id_of(caller: Caller) -> str:
    return caller.id


PlayerId = Annotated[str, Depends(_id_of)]


@router.post("/tables/{table_id}/moves", **described(shapes.ShownTable, shapes.MoveRequest))
async def move(table_id: str, request: Request, player: PlayerId) -> Response:
    """Make a move. The answer comes once it is on disk, and sending it again is harmless."""
    sent = await read_body(request, shapes.MoveRequest)
    try:
        return await _change(
            request, table_id, player, moves.move, sent.ply, sent.move, sent.version
        )
    except IllegalMove:
        # The refusal tells whether the player holds a card, so it counts as seeing their hand.
        tables = site_of(request).tables
        await tables.call_offs.note_look((await tables.cache.get(table_id)).table, player)
        raise


@router.post("/tables", **described(shapes.ShownTable, shapes.NewTable))
async def create_table(request: Request, player: PlayerId) -> Response:
    """Open a table. Play starts as soon as no seat is open."""
    throttle(request, NEW_TABLES, player)
    wish = await read_body(request, shapes.NewTable)
    setup = Setup(
        "chosen",
        wish.game,
        tuple(_seat(wanted, player) for wanted in wish.seats),
        wish.options or {},
        host=player,
        pace=wish.pace,
        rated=wish.rated,
        public=wish.public,
    )
    return await _answer(request, await site_of(request).tables.create(setup), player)


@router.get("/tables", **described(shapes.TableList))
async def my_tables(request: Request, caller: Caller) -> Response:
    """The caller's unfinished tables, with those that await their move first."""
    tables, presenter = site_of(request).tables, TablePresenter(request, caller.id)
    if caller.kind == "program":
        tables.contacts.note(EVERY_TABLE, caller.id)
    mine = []
    for live in await tables.unfinished_of(caller.id, or_hosted=True):
        await tables.call_offs.note_look(live.table, caller.id)
        mine.append(presenter.table(live))
    return JsonResponse(shapes.TableList(mine))


@router.get("/tables/{table_id}", **described(shapes.ShownTable))
async def get_table(
    table_id: str, request: Request, caller: MaybeCaller, seat: int | None = None
) -> Response:
    """The table as the caller may see it, from any `seat` of theirs, or else as a spectator."""
    live, player = await site_of(request).tables.get(table_id), caller.id if caller else None
    if seat is not None:
        checks.playing_seat(live.table, player or "", seat)
    return await _answer(request, live, player, seat)


@router.post("/tables/{table_id}/join", **described(shapes.ShownTable))
async def join(table_id: str, request: Request, player: PlayerId) -> Response:
    """Take an open seat."""
    return await _answer(request, await site_of(request).tables.join(table_id, player), player)


@router.post("/tables/{table_id}/leave", **described(shapes.ShownTable))
async def leave(table_id: str, request: Request, player: PlayerId) -> Response:
    """Leave a waiting room, or decline a rematch. A host thus calls it off, or a game of bots."""
    return await _change(request, table_id, player, leaving.leave)


@router.post(
    "/tables/{table_id}/seats/{seat}/bot", **described(shapes.ShownTable, shapes.BotChoice)
)
async def seat_bot(table_id: str, seat: int, request: Request, player: PlayerId) -> Response:
    """As the host, give an open seat to a bot."""
    level = (await read_body(request, shapes.BotChoice)).level
    return await _change(request, table_id, player, seating.seat_bot, seat, level)


@router.delete("/tables/{table_id}/seats/{seat}/bot", **described(shapes.ShownTable))
async def remove_bot(table_id: str, seat: int, request: Request, player: PlayerId) -> Response:
    """As the host, free a bot's seat in the waiting room."""
    return await _change(request, table_id, player, seating.remove_bot, seat)


@router.post(
    "/tables/{table_id}/seats/{seat}/name", **described(shapes.ShownTable, shapes.Nickname)
)
async def name_seat(table_id: str, seat: int, request: Request, player: PlayerId) -> Response:
    """Name one of the people who share the caller's device. Only the caller sees it."""
    typed = (await read_body(request, shapes.Nickname)).name
    nickname = clean_name(typed) if typed.strip() else None
    return await _change(request, table_id, player, seating.name_seat, seat, nickname)


@router.post("/tables/{table_id}/start", **described(shapes.ShownTable))
async def start(table_id: str, request: Request, player: PlayerId) -> Response:
    """As the host, start without the seats that are still open."""
    return await _change(request, table_id, player, seating.start)


@router.get("/tables/{table_id}/resign", **described(shapes.Resignation))
async def resignation(table_id: str, request: Request, player: PlayerId) -> Response:
    """What resigning now would do."""
    tables = site_of(request).tables
    table = (await tables.get(table_id)).table
    counts = await tables.call_offs.would_count(table, checks.playing_seat(table, player))
    return JsonResponse(shapes.Resignation(counts))


@router.post("/tables/{table_id}/resign", **described(shapes.ShownTable))
async def resign(
    table_id: str,
    request: Request,
    player: PlayerId,
    seat: int | None = None,
    call_off: bool = False,
) -> Response:
    """Give up, for any `seat` of one's own. With `call_off`, only if that would not be a loss."""
    if call_off:
        live = await site_of(request).tables.call_off(table_id, player)
        return await _answer(request, live, player)
    return await _change(request, table_id, player, leaving.resign, seat)


@router.post("/tables/{table_id}/claim", **described(shapes.ShownTable))
async def claim(table_id: str, request: Request, player: PlayerId) -> Response:
    """Have an absent player to move leave, as if their time had run out."""
    return await _answer(request, await site_of(request).tables.claim(table_id, player), player)


@router.post("/tables/{table_id}/seats/{seat}/lend", **described(shapes.ShownTable))
async def lend(table_id: str, seat: int, request: Request, player: PlayerId) -> Response:
    """At an unrated table, have a bot play for someone who is absent."""
    tables = site_of(request).tables
    live = await tables.get(table_id)
    return await _change(
        request,
        table_id,
        player,
        lambda table, lender: assists.lend(table, lender, seat, live.present, tables.uptime.now()),
    )


@router.post("/tables/{table_id}/reclaim", **described(shapes.ShownTable))
async def reclaim(table_id: str, request: Request, player: PlayerId) -> Response:
    """Take one's seat back from the bot that it was lent to."""
    return await _change(request, table_id, player, assists.reclaim)


@router.post("/tables/{table_id}/takeback", **described(shapes.ShownTable, shapes.TakebackAnswer))
async def take_back(table_id: str, request: Request, player: PlayerId) -> Response:
    """Ask to take back one's last turn, or answer such a request. Bots always agree."""
    agree = (await read_body(request, shapes.TakebackAnswer)).agree
    return await _change(request, table_id, player, assists.take_back, agree)


@router.post("/tables/{table_id}/hint", **described(shapes.ShownHint))
async def hint(table_id: str, request: Request, player: PlayerId) -> Response:
    """The expert's move, at an unrated table. The others see that a hint was used."""
    throttle(request, HINTS, player)
    site = site_of(request)
    if (table := (await site.tables.get(table_id)).table).practice:
        # A guarded table would be taken for the very game that must not be asked about.
        position = None if is_guarded(table) else (table.game, table.position.view(table.turn))
        await check_may_consult(site.tables, player, position)
    table = await site.tables.ask_hint(table_id, player)
    advice = await site.bot_service.hint(table.game, table.position.view(table.turn), Share(player))
    language = language_of(request)
    description = translate(table.game.describe(advice.move), language)
    reason = translate(advice.reason, language)
    marks = shown_marks(advice.marks, partial(translate, language=language))
    return JsonResponse(
        shapes.ShownHint(table.ply, advice.move, description, advice.chance, reason, marks)
    )


@router.get("/tables/{table_id}/previews", **described(shapes.Previews))
async def previews(table_id: str, request: Request, player: PlayerId) -> Response:
    """What each of the caller's legal moves would do, and the cards that they have not seen."""
    tables = site_of(request).tables
    table = (await tables.get(table_id)).table
    seat = checks.playing_seat(table, player)
    await tables.call_offs.note_look(table, player)
    aids = table.game.previews(table.position.view(seat))
    return JsonResponse(aids | {"ply": table.ply, "version": table.version})


@router.get("/tables/{table_id}/record", **described(shapes.Record))
async def get_record(
    table_id: str, request: Request, caller: MaybeCaller, names: bool = False
) -> Response:
    """The record of a finished game. With `names`, it also says who sat where."""
    tables = site_of(request).tables
    record = await tables.record(table_id)
    if names:
        presenter = TablePresenter(request, caller.id if caller else None)
        record = record | {"names": names_at(presenter.table(await tables.get(table_id)), request)}
    return JsonResponse(record)


@router.post("/tables/{table_id}/rematch", **described(shapes.ShownTable))
async def rematch(table_id: str, request: Request, player: PlayerId) -> Response:
    """Offer a rematch with the seats rotated, or accept one. The answer is the new table."""
    throttle(request, NEW_TABLES, player)
    live = await rematches.offer_or_accept(site_of(request).tables, table_id, player)
    return await _answer(request, live, player)


@router.post("/tables/{table_id}/retry", **described(shapes.ShownTable, shapes.Retry))
async def retry(table_id: str, request: Request, player: PlayerId) -> Response:
    """Play a finished game's deal again against bots, from any ply and any seat."""
    throttle(request, NEW_TABLES, player)
    tables = site_of(request).tables
    wish = await read_body(request, shapes.Retry)
    table = await tables.revealed(table_id)
    setup = await in_thread(
        request, partial(setups.retry, table, player, wish.ply, wish.seat, wish.level)
    )
    return await _answer(request, await tables.create(setup), player)


@router.post("/records", **described(shapes.ShownTable, shapes.Record))
async def upload_record(request: Request, player: PlayerId) -> Response:
    """Make a record into a finished table, which can be replayed, reviewed and retried."""
    throttle(request, UPLOADS, player)
    data = await request.body()

    def read() -> Setup:
        record = read_record(data)
        return setups.upload(record, player, names_in(record))

    setup = await in_thread(request, read)
    return await _answer(request, await site_of(request).tables.create(setup), player)


async def _change(
    request: Request,
    table_id: str,
    player: str,
    decide: Callable[[Table, str, *Ts], Event | None],
    *arguments: *Ts,
) -> Response:
    tables = site_of(request).tables
    live = await tables.change(table_id, lambda table: decide(table, player, *arguments))
    return await _answer(request, live, player)


async def _answer(
    request: Request, live: LiveTable, player: str | None, seat: int | None = None
) -> Response:
    await site_of(request).tables.call_offs.note_look(live.table, player)
    return JsonResponse(TablePresenter(request, player).table(live, seat))


def _seat(wanted: shapes.SeatRequest, player: str) -> Seat:
    if wanted == "me":
        return Seat("human", player)
    return Seat("open") if wanted == "open" else Seat("bot", level=wanted.removeprefix("bot:"))
