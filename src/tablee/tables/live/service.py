"""The `Tables` service, through which the site opens, reads and changes tables."""

from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection

from tablee.core.text import _
from tablee.runtime.clock import Clock
from tablee.runtime.fairness import Share, Threads
from tablee.runtime.node import BEAT, Node
from tablee.runtime.refusals import Kind, Refusal
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.tables.live import index
from tablee.tables.live.cache import Cache
from tablee.tables.live.call_offs import CallOffs
from tablee.tables.live.contacts import Contacts
from tablee.tables.live.hooks import Hooks
from tablee.tables.live.live_table import LiveTable
from tablee.tables.live.log import Log, Overtaken
from tablee.tables.live.pipeline import Decider, Pipeline
from tablee.tables.live.replays import CorruptLog, read_log
from tablee.tables.live.scheduler import Scheduler
from tablee.tables.live.seals import Seals
from tablee.tables.model import fold, setups
from tablee.tables.model.events import Event, Opened, Setup
from tablee.tables.model.fold import is_long_work
from tablee.tables.model.referee import assists, leaving, seating
from tablee.tables.model.referee.reveal import check_may_reveal
from tablee.tables.model.seats import Cause
from tablee.tables.model.table import Table, new_table_id
from tablee.tables.thinking.bot_service import BotService

MAX_TABLES = 200
"""The most unfinished tables that one player may have."""
EVICTION_INTERVAL = 30.0
THREADS = 2
"""Two, since one player can keep one busy. More would take the GIL from the event loop."""


