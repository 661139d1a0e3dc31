"""A player's mistakes, to try again. One that is missed returns on later days."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select, update

from tablee.ai.review.analysis import Review
from tablee.ai.review.grades import shown_loss
from tablee.ai.review.judging import best_and_made
from tablee.community.people import players
from tablee.core.registry import game_names
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.coaching import accuracies, mistakes
from tablee.storage.schema.tables import tables
from tablee.storage.statements import upsert
from tablee.tables.model.pace import DAY
from tablee.tables.model.table import Table

MOST_A_GAME = 20
"""Only the worst are kept, or one long game would fill a player's whole list."""
MOST_A_DRILL = 20
FEWEST_DECISIONS = 10
"""A game with fewer says too little of one's accuracy."""
RETURNS = {2: 1, 1: 4}
"""A missed exercise must be solved twice more. By solves still needed, the days until it is due."""
EARLY = 4 * 3600
"""It is due this much early, so that someone who plays at about the same hour each day finds it."""


def note_review(db: Database, connection: Connection, table: Table, review: Review) -> None:
    """Keep each player's mistakes and accuracy. A shared device says nothing of one's accuracy."""
    players.lock(db, connection, *table.players)
    ended_at = select(tables.c.ended_at).filter_by(id=table.id)
    # A retry inherits its first moves, and a bot plays a seat that is lent.
    not_chosen = {*range(table.setup.inherited_moves), *table.stand_ins}
    for player in players.by_id(connection, table.players).values():
        seats = table.seats_of(player.id)
        own = [each for each in review["decisions"] if each["seat"] in seats]
        chosen = [each for each in own if each["ply"] not in not_chosen]
        if not chosen or player.kind in ("deleted", "program"):
            continue
        about = {"player_id": player.id, "table_id": table.id, "game": table.game.name}
        about |= {"ended_at": connection.scalar(ended_at)}
        if len(seats) == 1 and len(chosen) == len(own) >= FEWEST_DECISIONS and not table.practice:
            row = about | {"accuracy": review["accuracy"][seats[0]]}
            connection.execute(upsert(connection, accuracies).on_conflict_do_nothing(), row)
        rows: list[dict[str, Any]] = [
            about
            | {"ply": each["ply"], "kind": each["kind"], "due_at": 0.0, "to_solve": 1}
            | {"loss": shown_loss(*best_and_made(each))}
            | {"answer": {"made": each["move"], "values": each["candidates"]}}
            for each in chosen
            if each["kind"]
        ]
        if worst := sorted(rows, key=lambda row: -row["loss"])[:MOST_A_GAME]:
            connection.execute(upsert(connection, mistakes).on_conflict_do_nothing(), worst)


def count_due(connection: Connection, player_id: str, now: float) -> int:
    return connection.scalar(select(func.count()).where(_due(player_id, now))) or 0


def next_due(connection: Connection, player_id: str, now: float) -> Row[Any] | None:
    """Those that return come first, then the latest game's, the worst first."""
    order = mistakes.c.due_at.desc(), mistakes.c.ended_at.desc(), mistakes.c.loss.desc()
    query = select(mistakes).where(_due(player_id, now)).order_by(*order, mistakes.c.ply)
    return connection.execute(query.limit(1)).first()


def next_return(connection: Connection, player_id: str, now: float) -> float | None:
    later = (mistakes.c.player_id == player_id) & (mistakes.c.due_at > now)
    due_at: float | None = connection.scalar(select(func.min(mistakes.c.due_at)).where(later))
    return due_at


def of_table(connection: Connection, player_id: str, table_id: str) -> list[Row[Any]]:
    """The worst first."""
    query = select(mistakes).filter_by(player_id=player_id, table_id=table_id)
    return list(connection.execute(query.order_by(mistakes.c.loss.desc(), mistakes.c.ply)))


def of_kind(connection: Connection, player_id: str, game: str, kind: str) -> list[Row[Any]]:
    """For a drill: the latest games' first, and in a game the worst."""
    query = select(mistakes).filter_by(player_id=player_id, game=game, kind=kind)
    order = mistakes.c.ended_at.desc(), mistakes.c.table_id, mistakes.c.loss.desc(), mistakes.c.ply
    return list(connection.execute(query.order_by(*order).limit(MOST_A_DRILL)))


def count_by_kind(connection: Connection, player_id: str) -> dict[tuple[str, str], int]:
    """By game and kind, how many a drill would have."""
    query = select(mistakes.c.game, mistakes.c.kind, func.count()).filter_by(player_id=player_id)
    rows = connection.execute(query.group_by(mistakes.c.game, mistakes.c.kind))
    return {(game, kind): min(count, MOST_A_DRILL) for game, kind, count in rows}


def find(connection: Connection, player_id: str, table_id: str, ply: int) -> Row[Any]:
    query = select(mistakes).filter_by(player_id=player_id, table_id=table_id, ply=ply)
    if (row := connection.execute(query).first()) is None:
        raise Refusal(Kind.NOT_FOUND, "no-such-mistake", _("This is not one of your mistakes."))
    return row


def note_attempt(
    connection: Connection, mistake: Row[Any], right: bool, now: float
) -> float | None:
    """Return when it comes back, if ever. Solving it before it is due changes nothing."""
    if right and (mistake.due_at is None or mistake.due_at > now):
        return mistake.due_at and float(mistake.due_at)
    left = mistake.to_solve - 1 if right else max(RETURNS)
    due_at = now + RETURNS[left] * DAY - EARLY if left else None
    this = {key.name: getattr(mistake, key.name) for key in mistakes.primary_key}
    connection.execute(update(mistakes).filter_by(**this).values(due_at=due_at, to_solve=left))
    return due_at


def _due(player_id: str, now: float) -> ColumnElement[bool]:
    installed = mistakes.c.game.in_(game_names())
    return (mistakes.c.player_id == player_id) & (mistakes.c.due_at <= now) & installed
