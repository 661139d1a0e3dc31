"""The deals that several tables play. Each is sealed from its shuffle until `unseal` opens it.

The seal is one row, so every table of a deal opens at the same moment.
"""

from collections.abc import Collection

from sqlalchemy import Connection, select, update

from tablee.core.game import AnyGame
from tablee.core.shuffles import Shuffler
from tablee.storage.database import Database
from tablee.storage.schema.tables import shared_deals, tables
from tablee.storage.statements import upsert
from tablee.tables.model.events import Shuffles

CHANNEL = "unsealed"
"""Its payload is a deal's id."""


def shuffles_of(connection: Connection, deal_id: str, game: AnyGame) -> Shuffles:
    """For `Setup.deals`. The first to ask shuffles them, with the system's secure generator."""
    stored = select(shared_deals.c.shuffles).filter_by(id=deal_id)
    if (shuffles := connection.scalar(stored)) is None:
        fresh = [Shuffler().shuffle(game.deck()) for _deal in range(game.deal_count())]
        row = {"id": deal_id, "shuffles": fresh, "sealed": True}
        connection.execute(upsert(connection, shared_deals).on_conflict_do_nothing(), row)
        shuffles = connection.execute(stored).scalar_one()
    return tuple(map(tuple, shuffles))


def unseal(db: Database, connection: Connection, deal_id: str) -> None:
    connection.execute(update(shared_deals).filter_by(id=deal_id).values(sealed=False))
    db.notify(connection, CHANNEL, deal_id)


def is_sealed(connection: Connection, deal_id: str) -> bool:
    """A deal that has yet to be shuffled is sealed too."""
    return not unsealed_among(connection, [deal_id])


def unsealed_among(connection: Connection, deal_ids: Collection[str]) -> set[str]:
    opened = select(shared_deals.c.id).where(shared_deals.c.id.in_(deal_ids))
    return set(connection.scalars(opened.where(~shared_deals.c.sealed)))


def sealed_tables(connection: Connection, table_ids: Collection[str]) -> set[str]:
    """Those of these tables whose deal is sealed."""
    dealt = select(tables.c.id).join(shared_deals, shared_deals.c.id == tables.c.shared_deal)
    return set(connection.scalars(dealt.where(tables.c.id.in_(table_ids), shared_deals.c.sealed)))
