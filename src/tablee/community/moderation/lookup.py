"""Finding the player, table or tournament that a moderator typed."""

import re
from datetime import UTC, datetime

from sqlalchemy import Connection, func, select

from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.core.errors import TableeError
from tablee.core.text import Text, _, excerpt
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.schema.tables import seats


def one_player(connection: Connection, id_or_name: str) -> Player:
    found, name = players.called(connection, id_or_name), excerpt(id_or_name)
    if not found:
        text = _("No player has the name or id “{name}”.", name=name)
        raise Refusal(Kind.NOT_FOUND, "no-such-player", text)
    if len(found) > 1:
        values = {"name": name, "ids": ", ".join(_describe(connection, each) for each in found)}
        raise TableeError(Text("Several guests are called “{name}”. Give an id: {ids}.", values))
    return found[0]


def _describe(connection: Connection, guest: Player) -> str:
    came = datetime.fromtimestamp(players.find(connection, guest.id).created_at, UTC)
    games = connection.scalar(select(func.count()).where(seats.c.player_id == guest.id))
    return f"{guest.id} (came {came:%Y-%m-%d %H:%M} UTC, tables: {games})"


def id_in(id_or_address: str, before: str) -> str:
    return re.split("[/?#]", id_or_address.strip().rpartition(before)[2])[0]
