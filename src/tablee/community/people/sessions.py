"""From a token to its player: from memory, yet never after a ban or a sign-out."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from sqlalchemy import Connection, select

from tablee.community.people import codes
from tablee.community.people.players import PUBLIC_COLUMNS, Player, player_in
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.runtime.tasks import Background
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable
from tablee.storage.schema.community import players, tokens
from tablee.tables.live.cache import PLAYERS_CHANNEL

REMEMBERED_PLAYERS = 50_000
RECHECKS_AT_ONCE = 500
RECHECK_RETRY_SECONDS = 1

OnRevoked = Callable[[Refusal], None]
Holder = tuple[Player, bool]
"""A token's player, and whether they are banned."""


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
        holder = (await self._db.read(partial(_holders, {token}))).get(token)
        if holder is None:
            raise unknown_token()
        player, is_banned = holder
        self._visitors.add(player.id)
        if is_banned and not even_if_banned:
            raise banned()
        # What was read while a change came in may be stale already.
        if not is_banned and changes == self._changes:
            self._remember(token, player)
        return player

    @contextmanager
    def watch(self, token: str, player_id: str, on_revoked: OnRevoked) -> Iterator[None]:
        """For as long as this lasts, be told if the token stops working."""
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
        if len(self._tokens) > REMEMBERED_PLAYERS:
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
                holders = await self._db.read(partial(_holders, watched))
            except StorageUnavailable:
                await asyncio.sleep(RECHECK_RETRY_SECONDS)
                continue
            del player_ids[:RECHECKS_AT_ONCE]
            for on_revoked, token in self._watches(batch):
                if token in watched and (token not in holders or holders[token][1]):
                    on_revoked(banned() if token in holders else unknown_token())

    def _watches(self, player_ids: list[str]) -> list[tuple[OnRevoked, str]]:
        return [pair for each in player_ids for pair in self._watchers.get(each, {}).items()]


def _holders(wanted: set[str], connection: Connection) -> dict[str, Holder]:
    by_digest = {codes.digest(token): token for token in wanted}
    rows = connection.execute(
        select(tokens.c.hash, *PUBLIC_COLUMNS, players.c.banned)
        .join_from(tokens, players, players.c.id == tokens.c.player_id)
        .where(tokens.c.hash.in_(by_digest))
    )
    return {by_digest[row.hash]: (player_in(row), row.banned) for row in rows}
