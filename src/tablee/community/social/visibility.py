"""Who may see what: tables, games on profiles, chat and presence. Every reader asks here.

A viewer is a player's id, or None for someone with no token. A table's id is its key: whoever has
it may watch. So the rules on tables say who is given an id, and what a spectator is not shown.
Hidden cards are the games' own business, and never reach this far.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, exists, func, select

from tablee.community.people.players import moderator_ids
from tablee.community.results.listings import Listing
from tablee.core.registry import game_names
from tablee.storage.schema.community import chat_lines, follows, players, relations, reports
from tablee.storage.schema.tables import seats, tables
from tablee.storage.schema.tournaments import entrants, tournaments
from tablee.tables.live.live_table import LiveTable
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table

LAST_WORDS_SECONDS = 900
"""For this long after a game, its spectators may join its chat by writing in it."""

# Tables and games


def shows_nickname(table: Table, seat: Seat, viewer: str | None) -> bool:
    """The names at a shared device, or in an uploaded record, are for whoever gave them."""
    return viewer is not None and (seat.player or table.setup.host) == viewer


def may_link(table: Listing, viewer: str | None) -> bool:
    """Whether a list may give this viewer the table's id."""
    return table.public or viewer in table.player_ids


def is_shown_to_all(table: Table) -> bool:
    """Whether anyone may learn of a finished game. A rating is public, so its games are too."""
    return table.setup.public or table.setup.rated


def game_shown_to(viewer: str | None) -> ColumnElement[bool]:
    """Of a row of `tables`: `is_shown_to_all`, or the viewer played there."""
    return tables.c.public | tables.c.rated | _has_seat(viewer)


def table_shown_to_moderator(viewer: str) -> ColumnElement[bool]:
    """Of a row of `tables`: the moderators' pages may give its id, and say who sat there."""
    tells_no_presence = tables.c.ended_at.is_not(None) | ~seats_someone_hidden(viewer)
    return (tables.c.public & tells_no_presence) | _has_seat(viewer) | _opened_by_a_report()


def report_is_about_a_moderator() -> ColumnElement[bool]:
    """Of a row of `reports`: it is for the operator alone."""
    return moderator_ids().where(players.c.id == reports.c.player_id).exists()


def _has_seat(viewer: str | None) -> ColumnElement[bool]:
    own = seats.alias()
    return exists().where(own.c.table_id == tables.c.id, own.c.player_id == (viewer or ""))


def _opened_by_a_report() -> ColumnElement[bool]:
    """Someone who sat there has an open report about someone else who did.

    Anyone can make a guest and report a player, so a report opens only what its reporter knew.
    """
    reporter, reported = seats.alias(), seats.alias()
    return exists().where(
        reporter.c.table_id == tables.c.id,
        reported.c.table_id == tables.c.id,
        reporter.c.kind == "human",
        reported.c.kind == "human",
        reports.c.reporter_id == reporter.c.player_id,
        reports.c.player_id == reported.c.player_id,
        ~reports.c.handled,
        ~report_is_about_a_moderator(),
    )


def sees_all_results(player_id: str, viewer: str | None, against: str | None = None) -> bool:
    """Whether a total counts every game of a player's, or only those that are shown to all.

    It counts every game for someone who played in all of them.
    """
    return viewer is not None and viewer in (player_id, against)


def tournament_shown_to(viewer: str | None) -> ColumnElement[bool]:
    """Of a row of `tournaments`: it is listed, or the viewer organised it or entered it."""
    own = entrants.alias()
    entered = exists().where(
        own.c.tournament_id == tournaments.c.id, own.c.player_id == (viewer or "")
    )
    return tournaments.c.public | (tournaments.c.organiser_id == (viewer or "")) | entered


# Presence


def hiding(connection: Connection, player_ids: Collection[str]) -> set[str]:
    """Those of these players whose presence is not for everyone to see."""
    hidden = select(players.c.id).where(players.c.id.in_(player_ids), players.c.hides_presence)
    return set(connection.scalars(hidden))


