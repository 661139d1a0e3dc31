"""The guests whose tokens a browser holds, and who have data that it would be a pity to lose."""

from collections.abc import Sequence

from sqlalchemy import Connection

from tablee.community.people.tokens import TokenHolder, holders
from tablee.community.personal_data import inventory
from tablee.storage.schema.community import players


def worth_keeping(connection: Connection, held: Sequence[str]) -> list[TokenHolder]:
    """The guests with these tokens who have something to lose: each once, in the same order."""
    found = holders(connection, held, players.c.kind == "guest", inventory.has_any(players.c.id))
    guests = {holder.player.id: holder for holder in found.values()}
    return sorted(guests.values(), key=lambda guest: held.index(guest.token))