class Tables:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        node: Node,
        bot_service: BotService,
        *,
        bot_pause: float = 0.0,
        limited: bool = True,
    ) -> None:
        self._db = db
        self._clock = clock
        self._node = node
        self._background = Background()
        self.hooks = Hooks()
        self._log = Log(db, clock, self.hooks)
        self.uptime = node.uptime
        self.bot_service = bot_service
        self.threads = Threads(THREADS, "replays")
        self.cache = Cache(db, clock, self.threads, self._background)
        self.contacts = Contacts(node, db, clock, self.cache, self._background)
        self.call_offs = CallOffs(db, clock)
        self._seals = Seals(db, self.cache, self._background)
        self.pipeline = Pipeline(
            db, node, self.cache, self._log, self.hooks, self.call_offs, self.contacts, self.threads
        )
        self.scheduler = Scheduler(
            db, clock, node, self.cache, self.pipeline, self._background, bot_service, bot_pause
        )
        self._limited = limited
        self.hooks.admit.append(self._admit)
        db.listen(node.id, lambda table_id: self._background.run(self._on_opened(table_id)))

    async def start(self) -> None:
        """Start running bots and deadlines. A command that only changes a table skips this."""
        self.contacts.start()
        await self.scheduler.take_over_overdue()
        self._background.repeat(self._on_beat, partial(self._clock.sleep, BEAT))
        self._background.repeat(self._evict, partial(self._clock.sleep, EVICTION_INTERVAL))

    async def stop(self) -> None:
        await self._background.stop()
        for live in self.cache:
            if live.timer:
                live.timer.cancel()
        await self._log.drain()
        self.contacts.share()
        self.threads.close()

    async def get(self, table_id: str) -> LiveTable:
        """The table as it now stands, or a refusal if there is none."""
        live = await self.cache.get(table_id, latest=True)
        await self.contacts.look_up(live)
        await self._seals.look_up(live)
        return live

    async def change(self, table_id: str, decide: Decider) -> LiveTable:
        """Run one of the referee's decisions through the pipeline."""
        live = await self.cache.get(table_id)
        await self.pipeline.change(live, decide)
        return live

    def change_within(self, connection: Connection, table_id: str, decide: Decider) -> None:
        """As part of the caller's write, change a waiting room until `decide` has nothing more.

        Every node hears of it as it would of another node's event.
        """
        # One damaged table must not keep its players from starting any other.
        with suppress(CorruptLog):
            while True:
                table = read_log(connection, table_id).table()
                if (event := decide(table)) is None:
                    return
                after = fold.apply(table, event, self.uptime.now())
                with suppress(Overtaken), connection.begin_nested():
                    self._log.append_within(connection, table, event, after)

    async def create(self, setup: Setup) -> LiveTable:
        if self.uptime.in_doubt:
            await self._node.beat()
        opened = Opened(setups.checked(setup))
        deal = partial(self._deal, opened)
        share = Share(setup.host or "")
        table = await self.threads.run(share, deal) if is_long_work(None, [opened]) else deal()
        await self._db.write(partial(self._store, table, opened))
        return await self.cache.get(table.id)

    def create_within(
        self, connection: Connection, setup: Setup, table_id: str | None = None
    ) -> Table:
        """Open a table on a fresh deal as part of the caller's write."""
        opened = Opened(setups.checked(setup))
        table = self._deal(opened, table_id)
        self._store(table, opened, connection)
        return table

    async def join(self, table_id: str, player: str) -> LiveTable:
        """Take an open seat, or all those that are kept for the player."""
        live = await self.cache.get(table_id)
        while await self.pipeline.change(live, lambda table: seating.join(table, player)):
            if not live.table.kept_for(player):
                break
        return live

    async def call_off(self, table_id: str, player: str) -> LiveTable:
        """Resign, if that would not lose the game."""
        live = await self.cache.get(table_id)
        await self.pipeline.change(live, partial(leaving.call_off, player=player), may_lose=False)
        return live

    async def claim(self, table_id: str, player: str) -> LiveTable:
        live = await self.get(table_id)

        def decide(table: Table) -> Event | None:
            last_contact = self.contacts.last(live, table.awaited)
            return leaving.claim(table, player, last_contact, self.uptime.now())

        await self.pipeline.change(live, decide)
        return live

    async def ask_hint(self, table_id: str, player: str) -> Table:
        """Let the others know of a hint, and return the position that it is for."""
        asked_at: list[Table] = []

        def ask(table: Table) -> Event | None:
            asked_at.append(table)
            return assists.hint(table, player)

        await self.change(table_id, ask)
        return asked_at[-1]

    async def revealed(self, table_id: str) -> Table:
        """A table whose hidden cards may be shown. Any other is refused."""
        live = await self.cache.get(table_id, latest=True)
        await self._seals.look_up(live)
        check_may_reveal(live.table, live.sealed)
        return live.table

    async def record(self, table_id: str) -> dict[str, Any]:
        return (await self.revealed(table_id)).position.record()

    async def unfinished_of(self, player: str, *, or_hosted: bool = False) -> list[LiveTable]:
        """A player's tables: those that await their move first, the longest wait at the top."""

        def ids(connection: Connection) -> list[str]:
            hosted = index.hosted_without_a_seat(connection, player) if or_hosted else []
            return index.unfinished_of(connection, player) + hosted

        found = []
        for table_id in await self._db.read(ids):
            # One damaged table must not hide the others.
            with suppress(Refusal):
                found.append(await self.cache.get(table_id))
        return sorted(found, key=lambda live: (live.table.awaited != player, live.table.changed_at))

    async def withdraw(self, player: str, cause: Cause | None = None) -> None:
        """Resign all of a player's games, and leave or close all their other tables."""
        resign = partial(leaving.resign, player=player, cause=cause)
        for live in await self.unfinished_of(player, or_hosted=True):
            with suppress(Refusal):
                while await self.pipeline.change(live, resign):
                    pass

    def check_room_for_more(self, connection: Connection, player: str) -> None:
        if self._limited and len(index.seated_at(connection, player)) >= MAX_TABLES:
            raise _too_many_tables()

    def _admit(self, connection: Connection, table: Table, player: str) -> None:
        # Tournaments are exempt, since a round cannot wait for someone to finish other games.
        if table.seats_of(player) and not table.setup.tournament:
            self.check_room_for_more(connection, player)

    def _deal(self, opened: Opened, table_id: str | None = None) -> Table:
        blank = Table.blank(table_id or new_table_id(), opened.setup)
        return fold.apply(blank, opened, self.uptime.now())

    def _store(self, table: Table, opened: Opened, connection: Connection) -> None:
        host = table.setup.host
        if self._limited and host and index.count_hosted(connection, host) >= MAX_TABLES:
            raise _too_many_tables()
        self._log.begin(connection, table, opened)
        self._db.notify(connection, self._node.id, table.id)

    async def _evict(self) -> None:
        self.cache.evict_idle()
        self.contacts.forget_old()
        self.call_offs.forget_looks()

    async def _on_beat(self) -> None:
        """Retry what has failed, and take over the tables that no node is running."""
        self.contacts.share()
        self.cache.retry()
        self._seals.retry()
        await self.scheduler.take_over_overdue()

    async def _on_opened(self, table_id: str) -> None:
        """Start the bots and clocks of a table that this node has just committed."""
        live = await self.cache.get(table_id)
        self.scheduler.schedule(live)
        if live.table.awaited:
            for hook in self.hooks.turn_began:
                hook(live.table)


def _too_many_tables() -> Refusal:
    text = _("You already have {n} unfinished games. Finish or leave one first.", n=MAX_TABLES)
    return Refusal(Kind.CONFLICT, "too-many-tables", text)