def hides_from_all(player_id: ColumnElement[str]) -> ColumnElement[bool]:
    """Such a player is not even counted among those online: on a small site, that would tell."""
    hider = players.alias()
    return exists().where(hider.c.id == player_id, hider.c.hides_presence)


def hides_from(
    player_id: ColumnElement[str], viewer: ColumnElement[str] | str | None
) -> ColumnElement[bool]:
    """Whether the viewer is kept from knowing that a player is online or playing."""
    viewer = "" if viewer is None else viewer
    blocks = exists().where(
        relations.c.player_id == player_id,
        relations.c.other_id == viewer,
        relations.c.kind == "block",
    )
    return (player_id != viewer) & (hides_from_all(player_id) | blocks.correlate_except(relations))


def seats_someone_hidden(viewer: str | None) -> ColumnElement[bool]:
    """Of a row of `tables`: listing it would show the viewer that a hidden player is there."""
    taken = seats.alias()
    hidden = hides_from(taken.c.player_id, viewer)
    someone = exists().where(taken.c.table_id == tables.c.id, hidden)
    return someone & ~_has_seat(viewer)


def shows_connected(live: LiveTable, player_id: str | None, viewer: str | None) -> bool:
    """Whether a table shows a player as connected.

    A hidden player's opponents must know, since they may claim the game from someone who has gone.
    """
    if player_id is None or player_id not in live.present:
        return False
    person, table = live.people.get(player_id), live.table
    sit_together = bool(table.seats_of(viewer) and table.seats_of(player_id))
    hides = person is None or person.hides_presence or viewer in person.blocks
    return sit_together or not hides


def is_blocked_at(live: LiveTable, viewer: str) -> bool:
    """Whether someone at a table blocks the viewer, who then sees less than other spectators."""
    return any(viewer in person.blocks for person in live.people.values())


def watchable(connection: Connection, wishes: Collection[tuple[str, str]]) -> set[tuple[str, str]]:
    """Of these pairs of a viewer and a friend's table, those that get a Watch button.

    Nobody there may be hidden from the viewer. At an unlisted table, all must follow the viewer.
    """
    viewers, table_ids = {viewer for viewer, _ in wishes}, {table for _, table in wishes}
    sitting = select(seats.c.player_id).where(
        seats.c.table_id.in_(table_ids), seats.c.player_id.is_not(None)
    )
    people, unlisted = defaultdict(set), set()
    for row in connection.execute(sitting.add_columns(tables.c.id, tables.c.public).join(tables)):
        people[row.id].add(row.player_id)
        if not row.public:
            unlisted.add(row.id)
    everyone = set().union(*people.values())
    hidden, avoided = hiding(connection, everyone), kept_apart(connection, everyone)
    following = select(follows).where(
        follows.c.player_id.in_(everyone), follows.c.other_id.in_(viewers)
    )
    welcomes = {(row.player_id, row.other_id) for row in connection.execute(following)}

    def allows(player_id: str, viewer: str, table_id: str) -> bool:
        if player_id in hidden or player_id in avoided.get(viewer, ()):
            return False
        return table_id not in unlisted or (player_id, viewer) in welcomes

    return {
        (viewer, table_id)
        for viewer, table_id in wishes
        if viewer in people[table_id]
        or all(allows(player_id, viewer, table_id) for player_id in people[table_id])
    }


def kept_apart(connection: Connection, player_ids: Collection[str]) -> dict[str, set[str]]:
    """For each viewer, those of these players whose tables and searches they are not offered.

    A block works both ways, as neither could join the other.
    """
    apart = defaultdict(set)
    ends = relations.c.player_id, relations.c.other_id
    for theirs, viewers in ends, ends[::-1]:
        blocks = select(viewers, theirs).where(theirs.in_(player_ids), relations.c.kind == "block")
        for viewer, player_id in connection.execute(blocks):
            apart[viewer].add(player_id)
    return dict(apart)


