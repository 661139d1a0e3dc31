"""The state machine that runs a tournament. Any node may take its next step, at any time.

It uses optimistic locking: a step is decided on a snapshot, and written only if the version has not
changed since. So each step is taken once, and another node takes up what a dead one left undone.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from tablee.community.social import relations
from tablee.community.social.streams import Streams
from tablee.community.tournaments import organising, rounds, store
from tablee.community.tournaments.cache import SnapshotCache
from tablee.community.tournaments.duplicate import deals
from tablee.community.tournaments.in_person import results
from tablee.community.tournaments.scoring import Pairing
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.community.tournaments.store import Change
from tablee.core.registry import game_names
from tablee.runtime.clock import Clock
from tablee.runtime.fairness import Share
from tablee.runtime.node import BEAT
from tablee.runtime.refusals import Refusal
from tablee.runtime.tasks import Background
from tablee.storage.database import Database, T
from tablee.tables.live.cache import PLAYERS_CHANNEL
from tablee.tables.live.pipeline import Decider
from tablee.tables.live.service import Tables
from tablee.tables.model.events import Event
from tablee.tables.model.pace import DAY
from tablee.tables.model.referee import leaving
from tablee.tables.model.seats import Cause
from tablee.tables.model.table import Table

LEASE = 3.0
"""Seconds for which other nodes leave a tournament to the node that claimed it."""
RECHECK = 600.0
"""The longest time between two checks. Only polling finds a damaged table, or a missed ban."""
RECHECK_PAUSED = 30.0
DAYS_TO_ANSWER = 14
"""After a missed round, the forfeits stand once the organiser has been silent for this long."""
DAYS_TO_REPORT, DAYS_WITHOUT_ORGANISER = 30, 1
"""In person no clock ends a game, so a round is closed after this long, unless it is paused."""
DAYS_TO_START = 90
"""A tournament that waits for its organiser's click is cancelled after this long."""


