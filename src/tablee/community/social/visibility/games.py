"""Who may see a table, a finished game or a tournament.

Whoever has a table's id may watch it, so these rules mostly say who is given an id.
"""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, exists, select

from tablee.community.people.players import moderator_ids
from tablee.community.results.listings import Listing
from tablee.community.social.visibility.presence import hides_from, hiding, kept_apart
from tablee.storage.schema.community import follows, players, reports
from tablee.storage.schema.tables import seats, tables
from tablee.storage.schema.tournaments import entrants, tournaments
from tablee.tables.live.shared_deals import sealed_tables
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table


def shows_nickname(table: Table, seat: Seat, viewer: str | None) -> bool:
    """The names at a shared device, or in an uploaded record, are for whoever gave them."""
    return viewer is not None and (seat.player or table.setup.host) == viewer


def may_link(table: Listing, viewer: str | None) -> bool:
    """Whether a list may give this viewer the table's id."""
    return table.public or viewer in table.player_ids


def game_shown_to(viewer: str | None) -> ColumnElement[bool]:
    """Of a row of `tables`: `recording.is_shown_to_all`, or the viewer played there."""
    return tables.c.public | tables.c.rated | _has_seat(viewer)


def sees_all_results(player_id: str, viewer: str | None, against: str | None = None) -> bool:
    """Whether a total counts every game of a player's, or only those that are shown to all.

    It counts every game for someone who played in all of them.
    """
    return viewer is not None and viewer in (player_id, against)


def seats_someone_hidden(viewer: str | None) -> ColumnElement[bool]:
    """Of a row of `tables`: listing it would show the viewer that a hidden player is there."""
    taken = seats.alias()
    hidden = hides_from(taken.c.player_id, viewer)
    someone = exists().where(taken.c.table_id == tables.c.id, hidden)
    return someone & ~_has_seat(viewer)


def watchable(connection: Connection, pairs: Collection[tuple[str, str]]) -> set[tuple[str, str]]:
    """Of these pairs of a viewer and a friend's table, those that get a Watch button.

    Nobody there may be hidden from the viewer. At an unlisted table, all must follow the viewer.
    A sealed one has nothing to watch.
    """
    viewers, table_ids = {viewer for viewer, _ in pairs}, {table for _, table in pairs}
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
    followers = {(row.player_id, row.other_id) for row in connection.execute(following)}

    sealed = sealed_tables(connection, table_ids)

    def allows(player_id: str, viewer: str, table_id: str) -> bool:
        if table_id in sealed or player_id in hidden or player_id in avoided.get(viewer, ()):
            return False
        return table_id not in unlisted or (player_id, viewer) in followers

    return {
        (viewer, table_id)
        for viewer, table_id in pairs
        if viewer in people[table_id]
        or all(allows(player_id, viewer, table_id) for player_id in people[table_id])
    }


def tournament_shown_to(viewer: str | None) -> ColumnElement[bool]:
    """Of a row of `tournaments`: it is listed, or the viewer organised it or entered it."""
    own = entrants.alias()
    entered = exists().where(
        own.c.tournament_id == tournaments.c.id, own.c.player_id == (viewer or "")
    )
    return tournaments.c.public | (tournaments.c.organiser_id == (viewer or "")) | entered


def table_shown_to_moderator(viewer: str) -> ColumnElement[bool]:
    """Of a row of `tables`: the moderators' pages may give its id, and say who sat there."""
    reveals_no_presence = tables.c.ended_at.is_not(None) | ~seats_someone_hidden(viewer)
    return (tables.c.public & reveals_no_presence) | _has_seat(viewer) | _opened_by_a_report()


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
