"""What a moderator needs to judge a report: what a player said, and how long they took."""

from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, select

from tablee.community.results.listings import listing
from tablee.community.social import chat
from tablee.community.social.visibility.chat import chat_access, line_said_to
from tablee.core.languages import SOURCE_LANGUAGE
from tablee.storage.schema.community import chat_lines
from tablee.storage.schema.nodes import uptime
from tablee.storage.schema.tables import seats, tables
from tablee.tables.live.replays import CorruptLog, StoredLog, read_log
from tablee.tables.model.pace import DAY, Pace

QUOTED_LINES = 50
LATELY = 30 * DAY


class TurnTimes(Struct):
    """The seconds that a player's turns took at a table, and the others'. Downtime is left out."""

    table: str
    game: str
    pace: Pace | None
    rated: bool
    status: str
    left: str | None
    seconds: list[float]
    others_seconds: list[float]
    waiting: float | None
    """How long they have taken so far, if it is their turn."""


def quoted_lines(
    connection: Connection, player_id: str, reporter_id: str, table_id: str | None, now: float
) -> list[str]:
    """A player's last lines at a table or, with none, wherever the reporter sat or spoke lately.

    A report must not be a way into a chat, so only lines that the reporter may read are quoted.
    """
    lines = chat_lines.c
    if table_id is None:
        readable = (lines.said_at > now - LATELY) & line_said_to(reporter_id)
    else:
        access = chat_access(connection, listing(connection, table_id))
        if (first := access.first_line(reporter_id)) is None:
            return []
        readable = (lines.table_id == table_id) & (lines.number >= first)
    rows = connection.execute(
        select(lines.text, lines.phrase)
        .where(lines.player_id == player_id, readable)
        .order_by(lines.said_at.desc(), lines.number.desc())
        .limit(QUOTED_LINES)
    ).all()
    return [chat.text_of(row.text, row.phrase, SOURCE_LANGUAGE) for row in reversed(rows)]


def last_shared_table(
    connection: Connection, player_id: str, reporter_id: str, before: float
) -> str | None:
    theirs, reporters = seats.alias(), seats.alias()
    table_id: str | None = connection.scalar(
        select(tables.c.id)
        .join(theirs, theirs.c.table_id == tables.c.id)
        .join(reporters, reporters.c.table_id == tables.c.id)
        .where(theirs.c.player_id == player_id, reporters.c.player_id == reporter_id)
        .where(theirs.c.kind == "human", reporters.c.kind == "human", tables.c.created_at <= before)
        .order_by(tables.c.created_at.desc())
        .limit(1)
    )
    return table_id


class TimedLog(NamedTuple):
    """A table's log, and the site's uptime when it was read."""

    log: StoredLog
    now: float


def read_timed_log(connection: Connection, table_id: str) -> TimedLog:
    now = connection.scalar(select(uptime.c.seconds)) or 0.0
    return TimedLog(read_log(connection, table_id), now)


def turns_in(timed: TimedLog, player_id: str) -> TurnTimes | None:
    """None if the player has no seat there, or if the log is damaged.

    It replays the whole game, so it belongs in a thread and outside any transaction.
    """
    log, now = timed
    steps = []
    try:
        for table in log.tables(step=1):
            steps.append((table.awaited, table.turn_since))
    except CorruptLog:
        return None
    if not (own := table.seats_of(player_id)):
        return None
    seat = table.seats[own[0]]
    starts = [start for start, _events in groupby(steps)]
    took = [(who, round(end - start, 1)) for (who, start), (_next, end) in pairwise(starts)]
    return TurnTimes(
        table=table.id,
        game=table.setup.game,
        pace=table.setup.pace,
        rated=table.setup.rated,
        status=table.status,
        left=seat.cause or seat.left,
        seconds=[seconds for who, seconds in took if who == player_id],
        others_seconds=[seconds for who, seconds in took if who and who != player_id],
        waiting=round(max(0.0, now - starts[-1][1]), 1) if table.awaited == player_id else None,
    )