def is_offered(table: Listing, viewer: str | None, apart: Mapping[str, set[str]]) -> bool:
    """Whether a list offers the viewer a table, given `kept_apart` of those who sit at it."""
    return viewer in table.player_ids or table.player_ids.isdisjoint(apart.get(viewer or "", ()))


# Chat


class ChatAccess(NamedTuple):
    """Who may read and write a table's chat.

    Spectators read until the game ends, and cannot write while it is on. After that the chat is
    for its `members`, each given with the number of the line from which they read: all of it for
    those who sat there, and for anyone else their own first line onwards.

    Moderators read only what a report quotes, and it quotes only what its reporter may read.
    """

    table: Listing
    members: dict[str, int]

    def first_line(self, viewer: str | None) -> int | None:
        """The number of the earliest line that the viewer may read, if they may read any."""
        return 1 if self.table.ended_at is None else self.members.get(viewer or "")

    def may_read(self, viewer: str | None) -> bool:
        return self.first_line(viewer) is not None

    def may_read_line(self, viewer: str | None, number: int) -> bool:
        first = self.first_line(viewer)
        return first is not None and first <= number

    def may_write(self, viewer: str | None, now: float) -> bool:
        table = self.table
        if table.ended_at is None:
            return table.status != "playing" or viewer in table.player_ids
        return viewer in self.members or now < table.ended_at + LAST_WORDS_SECONDS


def chat_access(connection: Connection, table: Listing) -> ChatAccess:
    sitters = {seat.player.id: 1 for seat in table.seats if seat.player and seat.kind == "human"}
    if table.ended_at is None:
        return ChatAccess(table, sitters)
    firsts = select(chat_lines.c.player_id, func.min(chat_lines.c.number))
    firsts = firsts.where(chat_lines.c.table_id == table.id).group_by(chat_lines.c.player_id)
    return ChatAccess(table, dict(connection.execute(firsts).all()) | sitters)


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


def unheard_by(viewer: str | None) -> ColumnElement[bool]:
    """Of a row of `players`: their lines are kept from the viewer."""
    return players.c.banned | _silences(players.c.id, viewer or "")


def deaf_to(connection: Connection, speaker_id: str) -> set[str]:
    """The viewers from whom a mute or a block keeps a player's lines."""
    muting = select(relations.c.player_id).filter_by(other_id=speaker_id)
    return set(connection.scalars(muting.union(blocked_by(speaker_id))))


def blocked_by(player_id: str) -> Select[str]:
    return select(relations.c.other_id).filter_by(player_id=player_id, kind="block")


def _silences(speaker_id: ColumnElement[str], viewer: str) -> ColumnElement[bool]:
    """`deaf_to`, from the viewer's side: a mute works one way, and a block both."""
    muted = select(relations.c.other_id).filter_by(player_id=viewer)
    blocking = select(relations.c.player_id).filter_by(other_id=viewer, kind="block")
    return speaker_id.in_(muted) | speaker_id.in_(blocking)


# Crawlers

_LESSONS_AND_RULES = ("rules", "tutorial")
_INDEXABLE = re.compile(rf"/|/games/[^/]+/({'|'.join(_LESSONS_AND_RULES)})")


def is_indexable(path: str) -> bool:
    """Only the home page, the rules and the lessons, which name nobody."""
    return _INDEXABLE.fullmatch(path) is not None


def robots_txt() -> str:
    """The same for crawlers (RFC 9309), with the files that they need to draw those pages."""
    folders = ["/v/", "/static/", "/community/static/", "/messages/", "/games/*/static/"]
    pages = [f"/games/{game}/{page}" for game in game_names() for page in _LESSONS_AND_RULES]
    allowed = [f"Allow: {path}" for path in ("/$", *pages, *folders)]
    return "\n".join(["User-agent: *", *allowed, "Disallow: /", ""])
