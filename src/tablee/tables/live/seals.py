"""Tells the tables in memory when their deal is unsealed. Until it does, they count as sealed."""

from collections.abc import Container
from functools import partial

from tablee.runtime.dirty_set import DirtySet
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.tables.live import shared_deals
from tablee.tables.live.cache import Cache
from tablee.tables.live.live_table import LiveTable

DEALS_A_CHECK = 250


class Seals:
    def __init__(self, db: Database, cache: Cache, background: Background) -> None:
        self._db = db
        self._cache = cache
        self._to_check = DirtySet(self._check, DEALS_A_CHECK, background)
        db.listen(shared_deals.CHANNEL, lambda deal_id: self._open({deal_id}))
        db.on_gap(self._on_gap)

    async def look_up(self, live: LiveTable) -> None:
        """Read the seal itself, since its notice may be on its way, or older than this copy."""
        deal_id = live.table.setup.shared_deal or ""
        if live.sealed and not await self._db.read(
            partial(shared_deals.is_sealed, deal_id=deal_id)
        ):
            live.unseal()

    def retry(self) -> None:
        self._to_check.flush_soon()

    def _on_gap(self) -> None:
        watched = (live for live in self._cache if live.watchers and live.sealed)
        self._to_check.flush_soon(live.table.setup.shared_deal or "" for live in watched)

    async def _check(self, deal_ids: list[str]) -> None:
        self._open(await self._db.read(partial(shared_deals.unsealed_among, deal_ids=deal_ids)))

    def _open(self, deal_ids: Container[str]) -> None:
        for live in self._cache:
            if live.loaded and live.sealed and live.table.setup.shared_deal in deal_ids:
                live.unseal()
