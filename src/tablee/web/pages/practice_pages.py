"""Puzzles, and a player's own mistakes. No page holds an answer: it comes after the attempt."""

from functools import partial
from itertools import islice
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Meta, Struct
from sqlalchemy import Connection, Row

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review.puzzles import Puzzle
from tablee.coaching import mistakes, puzzles
from tablee.coaching.exercises import Exercise
from tablee.community.results.days import day_of
from tablee.core.languages import translate
from tablee.core.records import positions
from tablee.core.registry import game_class, game_names
from tablee.core.text import Text, _, ngettext
from tablee.tables.model.pace import DAY
from tablee.web.api.shares import in_thread
from tablee.web.identity import Caller, MaybeCaller
from tablee.web.messages import JsonResponse, read_body
from tablee.web.pages.showcase import Showcase
from tablee.web.pages.templating import page
from tablee.web.shell.language import language_of
from tablee.web.site import site_of

router = APIRouter(include_in_schema=False)

Id = Annotated[str, Path(pattern=r"^[\w-]{1,40}$")]
Ply = Annotated[int, Path(ge=0, le=1_000_000)]


class Attempt(Struct):
    """With no move, the player gives up and asks for the solution."""

    move: Annotated[str, Meta(max_length=200)] | None = None


class Outcome(Struct):
    """A wrong move gets no solution, so that the player can try again."""

    right: bool
    best: str | None
    reason: str | None
    note: str | None


@router.get("/practice")
async def practice_page(request: Request, me: MaybeCaller) -> Response:
    site = site_of(request)
    now = site.clock.now()
    today = day_of(now)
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
            "streak": puzzles.streak(connection, player, today),
            "due": mistakes.count_due(connection, player, now),
            "returning": later and _days_until(later, now),
        }

    return page(request, "practice.html", **await site.db.read(read))


@router.get("/puzzles/{game}")
async def puzzle_page(
    request: Request, me: MaybeCaller, game: str, daily: bool = False
) -> Response:
    """The puzzle of the day, or the next one that the visitor has not tried."""
    site, name = site_of(request), game_class(game).name
    chosen, today = await _daily(request, name), day_of(site.clock.now())
    if not daily:
        player = me.id if me else ""
        chosen = await site.db.read(lambda c: puzzles.next_for(c, player, name, today))
    if chosen is None:
        return RedirectResponse("/practice")
    exercise = _puzzle(await site.db.read(partial(puzzles.find, puzzle_id=chosen)))
    heading = _("Puzzle of the day") if daily else _("Puzzle")
    return _exercise_page(
        request, exercise, heading, f"/parts/puzzles/{chosen}", f"/puzzles/{name}"
    )


@router.post("/parts/puzzles/{puzzle_id}")
async def attempt_puzzle(request: Request, me: Caller, puzzle_id: Id) -> Response:
    site = site_of(request)
    row = await site.db.read(partial(puzzles.find, puzzle_id=puzzle_id))
    exercise, today = _puzzle(row), day_of(site.clock.now())
    move = await _move_tried(request, exercise)

    def note(connection: Connection) -> Text | None:
        puzzles.note_attempt(connection, me.id, row, exercise.is_right(move), site.clock.now())
        if not puzzles.result(connection, me.id, row.id, today):
            return None
        days = puzzles.streak(connection, me.id, today)
        return ngettext("Your streak: {n} day.", "Your streak: {n} days.", days)

    return _outcome(request, exercise, move, await site.db.write(note))


@router.get("/practice/mistakes")
async def mistake_page(
    request: Request,
    me: MaybeCaller,
    table: Annotated[str | None, Query(pattern=r"^[\w-]{1,40}$")] = None,
    number: Annotated[int, Query(ge=1, le=1000)] = 1,
) -> Response:
    """The next mistake that is due or, with a `table`, each of that game's in turn."""
    db, now, player = site_of(request).db, site_of(request).clock.now(), me.id if me else ""
    if table:
        rows = await db.read(lambda connection: mistakes.of_table(connection, player, table))
        row = rows[number - 1] if number <= len(rows) else None
        heading = _("Exercise {number} of {total}", number=number, total=len(rows))
        following = "?" + urlencode({"table": table, "number": number + 1})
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
    return _exercise_page(request, exercise, heading, path, f"/practice/mistakes{following}")


@router.post("/parts/mistakes/{table_id}/{ply}")
async def attempt_mistake(request: Request, me: Caller, table_id: Id, ply: Ply) -> Response:
    site = site_of(request)
    find = partial(mistakes.find, player_id=me.id, table_id=table_id, ply=ply)
    exercise, now = await _mistake(request, await site.db.read(find)), site.clock.now()
    move = await _move_tried(request, exercise)
    right = exercise.is_right(move)
    due_at = await site.db.write(lambda c: mistakes.note_attempt(c, find(c), right, now))
    if due_at is None:
        return _outcome(request, exercise, move, None)
    days = _days_until(due_at, now)
    note = (
        _("You will see it again in {days} days.", days=days)
        if days > 1
        else _("You will see it again tomorrow.")
    )
    return _outcome(request, exercise, move, note)


async def _daily(request: Request, game: str) -> str | None:
    site = site_of(request)
    today = day_of(site.clock.now())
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


async def _move_tried(request: Request, exercise: Exercise) -> str | None:
    move = (await read_body(request, Attempt)).move
    return None if move is None else exercise.check_legal(move)


def _days_until(time: float, now: float) -> int:
    return max(1, round((time - now) / DAY))


def _exercise_page(
    request: Request, exercise: Exercise, heading: Text, path: str, following: str
) -> Response:
    game, view = exercise.state.game, exercise.state.view(exercise.state.turn)
    shown = Showcase(game)
    data = {
        **shown.board_data(),
        "words": shown.move_names(),
        "options": game.options,
        "view": view.to_dict(),
        "previews": game.previews(view),
        "made": exercise.made,
        "path": path,
        "next": following,
    }
    return page(request, "exercise.html", shown=shown, heading=heading, data=data)


def _outcome(request: Request, exercise: Exercise, move: str | None, note: Text | None) -> Response:
    right, say = exercise.is_right(move), partial(translate, language=language_of(request))
    if move is not None and not right:
        return JsonResponse(Outcome(False, None, None, None))
    best, reason = exercise.values[0].move, say(exercise.reason(move))
    return JsonResponse(Outcome(right, best, reason, say(note) if note else None))
