"""Who may read and write a table's chat."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select

from tablee.community.results.listings import Listing
from tablee.community.social.visibility.presence import blocked_by
from tablee.storage.schema.community import chat_lines, players, relations, reports
from tablee.storage.schema.tables import seats, shared_deals, tables

LAST_WORDS_SECONDS = 900
"""For this long after a game, its spectators may join its chat by writing in it."""


class ChatAccess(NamedTuple):
    """Who may read and write a table's chat.

    Spectators read until the game ends, and cannot write while it is on. After that the chat is
    for its `members`, each given with the number of the line from which they read: all of it for
    those who sat there, and for anyone else their own first line onwards. While its deal is
    sealed, it is for those who sit there alone.

    Moderators read only what a report quotes, and it quotes only what its reporter may read.
    """

    table: Listing
    members: dict[str, int]

    def first_line(self, viewer: str | None) -> int | None:
        """The number of the earliest line that the viewer may read, if they may read any."""
        if not self.table.may_be_watched_by(viewer):
            return None
        return 1 if self.table.ended_at is None else self.members.get(viewer or "")

    def may_read(self, viewer: str | None) -> bool:
        return self.first_line(viewer) is not None

    def may_read_line(self, viewer: str | None, number: int) -> bool:
        first = self.first_line(viewer)
        return first is not None and first <= number

    def may_write(self, viewer: str | None, now: float) -> bool:
        table = self.table
        if not table.may_be_watched_by(viewer):
            return False
        if table.ended_at is None:
            return table.status != "playing" or viewer in table.player_ids
        return viewer in self.members or now < table.ended_at + LAST_WORDS_SECONDS


def chat_access(connection: Connection, table: Listing) -> ChatAccess:
    seated = {seat.player.id: 1 for seat in table.seats if seat.player and seat.kind == "human"}
    if table.ended_at is None:
        return ChatAccess(table, seated)
    firsts = select(chat_lines.c.player_id, func.min(chat_lines.c.number))
    firsts = firsts.where(chat_lines.c.table_id == table.id).group_by(chat_lines.c.player_id)
    return ChatAccess(table, dict(connection.execute(firsts).all()) | seated)


def line_said_to(member: str) -> ColumnElement[bool]:
    """Of a row of `chat_lines`: `ChatAccess.members`, across all tables."""
    lines, own = chat_lines.c, chat_lines.alias().c
    sat = exists().where(
        seats.c.table_id == lines.table_id, seats.c.player_id == member, seats.c.kind == "human"
    )
    had_spoken = exists().where(
        own.table_id == lines.table_id, own.player_id == member, own.number <= lines.number
    )
    return sat | had_spoken


def report_quotes_a_sealed_game() -> ColumnElement[bool]:
    """Of a row of `reports`: its chat may name cards that others have yet to play."""
    return exists().where(
        shared_deals.c.sealed,
        tables.c.shared_deal == shared_deals.c.id,
        tables.c.id == func.coalesce(reports.c.table_id, tables.c.id),
        seats.c.table_id == tables.c.id,
        seats.c.player_id == reports.c.reporter_id,
        chat_lines.c.table_id == tables.c.id,
        chat_lines.c.player_id == reports.c.player_id,
        chat_lines.c.said_at <= reports.c.created_at,
    )


def silenced_for(viewer: str | None) -> ColumnElement[bool]:
    """Of a row of `players`: their lines are kept from the viewer."""
    return players.c.banned | _muted_or_blocked(players.c.id, viewer or "")


def viewers_silencing(connection: Connection, speaker_id: str) -> set[str]:
    """The viewers from whom a mute or a block keeps a player's lines."""
    muting = select(relations.c.player_id).filter_by(other_id=speaker_id)
    return set(connection.scalars(muting.union(blocked_by(speaker_id))))


def _muted_or_blocked(speaker_id: ColumnElement[str], viewer: str) -> ColumnElement[bool]:
    """`viewers_silencing`, from the viewer's side: a mute works one way, and a block both."""
    muted = select(relations.c.other_id).filter_by(player_id=viewer)
    blocking = select(relations.c.player_id).filter_by(other_id=viewer, kind="block")
    return speaker_id.in_(muted) | speaker_id.in_(blocking)
