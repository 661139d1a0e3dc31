"""Wires the community's features together: their services, table hooks and background jobs."""

import asyncio
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from tablee.community.club import Club
from tablee.community.deals import daily, sending
from tablee.community.matchmaking import searches
from tablee.community.matchmaking.admission import check_may_sit
from tablee.community.matchmaking.lobby import Lobby
from tablee.community.matchmaking.one_timed_game import withdraw_other_offers
from tablee.community.matchmaking.quick_match import QuickMatch
from tablee.community.moderation import audit_log
from tablee.community.people import bot_accounts, naming, retention
from tablee.community.people.accounts import Accounts, RegistrationPolicy
from tablee.community.people.guests import Guests
from tablee.community.people.sessions import Sessions
from tablee.community.personal_data import erasure
from tablee.community.personal_data.sweeping import Sweeper
from tablee.community.results.holding import HeldResults
from tablee.community.series.service import SeriesService
from tablee.community.social import friends, table_news
from tablee.community.social.chat_feed import ChatFeed
from tablee.community.social.friend_activity import FriendActivity
from tablee.community.social.online import Online
from tablee.community.social.push import Push
from tablee.community.social.streams import (
    Streams,
)
from tablee.community.tournaments.service import Tournaments
from tablee.runtime.clock import Clock
from tablee.runtime.node import Node
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.tables.live import shared_deals
from tablee.tables.live.service import Tables

PUSHES_AT_ONCE = 4
TIDYING_INTERVAL = 3600.0
VISITS_INTERVAL = 60.0
REPEATS_INTERVAL = 60.0
HELD_RESULTS_INTERVAL = 60.0
FRIENDS_INTERVAL = 1.0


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
        self._node = node
        self._background = Background()

        # People
        self.sessions = Sessions(db)
        self.guests = Guests(db, clock)
        self.accounts = Accounts(db, clock, self.sessions, registration, self._log_recovery)

        # Social
        self.streams = streams = Streams(db)
        self.online = Online(node, streams)
        self.friend_activity = FriendActivity(db, tables.cache, streams)
        self.chat_feed = ChatFeed(db, streams)
        self.push = Push(db, address, clock)

        # Matchmaking
        self.lobby = Lobby(db, clock, node.uptime, streams, self.online)
        self.quick_match = QuickMatch(db, tables, streams)

        # Deals
        announce_listing = partial(table_news.announce_listing, streams)
        self.held_results = HeldResults(db, clock, tables.cache, announce_listing)
        self.daily_deals = daily.DailyDeals(db, clock, tables)
        self.sent_deals = sending.SentDeals(db, clock, tables, streams)

        # Tournaments
        self.tournaments = Tournaments(db, clock, tables, streams)
        self.series = SeriesService(db, clock, streams)

        # The club's front page
        self.club = Club(db)

        # Personal data
        self.sweeper = Sweeper(db, clock, self.sessions, tables.cache)

        # What the features do when something happens at a table
        tables.hooks.admit.append(check_may_sit)
        tables.hooks.unsolicited.append(friends.refuse_strangers)
        tables.hooks.indexed.append(announce_listing)
        tables.hooks.indexed.append(partial(withdraw_other_offers, db, tables, streams))
        tables.hooks.ended.append(self.held_results.record_or_hold)
        tables.hooks.ended.append(daily.note_result)
        tables.hooks.ended.append(partial(sending.tell_sender, streams))
        tables.hooks.turn_began.append(partial(table_news.announce_turn, streams))
        tables.hooks.turn_began.append(self.push.announce_turn)
        tables.hooks.changed.append(partial(table_news.announce_needs, streams))

    async def start(self) -> None:
        await self.tidy()
        if self._node.alone:
            await self.db.write(searches.mark_all_silent)
        await self.club.start()
        await self.tournaments.director.start()
        await self.series.repeat_those_due()
        run, repeat = self._background.run, self._background.repeat
        run(self.sweeper.sweep())
        run(self.lobby.keep_fresh())
        run(self.held_results.release())
        self.db.listen(shared_deals.CHANNEL, lambda _deal_id: run(self.held_results.release()))
        repeat(self.held_results.release, partial(self.clock.sleep, HELD_RESULTS_INTERVAL))
        run(self.daily_deals.close_past_days())
        repeat(self.daily_deals.close_past_days, self.daily_deals.until_next_closing)
        repeat(self.tidy, partial(self.clock.sleep, TIDYING_INTERVAL))
        repeat(self.series.repeat_those_due, partial(self.clock.sleep, REPEATS_INTERVAL))
        repeat(self.club.refresh, partial(self.clock.sleep, TIDYING_INTERVAL))
        repeat(self.sweeper.sweep, partial(self.clock.sleep, TIDYING_INTERVAL))
        repeat(self.sweeper.note_visits, partial(self.clock.sleep, VISITS_INTERVAL))
        repeat(self.friend_activity.notify_viewers, partial(asyncio.sleep, FRIENDS_INTERVAL))
        repeat(self.lobby.notify_viewers, self.lobby.pause)
        repeat(self.chat_feed.send_next, partial(asyncio.sleep, 0))
        for _sender in range(PUSHES_AT_ONCE):
            repeat(self.push.send_next, partial(asyncio.sleep, 0))

    async def stop(self) -> None:
        await self._background.stop()
        await self.tournaments.director.stop()
        await self.tournaments.expert_games.stop()
        await self.club.stop()
        await self.sessions.stop()
        self.accounts.passwords.close()
        with suppress(StorageUnavailable):
            await self.sweeper.note_visits()

    async def tidy(self) -> None:
        """Fill in what an upgrade left for the code to compute, and erase what has expired."""
        while await self.db.write(naming.backfill):
            pass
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
        audit_log.write(self.clock, account_id, connection, "recover", account_id)
