"""Filing and listing reports. Each keeps a copy of the chat from when it was filed."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from sqlalchemy import Connection, Row, func, insert, select, update

from tablee.community.moderation import evidence
from tablee.community.moderation.report_kinds import REPORT_KINDS
from tablee.community.people import codes, players
from tablee.community.people.invisible import one_line
from tablee.community.people.players import Player
from tablee.community.social.streams import StreamEvent, Streams, inbox_topic
from tablee.community.social.visibility.chat import report_quotes_a_sealed_game
from tablee.community.social.visibility.games import (
    report_is_about_a_moderator,
    table_shown_to_moderator,
)
from tablee.storage.schema import community as schema
from tablee.storage.schema.community import reports
from tablee.storage.schema.tables import tables


class Complaint(Struct):
    player: codes.Id
    reason: Literal[*REPORT_KINDS]  # type: ignore[valid-type]
    details: Annotated[str, Meta(max_length=1000)] = ""
    table: codes.Id | None = None


class FiledReport(Struct):
    id: str
    reporter: Player
    player: Player
    reason: str
    details: str
    table: str | None
    chat: list[str]
    sealed: bool
    """Whether the chat is left out for now, because it is from a deal that is still secret."""
    handled: bool
    created_at: float
    name: str
    """The player's name when they were reported."""
    expires_at: float | None
    """When the report will be erased, if the player has been."""
    turns: evidence.TurnTimes | None = None


def file_report(connection: Connection, reporter_id: str, complaint: Complaint, now: float) -> None:
    # This lock makes a deletion of the player wait for the report, so that it cannot miss it.
    theirs = select(schema.players.c.id).filter_by(id=complaint.player)
    connection.execute(theirs.with_for_update(read=True))
    player = players.find_other(connection, reporter_id, complaint.player)
    quoted = evidence.quoted_lines(connection, player.id, reporter_id, complaint.table, now)
    connection.execute(
        insert(reports).values(
            id=codes.new_id(),
            reporter_id=reporter_id,
            player_id=player.id,
            player_name=player.name,
            table_id=complaint.table,
            reason=complaint.reason,
            details=one_line(complaint.details),
            chat="\n".join(quoted),
            created_at=now,
        )
    )


def tell_moderators(connection: Connection, streams: Streams) -> None:
    """Have their pages count the open reports again."""
    topics = map(inbox_topic, players.moderators(connection))
    streams.publish(connection, [(topic, StreamEvent("inbox")) for topic in topics])


def count_open(connection: Connection) -> int:
    """Reports about a moderator are left out, because only the operator reads them."""
    counting = select(func.count()).select_from(reports)
    return connection.execute(
        counting.where(~reports.c.handled, ~report_is_about_a_moderator())
    ).scalar_one()


def mark_handled(connection: Connection, **which: str) -> str | None:
    """Close the open reports that have these values. Return whom they are about, if any."""
    closing = update(reports).filter_by(handled=False, **which).values(handled=True)
    about: str | None = connection.scalar(closing.returning(reports.c.player_id))
    return about


def listed(
    connection: Connection,
    viewer: str | None,
    handled_too: bool,
    about: str | None,
    limit: int | None,
) -> list[tuple[FiledReport, str | None]]:
    """Each report, and the table at which its player's turns are to be timed.

    They come oldest first, or newest first if they are `about` one player. The viewer is a
    moderator, or None for the operator, who reads every report and is shown every table.
    """
    query = select(reports, report_quotes_a_sealed_game().label("sealed")).limit(limit)
    if about:
        query = query.filter_by(player_id=about).order_by(reports.c.created_at.desc())
    else:
        query = query.order_by(reports.c.created_at)
    if not handled_too:
        query = query.where(~reports.c.handled)
    if viewer:
        query = query.where(~report_is_about_a_moderator())
    rows = connection.execute(query).all()
    people = players.by_id(
        connection, (id for row in rows for id in (row.reporter_id, row.player_id))
    )
    table_ids = [_timed_at(connection, row) for row in rows]
    withheld: set[str] = set()
    if viewer:
        shown = table_shown_to_moderator(viewer)
        named = tables.c.id.in_(set(filter(None, table_ids)))
        withheld.update(connection.scalars(select(tables.c.id).where(named, ~shown)))
    found = []
    for row, table_id in zip(rows, table_ids, strict=True):
        report = _report(row, people[row.reporter_id], people[row.player_id])
        if table_id in withheld:
            report.table = table_id = None
        found.append((report, table_id))
    return found


def _timed_at(connection: Connection, row: Row[Any]) -> str | None:
    table_id: str | None = row.table_id
    if table_id is None and REPORT_KINDS[row.reason].times_last_game:
        return evidence.last_shared_table(
            connection, row.player_id, row.reporter_id, row.created_at
        )
    return table_id


def _report(row: Row[Any], reporter: Player, player: Player) -> FiledReport:
    name = row.player_name or player.name
    return FiledReport(
        id=row.id,
        reporter=reporter,
        player=Player(player.id, name, player.kind) if player.kind == "deleted" else player,
        reason=row.reason,
        details=row.details,
        table=row.table_id,
        chat=[] if row.sealed else row.chat.splitlines(),
        sealed=bool(row.sealed),
        handled=row.handled,
        created_at=row.created_at,
        name=name,
        expires_at=row.expires_at,
    )
