"""The deal of the day: one game of it for each account, and its closing, which unseals it.

It can be started until midnight UTC. It closes `GRACE` later, so that a late game can be finished.
"""

from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, exists, select, update

from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.community.results.days import GRACE, day_of
from tablee.core.game import AnyGame
from tablee.core.registry import game_class, game_names
from tablee.core.text import _
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.deals import daily_deals, daily_games
from tablee.storage.schema.tables import tables
from tablee.storage.statements import upsert
from tablee.tables.live import shared_deals
from tablee.tables.live.service import Tables
from tablee.tables.model.events import Setup
from tablee.tables.model.pace import DAY
from tablee.tables.model.referee import leaving
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table

CLOSING_CHECKS = 60.0
"""The most seconds between two looks at the date, which may be changed at any time."""


def daily_game() -> AnyGame:
    """The first game that can be played duplicate, under its standard options."""
    kind = next(kind for kind in map(game_class, game_names()) if kind.duplicate_options)
    return kind.from_options(kind.duplicate_options)


def closing_time(day: int) -> float:
    return (day + 1) * DAY + GRACE


def note_result(connection: Connection, table: Table) -> None:
    """Run this in the transaction that ends a game. Only one that was played out is ranked."""
    if table.setup.origin != "daily" or table.seats[0].left:
        return
    own, experts = table.position.scores()
    game = update(daily_games).filter_by(day=table.setup.day, player_id=table.seats[0].player)
    # Should a game have outlived its deal's closing, its cards were there for all to see.
    game = game.where(exists().where(daily_deals.c.day == table.setup.day, ~daily_deals.c.closed))
    connection.execute(game.values(score=own, margin=own - experts))


class DailyDeals:
    def __init__(self, db: Database, clock: Clock, tables: Tables) -> None:
        self._db = db
        self._clock = clock
        self._tables = tables

    async def play(self, player: Player, has_expert: bool) -> str:
        """The id of the player's table for today's deal, which is opened at their first request."""
        if player.kind == "program":
            # Its owner could otherwise use it to look at the cards before playing them.
            text = _("The deal of the day is for people, not bots.")
            raise Refusal(Kind.FORBIDDEN, "people-only", text)
        if not player.registered:
            raise players.needs_account()
        day = day_of(self._clock.now())
        return await self._db.write(partial(self._sit_down, day, player.id, has_expert))

    async def until_next_closing(self) -> None:
        now = self._clock.now()
        await self._clock.sleep(min(CLOSING_CHECKS, closing_time(day_of(now - GRACE)) - now))

    async def close_past_days(self) -> None:
        """Any node may do this, and work that was cut short is taken up again."""
        past = daily_deals.c.day < day_of(self._clock.now() - GRACE)
        due = select(daily_deals.c.day).filter_by(closed=False).where(past)
        for day in await self._db.read(lambda connection: connection.scalars(due).all()):
            # The games end first, so that no move is made once the cards can be seen.
            for table_id in await self._db.read(partial(_unfinished, day)):
                # One damaged table must not keep the deal from closing.
                with suppress(Refusal):
                    await self._tables.change(table_id, leaving.cut_short)
            await self._db.write(partial(self._close, day))

    def _sit_down(self, day: int, player_id: str, has_expert: bool, connection: Connection) -> str:
        players.lock(self._db, connection, player_id)
        key = {"day": day, "player_id": player_id}
        if table_id := connection.scalar(select(daily_games.c.table_id).filter_by(**key)):
            return str(table_id)
        deal = _deal_of(connection, day)
        if deal.closed:
            raise Refusal(Kind.CONFLICT, "deal-closed", _("This deal has closed."))
        if not has_expert:
            text = _("The expert is not running on this site, and no other bot may stand in.")
            raise Refusal(Kind.CONFLICT, "no-expert", text)
        table = self._tables.create_within(connection, _setup(connection, deal, player_id))
        connection.execute(daily_games.insert(), key | {"table_id": table.id})
        return table.id

    def _close(self, day: int, connection: Connection) -> None:
        connection.execute(update(daily_deals).filter_by(day=day).values(closed=True))
        shared_deals.unseal(self._db, connection, _shared_id(day))


def _shared_id(day: int) -> str:
    return f"daily-{day}"


def _deal_of(connection: Connection, day: int) -> Row[Any]:
    """The day's first player fixes its game and options, so that an upgrade cannot change them."""
    game = daily_game()
    row = {"day": day, "game": game.name, "options": game.options, "closed": False}
    connection.execute(upsert(connection, daily_deals).on_conflict_do_nothing(), row)
    return connection.execute(select(daily_deals).filter_by(day=day)).one()


def _setup(connection: Connection, deal: Row[Any], player_id: str) -> Setup:
    game, shared_id = game_class(deal.game).from_options(deal.options), _shared_id(deal.day)
    return Setup(
        "daily",
        deal.game,
        (Seat("human", player_id), Seat("bot", level="expert")),
        deal.options,
        host=player_id,
        deals=shared_deals.shuffles_of(connection, shared_id, game),
        shared_deal=shared_id,
        day=deal.day,
    )


def _unfinished(day: int, connection: Connection) -> list[str]:
    games = select(tables.c.id).join(daily_games, daily_games.c.table_id == tables.c.id)
    return list(
        connection.scalars(games.where(daily_games.c.day == day, tables.c.ended_at.is_(None)))
    )
