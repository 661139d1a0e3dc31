"""Complaints for the operator, with the chat as it stood when they were made."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from sqlalchemy import Connection, insert, select, update

from tablee.community import chat, codes, players
from tablee.community.players import Player
from tablee.community.seating import listing
from tablee.core.languages import SOURCE_LANGUAGE
from tablee.storage.schema.community import reports

QUOTED_LINES = 20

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


def file_report(connection: Connection, reporter_id: str, complaint: Complaint, now: float) -> None:
    players.find_other(connection, reporter_id, complaint.player)
    quoted = []
    if complaint.table is not None:
        table_id = listing(connection, complaint.table).id
        lines = chat.recent_lines(connection, table_id, None, SOURCE_LANGUAGE)
        quoted = [line.text for line in lines if line.player.id == complaint.player]
    connection.execute(
        insert(reports).values(
            id=codes.new_id(),
            reporter_id=reporter_id,
            player_id=complaint.player,
            table_id=complaint.table,
            reason=complaint.reason,
            details=chat.one_line(complaint.details),
            chat="\n".join(quoted[-QUOTED_LINES:]),
            created_at=now,
        )
    )


def list_reports(connection: Connection, handled_too: bool) -> list[Report]:
    query = select(reports).order_by(reports.c.created_at)
    rows = connection.execute(query if handled_too else query.where(~reports.c.handled)).all()
    people = players.by_id(
        connection, (id for row in rows for id in (row.reporter_id, row.player_id))
    )
    return [
        Report(
            id=row.id,
            reporter=people[row.reporter_id],
            player=people[row.player_id],
            reason=row.reason,
            details=row.details,
            table=row.table_id,
            chat=row.chat.splitlines(),
            handled=row.handled,
            created_at=row.created_at,
        )
        for row in rows
    ]


def mark_handled(connection: Connection, report_or_player_id: str) -> int:
    """Close one report, or all those about a player. Return how many were open."""
    meant = (reports.c.id == report_or_player_id) | (reports.c.player_id == report_or_player_id)
    closing = update(reports).where(meant, ~reports.c.handled).values(handled=True)
    return connection.execute(closing).rowcount
