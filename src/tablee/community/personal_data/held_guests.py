"""The guests whose tokens a browser holds, and who have data that it would be a pity to lose."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from tablee.community.people import codes, players
from tablee.community.people.players import Player
from tablee.community.personal_data import inventory
from tablee.storage.schema import community as schema
from tablee.storage.schema.community import tokens


class HeldGuest(NamedTuple):
    """A guest whose token a browser holds."""

    player: Player
    token: str
    banned: bool


def worth_keeping(connection: Connection, held: Sequence[str]) -> list[HeldGuest]:
    """The guests with these tokens who have something to lose: each once, in the same order."""
    everyone = schema.players
    by_digest = {codes.digest(token): token for token in held}
    rows = connection.execute(
        select(tokens.c.hash, *players.PUBLIC_COLUMNS, everyone.c.banned)
        .join_from(tokens, everyone, everyone.c.id == tokens.c.player_id)
        .where(tokens.c.hash.in_(by_digest), everyone.c.kind == "guest")
        .where(inventory.has_any(everyone.c.id))
    )
    guests = {
        row.id: HeldGuest(players.player_in(row), by_digest[row.hash], row.banned) for row in rows
    }
    return sorted(guests.values(), key=lambda guest: held.index(guest.token))
