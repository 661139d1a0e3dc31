"""Puzzles, and a player's own mistakes, to try again."""

from functools import partial
from itertools import islice
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection, Row

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review.puzzles import Puzzle
from tablee.coaching import mistakes, puzzles
from tablee.coaching.exercises import Exercise
from tablee.community.results.days import GRACE
from tablee.core.records import positions
from tablee.core.registry import game_class, game_names
from tablee.core.text import Text, _, ngettext
from tablee.tables.model.pace import DAY
from tablee.web.api.shares import in_thread
from tablee.web.identity import Caller, MaybeCaller
from tablee.web.pages.exercise_pages import exercise_page, outcome_of, read_attempt
from tablee.web.pages.showcase import Showcase
from tablee.web.pages.templating import page
from tablee.web.shell.dates import own_day
from tablee.web.site import site_of

router = APIRouter(include_in_schema=False)

Id = Annotated[str, Path(pattern=r"^[\w-]{1,40}$")]
Name = Annotated[str, Query(pattern=r"^[\w-]{1,40}$")]
Ply = Annotated[int, Path(ge=0, le=1_000_000)]


@router.get("/practice")
async def practice_page(request: Request, me: MaybeCaller, learnt: str = "") -> Response:
    """`learnt` is the game and the name of a lesson that the visitor has just finished."""
    site = site_of(request)
    now = site.clock.now()
    today = own_day(request, now)
    dailies = {game: await _daily(request, game) for game in game_names()}

    def read(connection: Connection) -> dict[str, Any]:
        player = me.id if me else ""
        games = [
            {
                "shown": Showcase(game_class(game)()),
                "solved": puzzles.result(connection, player, daily, today),
                "has_more": puzzles.next_for(connection, player, game, today) is not None,
            }
            for game, daily in dailies.items()
            if daily
        ]
        later = mistakes.next_return(connection, player, now)
        return {
            "games": games,
            "mistakes": mistakes.count_by_kind(connection, player),
            "streak": puzzles.streak(connection, player, today),
            "due": mistakes.count_due(connection, player, now),
            "returning": later and _days_until(later, now),
        }

    shown = [Showcase(game_class(game)()) for game in game_names()]
    return page(
        request, "practice.html", all_games=shown, learnt=learnt, **await site.db.read(read)
    )


@router.get("/puzzles/{game}")
async def puzzle_page(
    request: Request, me: MaybeCaller, game: str, daily: bool = False
) -> Response:
    """The puzzle of the day, or the next one that the visitor has not tried."""
    site, name = site_of(request), game_class(game).name
    chosen, today = await _daily(request, name), own_day(request, site.clock.now())
    if not daily:
        player = me.id if me else ""
        chosen = await site.db.read(lambda c: puzzles.next_for(c, player, name, today))
    if chosen is None:
        return RedirectResponse("/practice")
    exercise = _puzzle(await site.db.read(partial(puzzles.find, puzzle_id=chosen)))
    heading = _("Puzzle of the day") if daily else _("Puzzle")
    return exercise_page(request, exercise, heading, f"/parts/puzzles/{chosen}", f"/puzzles/{name}")


@router.post("/parts/puzzles/{puzzle_id}")
async def attempt_puzzle(request: Request, me: Caller, puzzle_id: Id) -> Response:
    site = site_of(request)
    row = await site.db.read(partial(puzzles.find, puzzle_id=puzzle_id))
    exercise, today = _puzzle(row), own_day(request, site.clock.now())
    attempt = await read_attempt(request, exercise)

    days = range(own_day(request, site.clock.now() - GRACE), today + 1)

    def note(connection: Connection) -> Text | None:
        puzzles.note_attempt(connection, me.id, row, exercise.is_right(attempt.move), days)
        if not puzzles.result(connection, me.id, row.id, today):
            return None
        streak = puzzles.streak(connection, me.id, today)
        return ngettext("Your streak: {n} day.", "Your streak: {n} days.", streak)

    return await outcome_of(request, exercise, attempt, await site.db.write(note))


@router.get("/practice/mistakes")
async def mistake_page(
    request: Request,
    me: MaybeCaller,
    table: Name = "",
    game: Name = "",
    kind: Name = "",
    number: Annotated[int, Query(ge=1, le=1000)] = 1,
) -> Response:
    """The next mistake that is due or, in turn, each of those of one table or of one kind."""
    db, now, player = site_of(request).db, site_of(request).clock.now(), me.id if me else ""
    if table or (game and kind):
        chosen = {"table": table} if table else {"game": game, "kind": kind}
        if table:
            rows = await db.read(partial(mistakes.of_table, player_id=player, table_id=table))
        else:
            rows = await db.read(partial(mistakes.of_kind, player_id=player, game=game, kind=kind))
        row = rows[number - 1] if number <= len(rows) else None
        heading = _("Exercise {number} of {total}", number=number, total=len(rows))
        following = "?" + urlencode({**chosen, "number": number + 1})
    else:
        row = await db.read(lambda connection: mistakes.next_due(connection, player, now))
        due = await db.read(lambda connection: mistakes.count_due(connection, player, now))
        heading, following = ngettext("{n} mistake to try", "{n} mistakes to try", due), ""
    if row is None:
        finished_a_game = table and number > 1
        return RedirectResponse(
            f"/t/{table}/replay#review" if finished_a_game else "/practice#mistakes"
        )
    path = f"/parts/mistakes/{row.table_id}/{row.ply}"
    exercise = await _mistake(request, row)
    return exercise_page(request, exercise, heading, path, f"/practice/mistakes{following}")


@router.post("/parts/mistakes/{table_id}/{ply}")
async def attempt_mistake(request: Request, me: Caller, table_id: Id, ply: Ply) -> Response:
    site = site_of(request)
    find = partial(mistakes.find, player_id=me.id, table_id=table_id, ply=ply)
    exercise, now = await _mistake(request, await site.db.read(find)), site.clock.now()
    attempt = await read_attempt(request, exercise)
    right = exercise.is_right(attempt.move)
    due_at = await site.db.write(lambda c: mistakes.note_attempt(c, find(c), right, now))
    if due_at is None:
        return await outcome_of(request, exercise, attempt, None)
    days = _days_until(due_at, now)
    note = (
        _("You will see it again in {days} days.", days=days)
        if days > 1
        else _("You will see it again tomorrow.")
    )
    return await outcome_of(request, exercise, attempt, note)


async def _daily(request: Request, game: str) -> str | None:
    site = site_of(request)
    today = own_day(request, site.clock.now())
    picked = await site.db.read(lambda connection: puzzles.daily(connection, game, today))
    if picked and picked.day != today:
        await site.db.write(partial(puzzles.make_daily, puzzle_id=picked.id, day=today))
    return str(picked.id) if picked else None


def _puzzle(row: Row[Any]) -> Exercise:
    puzzle = msgspec.convert(row.puzzle, Puzzle)
    return Exercise(puzzle.position(), puzzle.values)


async def _mistake(request: Request, row: Row[Any]) -> Exercise:
    record = await site_of(request).tables.record(row.table_id)
    state = await in_thread(request, lambda: next(islice(positions(record), row.ply, None)))
    values = msgspec.convert(row.answer["values"], list[MoveValue])
    return Exercise(state, values, row.answer["made"])


def _days_until(time: float, now: float) -> int:
    return max(1, round((time - now) / DAY))
