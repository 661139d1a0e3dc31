"""Complaints for the moderators, with the chat as it stood when they were made."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from sqlalchemy import Connection, Row, insert, select, update

from tablee.community import chat, codes, evidence, players
from tablee.community.players import Player
from tablee.community.seating import listing
from tablee.storage.schema import community as schema
from tablee.storage.schema.community import reports

Reason = Literal["abuse", "cheating", "name", "stalling", "other"]


class Complaint(Struct):
    player: codes.Id
    reason: Reason
    details: Annotated[str, Meta(max_length=1000)] = ""
    table: codes.Id | None = None


class Report(Struct):
    id: str
    reporter: Player
    player: Player
    reason: str
    details: str
    table: str | None
    chat: list[str]
    handled: bool
    created_at: float
    name: str
    """The player's name when they were reported."""
    expires_at: float | None
    """When the report will be erased, if the player has been."""
    turns: evidence.Turns | None


class Selection(Struct):
    """One player's come newest first, and otherwise the oldest leads."""

    handled_too: bool
    about: str | None
    about_moderators_too: bool
    limit: int | None


def file_report(connection: Connection, reporter_id: str, complaint: Complaint, now: float) -> None:
    # A deletion waits for this report, and so cannot miss it.
    theirs = select(schema.players.c.id).filter_by(id=complaint.player)
    connection.execute(theirs.with_for_update(read=True))
    player = players.find_other(connection, reporter_id, complaint.player)
    table_id = None if complaint.table is None else listing(connection, complaint.table).id
    quoted = evidence.quoted_lines(connection, player.id, reporter_id, table_id, now)
    connection.execute(
        insert(reports).values(
            id=codes.new_id(),
            reporter_id=reporter_id,
            player_id=player.id,
            player_name=player.name,
            table_id=complaint.table,
            reason=complaint.reason,
            details=chat.one_line(complaint.details),
            chat="\n".join(quoted),
            created_at=now,
        )
    )


def list_reports(connection: Connection, wanted: Selection) -> list[Report]:
    query = select(reports).limit(wanted.limit)
    if wanted.about:
        query = query.filter_by(player_id=wanted.about).order_by(reports.c.created_at.desc())
    else:
        query = query.order_by(reports.c.created_at)
    if not wanted.handled_too:
        query = query.where(~reports.c.handled)
    if not wanted.about_moderators_too:
        shielded = players.moderator_ids().where(schema.players.c.id == reports.c.player_id)
        query = query.where(~shielded.exists())
    rows = connection.execute(query).all()
    people = players.by_id(
        connection, (id for row in rows for id in (row.reporter_id, row.player_id))
    )
    return [
        _report(connection, row, people[row.reporter_id], people[row.player_id]) for row in rows
    ]


def mark_handled(connection: Connection, report_or_player_id: str) -> str | None:
    """Close one report, or all those about a player. Return whom it is about, if any was open."""
    meant = (reports.c.id == report_or_player_id) | (reports.c.player_id == report_or_player_id)
    closing = update(reports).where(meant, ~reports.c.handled).values(handled=True)
    return next(iter(connection.scalars(closing.returning(reports.c.player_id)).all()), None)


def _report(connection: Connection, row: Row[Any], reporter: Player, player: Player) -> Report:
    name, table_id = row.player_name or player.name, row.table_id
    if table_id is None and row.reason == "stalling":
        table_id = evidence.last_shared_table(connection, player.id, reporter.id, row.created_at)
    return Report(
        id=row.id,
        reporter=reporter,
        player=Player(player.id, name, player.kind) if player.kind == "deleted" else player,
        reason=row.reason,
        details=row.details,
        table=row.table_id,
        chat=row.chat.splitlines(),
        handled=row.handled,
        created_at=row.created_at,
        name=name,
        expires_at=row.expires_at,
        # The log never changes, so unlike the chat it needs no copy.
        turns=evidence.turns_at(connection, table_id, player.id) if table_id else None,
    )
