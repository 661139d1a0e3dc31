"""What a moderator may not do: act on another, or change a result that they have a stake in."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, Select, select

from tablee.community.people import bot_accounts, players
from tablee.community.tournaments import store
from tablee.community.tournaments.model import UNFINISHED
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.schema.tournaments import entrants, tournaments
from tablee.tables.live import index
from tablee.tables.model.table import Table


class Limits(NamedTuple):
    """The operator, who has no `moderator_id`, passes every check."""

    moderator_id: str | None

    def check_no_moderator(self, connection: Connection, player_ids: Collection[str]) -> None:
        if self.moderator_id and players.moderators_among(connection, player_ids):
            text = _("This concerns a moderator, so it is for the site's operator.")
            raise Refusal(Kind.FORBIDDEN, "moderator", text)

    def check_table(self, connection: Connection, table: Table) -> None:
        seated = [seat.player for seat in table.seats if seat.player and seat.kind == "human"]
        self.check_no_moderator(connection, seated)
        if table.setup.tournament:
            self.check_tournament(connection, table.setup.tournament)

    def check_tournament(self, connection: Connection, tournament_id: str) -> None:
        """Voiding rivals' games would lift an entrant, and cancelling would undo a bad place."""
        self.check_no_moderator(connection, [store.find(connection, tournament_id).organiser_id])
        if tournament_id in connection.scalars(_entered_by(self._self_and_bots(connection))):
            text = _("You or one of your bots entered this tournament. Ask the site's operator.")
            raise Refusal(Kind.FORBIDDEN, "moderator", text)

    def check_ban(self, connection: Connection, player_ids: Collection[str]) -> None:
        """A ban loses the player their games and tournaments, so a rival could win by it."""
        own = self._self_and_bots(connection)
        mine = {table for id in own for table in index.seated_at(connection, id)}
        if any(mine & index.seated_at(connection, id) for id in player_ids):
            text = _("You are in a game with this player. End it first, or ask another moderator.")
            raise Refusal(Kind.FORBIDDEN, "own-opponent", text)
        if connection.scalar(_entered_by(own).intersect(_entered_by(player_ids))):
            text = _("You are in a tournament with this player. Ask another moderator.")
            raise Refusal(Kind.FORBIDDEN, "own-opponent", text)

    def _self_and_bots(self, connection: Connection) -> list[str]:
        return (
            bot_accounts.with_their_bots(connection, self.moderator_id) if self.moderator_id else []
        )


def _entered_by(player_ids: Collection[str]) -> Select[str]:
    """Their unfinished tournaments. Whoever has withdrawn from one is still in its standings.

    Being added by the organiser does not count, or that would be a way to disarm a moderator.
    """
    return (
        select(entrants.c.tournament_id)
        .join(tournaments, tournaments.c.id == entrants.c.tournament_id)
        .where(entrants.c.player_id.in_(player_ids), entrants.c.state != "barred")
        .where(tournaments.c.status.in_(UNFINISHED), ~entrants.c.added)
    )
