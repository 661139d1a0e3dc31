"""The site's stock of puzzles, the one of the day, and who has solved what."""

from collections.abc import Iterable
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, case, exists, func, select, update

from tablee.ai.review.puzzles import Puzzle
from tablee.community.results.days import days_in_a_row
from tablee.core.registry import game_names
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.schema.coaching import puzzle_attempts as attempts
from tablee.storage.schema.coaching import puzzles
from tablee.storage.statements import upsert

NOT_DAILY = 0


def add(connection: Connection, found: Iterable[Puzzle], now: float) -> None:
    """One that is not confirmed waits for its check, and never undoes a check that was made."""
    rows = [
        {"id": each.id, "game": each.game, "puzzle": msgspec.to_builtins(each)}
        | {"found_at": now, "day": NOT_DAILY, "sound": each.confirmed or None}
        for each in found
    ]
    if rows:
        # A later release may bring the same position with the figures of a better expert.
        new = upsert(connection, puzzles)
        changes = {"puzzle": new.excluded.puzzle, "sound": new.excluded.sound}
        adding = new.on_conflict_do_update(
            index_elements=["id"], set_=changes, where=new.excluded.sound
        )
        connection.execute(adding, rows)


def unchecked(connection: Connection, game: str, most: int) -> list[Puzzle]:
    """At random, so that nodes share the work, and one that can't be checked holds up no other."""
    query = select(puzzles.c.puzzle).filter_by(game=game, sound=None).order_by(func.random())
    return msgspec.convert(connection.scalars(query.limit(most)).all(), list[Puzzle])


def note_check(connection: Connection, puzzle_id: str, sound: Puzzle | None, today: int) -> None:
    """An unsound one is retired. Its attempts stay, and with them the streaks."""
    changes: dict[str, Any] = {"sound": sound is not None}
    if sound:
        # If it was today's puzzle, another has taken its place since, and stays there.
        day = case((puzzles.c.day >= today, today - 1), else_=puzzles.c.day)
        changes |= {"puzzle": msgspec.to_builtins(sound), "day": day}
    connection.execute(update(puzzles).filter_by(id=puzzle_id, sound=None).values(changes))


def count_found(connection: Connection, game: str, since: float = 0.0) -> int:
    """Retired ones don't count."""
    recent = (puzzles.c.game == game) & (puzzles.c.found_at >= since)
    return connection.scalar(select(func.count()).where(recent, puzzles.c.sound.is_not(False))) or 0


def find(connection: Connection, puzzle_id: str) -> Row[Any]:
    row = connection.execute(select(puzzles).filter_by(id=puzzle_id, sound=True)).first()
    if row is None or row.game not in game_names():
        raise Refusal(Kind.NOT_FOUND, "no-such-puzzle", _("There is no such puzzle."))
    return row


def daily(connection: Connection, game: str, day: int) -> Row[Any, Any] | None:
    """That day's puzzle or, if it has none yet, the one to `make_daily`. Every node picks the same.

    That is the newest one never used as a daily, or else the one used longest ago.
    """
    order = puzzles.c.day != day, puzzles.c.day, puzzles.c.found_at.desc(), puzzles.c.id.desc()
    query = select(puzzles.c.id, puzzles.c.day).filter_by(game=game, sound=True).order_by(*order)
    return connection.execute(query.limit(1)).first()


def make_daily(connection: Connection, puzzle_id: str, day: int) -> None:
    connection.execute(update(puzzles).filter_by(id=puzzle_id).values(day=day))


def next_for(connection: Connection, player_id: str | None, game: str, day: int) -> str | None:
    """The oldest that the player has not tried. Further east, tomorrow's may be chosen already."""
    tried = exists().where(attempts.c.player_id == player_id, attempts.c.puzzle_id == puzzles.c.id)
    query = select(puzzles.c.id).filter_by(game=game, sound=True)
    query = query.where(puzzles.c.day < day, ~tried)
    found: str | None = connection.scalar(query.order_by(puzzles.c.found_at, puzzles.c.id).limit(1))
    return found


def note_attempt(
    connection: Connection, player_id: str, puzzle: Row[Any], solved: bool, days: range
) -> None:
    """Only the first try counts. `days` are those whose puzzle the player may still be on."""
    day = puzzle.day if puzzle.day in days else NOT_DAILY
    row = {"player_id": player_id, "puzzle_id": puzzle.id, "day": day, "solved": solved}
    connection.execute(upsert(connection, attempts).on_conflict_do_nothing(), row)


def adopt_attempts(connection: Connection, guest_id: str, account_id: str) -> None:
    """What someone tried as a guest counts for the account that they then sign in to."""
    tried = connection.execute(select(attempts).filter_by(player_id=guest_id)).mappings()
    if rows := [{**row, "player_id": account_id} for row in tried]:
        connection.execute(upsert(connection, attempts).on_conflict_do_nothing(), rows)


def result(connection: Connection, player_id: str, puzzle_id: str, day: int) -> bool | None:
    this = {"player_id": player_id, "puzzle_id": puzzle_id, "day": day}
    solved: bool | None = connection.scalar(select(attempts.c.solved).filter_by(**this))
    return solved


def streak(connection: Connection, player_id: str, today: int) -> int:
    """The days in a row, up to today or yesterday, with a puzzle of the day solved."""
    solved = select(attempts.c.day).filter_by(player_id=player_id, solved=True)
    days = set(connection.scalars(solved.where(attempts.c.day > NOT_DAILY)))
    return days_in_a_row(days, today)
