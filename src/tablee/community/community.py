"""The community's services, and how they hang on the life of a table."""

import asyncio
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from tablee.community.matchmaking import one_timed_game, searches
from tablee.community.matchmaking.lobby import Lobby
from tablee.community.matchmaking.quick_match import QuickMatch
from tablee.community.moderation import audit_log
from tablee.community.people import bot_accounts, former_names, naming, players, retention
from tablee.community.people.accounts import Accounts, RegistrationPolicy
from tablee.community.people.guests import Guests
from tablee.community.people.sessions import Sessions
from tablee.community.personal_data import erasure
from tablee.community.personal_data.sweeping import Sweeper
from tablee.community.results import recording
from tablee.community.social import friend_activity, friends, relations
from tablee.community.social.chat_feed import ChatFeed
from tablee.community.social.online import Online
from tablee.community.social.push import Push
from tablee.community.social.streams import (
    LOBBY_CHANGED,
    StreamEvent,
    Streams,
    chat_changed,
    inbox_topic,
    player_topic,
)
from tablee.community.tournaments.service import Tournaments
from tablee.core.text import _
from tablee.runtime.clock import Clock
from tablee.runtime.node import Node
from tablee.runtime.refusals import Kind, Refusal
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.tables.live.service import Tables
from tablee.tables.model.needs import need_of
from tablee.tables.model.table import Table

PUSHES_AT_ONCE = 4
TIDYING_INTERVAL = 3600.0
VISITS_INTERVAL = 60.0


class Community:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        node: Node,
        tables: Tables,
        registration: RegistrationPolicy,
        address: str,
    ) -> None:
        self.db = db
        self.clock = clock
        self.tables = tables
        self.sessions = Sessions(db)
        self.guests = Guests(db, clock)
        self.accounts = Accounts(db, clock, self.sessions, registration, self._log_recovery)
        self.streams = Streams(db)
        self.online = Online(node, self.streams)
        self.friend_activity = friend_activity.FriendActivity(db, tables.cache, self.streams)
        self.chat_feed = ChatFeed(db, self.streams)
        self.lobby = Lobby(db, clock, node.uptime, self.streams, self.online)
        self.quick_match = QuickMatch(db, tables, self.streams)
        self.tournaments = Tournaments(db, clock, tables, self.streams)
        self.push = Push(db, address, clock)
        self.sweeper = Sweeper(db, clock, self.sessions, tables.cache)
        self._node = node
        self._background = Background()
        tables.hooks.admit.append(_admit)
        tables.hooks.listed.append(self._table_changed)
        tables.hooks.listed.append(
            partial(one_timed_game.withdraw_other_offers, db, tables, self.streams)
        )
        tables.hooks.pestered.append(friends.refuse_strangers)
        tables.hooks.ended.append(self._game_ended)
        tables.hooks.turned.append(self._turn_came)
        tables.hooks.changed.append(self._needs_changed)

    async def start(self) -> None:
        await self.tidy()
        if self._node.alone:
            await self.db.write(searches.silence_all)
        await self.tournaments.director.start()
        repeat = self._background.repeat
        self._background.run(self.sweeper.sweep())
        self._background.run(self.lobby.keep_fresh())
        repeat(self.tidy, partial(self.clock.sleep, TIDYING_INTERVAL))
        repeat(self.sweeper.sweep, partial(self.clock.sleep, TIDYING_INTERVAL))
        repeat(self.sweeper.note_visits, partial(self.clock.sleep, VISITS_INTERVAL))
        repeat(
            self.friend_activity.tell_of_changes, partial(asyncio.sleep, friend_activity.INTERVAL)
        )
        repeat(self.lobby.tell_onlookers, self.lobby.pause)
        repeat(self.chat_feed.send_next, partial(asyncio.sleep, 0))
        for _sender in range(PUSHES_AT_ONCE):
            repeat(self.push.send_next, partial(asyncio.sleep, 0))

    async def stop(self) -> None:
        await self._background.stop()
        await self.tournaments.director.stop()
        await self.sessions.stop()
        self.accounts.passwords.close()
        with suppress(StorageUnavailable):
            await self.sweeper.note_visits()

    async def tidy(self) -> None:
        """Give every name its skeleton, and erase what has been kept long enough."""
        while await self.db.write(naming.add_missing_skeletons):
            pass
        await self.db.write(former_names.add_missing_keys)
        await erasure.finish_erasures(self.db)
        await self.db.write(partial(retention.erase_expired, now=self.clock.now()))
        await self.db.write(partial(searches.erase_old, now=self._node.uptime.now()))

    async def delete_player(self, player_id: str) -> None:
        """Resign the games of a player and of their bots, and erase them all."""
        bots = await self.db.read(partial(bot_accounts.owned_by, owner_id=player_id))
        for each in (*(bot.id for bot in bots), player_id):
            await self.tables.withdraw(each, "deletion")
            now = self.clock.now()
            await self.db.write(partial(erasure.erase, self.db, player_id=each, now=now))
            self.sessions.forget(each)
        await erasure.finish_erasures(self.db)

    def _log_recovery(self, connection: Connection, account_id: str) -> None:
        audit_log.write(connection, self.clock.now(), account_id, "recover", account_id, "")

    def _table_changed(self, connection: Connection, table: Table) -> None:
        # Whether spectators may write depends on the table's status.
        news = [chat_changed(table.id), *([LOBBY_CHANGED] if table.setup.public else [])]
        for player_id in table.players:
            invited = table.status == "waiting" and not table.seats_of(player_id)
            event = StreamEvent("challenge" if invited else "table", table.id)
            news.append((player_topic(player_id), event))
        self.streams.publish(connection, news)

    def _game_ended(self, connection: Connection, table: Table) -> None:
        recording.record_result(self.db, connection, table, self.clock.now())

    def _turn_came(self, table: Table) -> None:
        if table.awaited:
            self.streams.send(player_topic(table.awaited), StreamEvent("turn", table.id))
        if table.setup.pace and table.setup.pace.days:
            self.push.announce_turn(table)

    def _needs_changed(self, before: Table, after: Table) -> None:
        # Whoever's turn begins is told by `_turn_came`.
        plain_move = after.ply == before.ply + 1 and after.turn is not None and not before.takeback
        if plain_move:
            if before.awaited and before.awaited != after.awaited:
                self.streams.send(inbox_topic(before.awaited), StreamEvent("inbox", after.id))
            return
        for player_id in after.players:
            if need_of(before, player_id) != (need := need_of(after, player_id)) and (
                need != "turn" or before.awaited == player_id
            ):
                self.streams.send(inbox_topic(player_id), StreamEvent("inbox", after.id))


def _admit(connection: Connection, table: Table, player_id: str) -> None:
    row = players.find(connection, player_id)
    if row.banned:
        raise relations.cannot_play()
    if table.setup.rated and row.kind not in players.REGISTERED:
        text = _("Rated games are between players who have an account.")
        raise Refusal(Kind.FORBIDDEN, "account-needed", text)
    if table.setup.rated and bot_accounts.same_owner_pairs(connection, table.players):
        text = _("An account and its bots cannot play rated games against each other.")
        raise Refusal(Kind.FORBIDDEN, "own-bot", text)
    # Nobody chooses their opponent in a tournament, so a block must not spare them the game.
    if not table.setup.tournament:
        relations.refuse_if_blocked(connection, player_id, table.players)
