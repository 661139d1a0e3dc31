"""Who may sit at a table, however it was opened."""

from sqlalchemy import Connection

from tablee.community.people import bot_accounts, players
from tablee.community.social import relations
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.model.table import Table


def check_may_sit(connection: Connection, table: Table, player_id: str) -> None:
    # The same words for a ban and for both sides of a block, so that they reveal neither.
    cannot_play = Refusal(Kind.FORBIDDEN, "blocked", _("You cannot play with this player."))
    row = players.find(connection, player_id)
    if row.banned:
        raise cannot_play
    if table.setup.rated and row.kind not in players.REGISTERED:
        text = _("Rated games are between players who have an account.")
        raise Refusal(Kind.FORBIDDEN, "account-needed", text)
    if table.setup.rated and bot_accounts.same_owner_pairs(connection, table.players):
        text = _("An account and its bots cannot play rated games against each other.")
        raise Refusal(Kind.FORBIDDEN, "own-bot", text)
    # Nobody chooses their opponent in a tournament, so a block must not let them skip the game.
    if not table.setup.tournament:
        blocks = relations.blocks_among(connection, {player_id, *table.players})
        if any(player_id in pair for pair in blocks):
            raise cannot_play
