"""A cache from token to player. A ban or a sign-out invalidates it, and closes open sockets."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tablee.community.people import tokens
from tablee.community.people.players import Player
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.tables.live.cache import PLAYERS_CHANNEL

CACHED_PLAYERS = 50_000
RECHECKS_AT_ONCE = 500
RECHECK_RETRY_SECONDS = 1

OnRevoked = Callable[[Refusal], None]


def unknown_token() -> Refusal:
    text = _("You are not signed in, or have been signed out.")
    return Refusal(Kind.UNAUTHENTICATED, "unauthenticated", text)


def banned() -> Refusal:
    return Refusal(Kind.FORBIDDEN, "banned", _("You have been banned from this site."))


class Sessions:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._players: dict[str, Player] = {}
        self._tokens: OrderedDict[str, set[str]] = OrderedDict()
        self._changes = 0
        self._watchers: dict[str, dict[OnRevoked, str]] = {}
        self._rechecks = Background()
        self._visitors: set[str] = set()
        db.listen(PLAYERS_CHANNEL, self.forget)
        db.on_gap(self._forget_everyone)

    def remembers(self, token: str) -> bool:
        """Whether `player_of` would answer without reading the database."""
        return token in self._players

    async def player_of(self, token: str, even_if_banned: bool = False) -> Player:
        if (player := self._players.get(token)) is not None:
            self._visitors.add(player.id)
            return player
        changes = self._changes
        holder = (await self._db.read(partial(tokens.holders, wanted={token}))).get(token)
        if holder is None:
            raise unknown_token()
        player, is_banned = holder.player, holder.banned
        self._visitors.add(player.id)
        if is_banned and not even_if_banned:
            raise banned()
        # A row that was read during an invalidation may be stale, so it is not cached.
        if not is_banned and changes == self._changes:
            self._remember(token, player)
        return player

    @contextmanager
    def watch(self, token: str, player_id: str, on_revoked: OnRevoked) -> Iterator[None]:
        """Inside this context, `on_revoked` is called if the token stops working."""
        watchers = self._watchers.setdefault(player_id, {})
        watchers[on_revoked] = token
        if token not in self._players:
            self._recheck([player_id])
        try:
            yield
        finally:
            del watchers[on_revoked]
            if not watchers:
                del self._watchers[player_id]

    def take_visitors(self) -> list[str]:
        """The players who have come since the last call, or who have a socket open."""
        visitors, self._visitors = self._visitors, set()
        return list(visitors | self._watchers.keys())

    def forget(self, player_id: str) -> None:
        self._changes += 1
        self._evict(player_id)
        if player_id in self._watchers:
            self._recheck([player_id])

    async def stop(self) -> None:
        await self._rechecks.stop()

    def _remember(self, token: str, player: Player) -> None:
        self._players[token] = player
        self._tokens.setdefault(player.id, set()).add(token)
        if len(self._tokens) > CACHED_PLAYERS:
            self._evict(next(iter(self._tokens)))

    def _evict(self, player_id: str) -> None:
        for token in self._tokens.pop(player_id, ()):
            del self._players[token]

    def _forget_everyone(self) -> None:
        self._changes += 1
        self._players.clear()
        self._tokens.clear()
        self._recheck(list(self._watchers))

    def _recheck(self, player_ids: list[str]) -> None:
        self._rechecks.run(self._end_revoked(player_ids))

    async def _end_revoked(self, player_ids: list[str]) -> None:
        while batch := player_ids[:RECHECKS_AT_ONCE]:
            watched = {token for _call, token in self._watches(batch)}
            try:
                holders = await self._db.read(partial(tokens.holders, wanted=watched))
            except StorageUnavailable:
                await asyncio.sleep(RECHECK_RETRY_SECONDS)
                continue
            del player_ids[:RECHECKS_AT_ONCE]
            for on_revoked, token in self._watches(batch):
                if token in watched and (token not in holders or holders[token].banned):
                    on_revoked(banned() if token in holders else unknown_token())

    def _watches(self, player_ids: list[str]) -> list[tuple[OnRevoked, str]]:
        return [pair for each in player_ids for pair in self._watchers.get(each, {}).items()]