class Director:
    def __init__(
        self, db: Database, clock: Clock, tables: Tables, streams: Streams, snapshots: SnapshotCache
    ) -> None:
        self._db = db
        self._clock = clock
        self._tables = tables
        self._streams = streams
        self._snapshots = snapshots
        self._background = Background()
        self._advancing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._queued: set[str] = set()
        self._alarms: set[tuple[str, float]] = set()
        tables.hooks.indexed.append(self._note_table)

    async def start(self) -> None:
        """Only the site calls this. `tablee admin` does not, and leaves the timers to the site."""
        self._tables.hooks.changed.append(self._table_changed)
        self._db.listen(PLAYERS_CHANNEL, self._player_changed)
        await self._db.write_one_statement(store.recheck_timed_starts)
        self._background.repeat(self._take_up_overdue, partial(self._clock.sleep, BEAT))

    async def stop(self) -> None:
        await self._background.stop()

    async def write(self, id: str, step: Callable[[Change], T]) -> T:
        """Make one change, in a transaction of its own."""
        return await self._db.write(lambda c: step(Change(self._db, self._streams, c, id)))

    async def advance(self, id: str) -> None:
        """Take every step that is due."""
        async with self._advancing.setdefault(id, asyncio.Lock()):
            self._queued.discard(id)
            while await self._step(await self._snapshots.get(id)):
                pass

    async def _step(self, seen: TournamentSnapshot) -> bool:
        """Take one step, and return whether another may be due."""
        tournament = seen.tournament
        if tournament.game not in game_names():
            return await self._check_later(seen, RECHECK)
        if tournament.status == "waiting":
            return await self._await_start(seen)
        if seen.must_reveal:
            return await self._commit(seen, deals.reveal)
        if tournament.status != "playing":
            if tournament.in_person and seen.in_play:
                return await self._commit(seen, partial(results.call_off, seen=seen))
            for pairing in seen.in_play:
                await self._decide(pairing, _call_off)
            return await self._check_later(seen, None)
        if seen.planned:
            while await self.write(tournament.id, partial(rounds.open_some, tables=self._tables)):
                pass
            return True
        if not seen.in_play:
            return await self._between_rounds(seen)
        return await (self._watch_room(seen) if tournament.in_person else self._watch_round(seen))

    async def _await_start(self, seen: TournamentSnapshot) -> bool:
        tournament, date = seen.tournament, self._clock.now()
        if tournament.starts_at is None:
            if not seen.organiser_gone and date < tournament.created_at + DAYS_TO_START * DAY:
                return await self._check_later(seen, RECHECK)
            return await self._commit(
                seen, partial(organising.cancel, reason="abandoned", now=date)
            )
        if date < tournament.starts_at:
            return await self._check_later(seen, min(tournament.starts_at - date, RECHECK))
        if seen.has_enough_players:
            return await self._commit(seen, partial(rounds.begin, seen=seen))
        return await self._commit(seen, partial(organising.cancel, reason="too-few", now=date))

    async def _watch_room(self, seen: TournamentSnapshot) -> bool:
        """In person there is no table to ask. The roll call is when the round is closed."""
        tournament, now = seen.tournament, self._tables.uptime.now()
        if results.leavers_of(seen):
            return await self._commit(seen, partial(results.forfeit_leavers, seen=seen))
        closes_at = await self._db.read(partial(store.next_roll_call, id=tournament.id))
        if not closes_at:
            closes_at = now + DAYS_TO_REPORT * DAY
            await self._db.write(partial(store.set_roll_call, seen=tournament, at=closes_at))
        if seen.organiser_gone:
            closes_at -= (DAYS_TO_REPORT - DAYS_WITHOUT_ORGANISER) * DAY
        if now < closes_at:
            return await self._check_later(seen, RECHECK)
        if tournament.paused and not seen.organiser_gone:
            # Counted again from here, so that Resume does not close the round at once.
            await self._db.write(partial(store.set_roll_call, seen=tournament, at=0.0))
            return True
        return await self._commit(seen, partial(results.close_round, seen=seen))

    async def _watch_round(self, seen: TournamentSnapshot) -> bool:
        for pairing in seen.in_play:
            if seen.is_needless(pairing):
                await self._decide(pairing, _call_off)
            for id in pairing.players:
                entrant = seen.entrants[id]
                if entrant.gone or entrant.state in ("withdrawn", "removed"):
                    cause: Cause | None = "removal" if entrant.state == "removed" else None
                    await self._decide(pairing, partial(leaving.resign, player=id, cause=cause))
        roll_call_at = await self._db.read(partial(store.next_roll_call, id=seen.tournament.id))
        wait = roll_call_at - self._tables.uptime.now()
        if wait > 0:
            return await self._check_later(seen, wait)
        next_call = min([await self._check_no_show(seen, pairing) for pairing in seen.in_play])
        await self._db.write(partial(store.set_roll_call, seen=seen.tournament, at=next_call))
        return True

    async def _check_no_show(self, seen: TournamentSnapshot, pairing: Pairing) -> float:
        """Make a no-show forfeit, and return when this table must next be checked."""
        contacts, now = self._tables.contacts, self._tables.uptime.now
        try:
            live = await self._tables.get(pairing.table_id or "")
        except Refusal:
            # A table that cannot be read would never end.
            await self._commit(seen, partial(rounds.void, pairing=pairing))
            return now()

        def forfeit(table: Table) -> Event | None:
            left = leaving.no_show(table, contacts.last(live, table.awaited), now())
            return left and leaving.unless_deserted(table, left, partial(contacts.has_heard, live))

        if forfeit(live.table):
            await self._decide(pairing, forfeit)
        table = live.table
        if not table.real_time:
            return now() + RECHECK
        if table.everyone_moved:
            # A match's next game may open at any moment, and nobody can miss it sooner than this.
            return now() + (leaving.ABSENCE if "games" in seen.format.options else RECHECK)
        # If the player to move has come, another's turn may begin at any moment.
        due = leaving.no_show_at(table, contacts.last(live, table.awaited))
        return max(due or now() + leaving.ABSENCE, now() + BEAT)

    async def _between_rounds(self, seen: TournamentSnapshot) -> bool:
        tournament, uptime, date = seen.tournament, self._tables.uptime.now(), self._clock.now()
        if tournament.next_round_at is None and not tournament.is_stalled:
            end_round = partial(rounds.end_round, seen=seen, uptime=uptime, now=date)
            return await self._commit(seen, end_round)
        if tournament.paused or tournament.next_round_at is None:
            waited = uptime - (tournament.stalled_at or uptime) if tournament.is_stalled else 0
            if seen.organiser_gone or waited >= DAYS_TO_ANSWER * DAY:
                go_on = organising.keep_forfeits if tournament.is_stalled else organising.resume
                return await self._commit(seen, partial(go_on, uptime=uptime))
            return await self._check_later(seen, RECHECK_PAUSED)
        if uptime < tournament.next_round_at:
            self._set_alarm(tournament.id, tournament.next_round_at)
            return await self._check_later(seen, tournament.next_round_at - uptime)
        if tournament.is_resuming and seen.games_to_replay:
            return await self._commit(seen, partial(rounds.replay, seen=seen))
        if not (tournament.has_rounds_to_pair and seen.format.can_go_on(seen)):
            return await self._commit(seen, partial(rounds.finish, seen=seen, now=date))
        apart = await self._db.read(lambda c: rounds.kept_apart(c, tournament, seen.active))
        blocks = await self._db.read(lambda c: relations.blocks_among(c, seen.active))
        planned = await self._tables.threads.run(
            Share(tournament.id), partial(rounds.plan, seen, apart, blocks)
        )
        return await self._commit(seen, partial(rounds.write_plan, planned=planned))

    def _set_alarm(self, id: str, at: float) -> None:
        """End a break on time. The poll for overdue tournaments would be visibly late."""

        async def ring() -> None:
            await self._clock.sleep(at - self._tables.uptime.now())
            self._alarms.discard((id, at))
            await self.advance(id)

        if (id, at) not in self._alarms:
            self._alarms.add((id, at))
            self._background.run(ring())

    async def _commit(self, seen: TournamentSnapshot, step: Callable[[Change], None]) -> bool:
        def if_unchanged(change: Change) -> None:
            if change.tournament.version == seen.tournament.version:
                step(change)

        await self.write(seen.tournament.id, if_unchanged)
        return True

    async def _check_later(self, seen: TournamentSnapshot, seconds: float | None) -> bool:
        due = None if seconds is None else self._tables.uptime.now() + seconds
        await self._db.write_one_statement(
            partial(store.set_next_check, seen=seen.tournament, due=due)
        )
        return False

    async def _decide(self, pairing: Pairing, decide: Decider) -> None:
        # The game may have ended meanwhile.
        with suppress(Refusal):
            await self._tables.change(pairing.table_id or "", decide)

    def _note_table(self, connection: Connection, table: Table) -> None:
        if table.setup.tournament and table.version > 1:
            change = Change(self._db, self._streams, connection, table.setup.tournament)
            rounds.note_table(change, table)

    def _table_changed(self, before: Table, after: Table) -> None:
        id = after.setup.tournament
        # If a run is already queued, it will see this result too.
        if id and after.status != before.status and id not in self._queued:
            self._queued.add(id)
            self._background.run(self.advance(id))

    def _player_changed(self, player_id: str) -> None:
        """A ban or a deletion resigns the player's tables. That misses a game with real cards,
        and a match's next game if it opened meanwhile.
        """

        async def advance(id: str) -> None:
            # One that was still being read may turn out not to exist.
            with suppress(Refusal):
                await self.advance(id)

        for id in self._snapshots.played_by(player_id):
            self._background.run(advance(id))

    async def _take_up_overdue(self) -> None:
        now = self._tables.uptime.now()
        claim = partial(store.claim_overdue, now=now, until=now + LEASE)
        for id in await self._db.write_one_statement(claim):
            if id not in self._advancing:
                self._background.run(self.advance(id))


def _call_off(table: Table) -> Event | None:
    """A rated game that is under way is played out, or cancelling would be a way out of losing."""
    return None if table.setup.rated and table.everyone_moved else leaving.close(table)
