"""Sending a deal: a link by which friends play the sender's seat, and are compared with them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, Row, Select, exists, select, union_all, update

from tablee.community.deals.rankings import GameProgress
from tablee.community.people import players
from tablee.community.people.codes import new_id
from tablee.community.people.players import Player
from tablee.community.results.listings import ListedSeat, Listing, listing, listings
from tablee.community.social.streams import StreamEvent, Streams, inbox_topic
from tablee.community.social.visibility.presence import block_between
from tablee.core.options import Value
from tablee.core.text import _
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema import community as schema
from tablee.storage.schema.deals import sent_deal_games, sent_deals
from tablee.storage.schema.tables import tables
from tablee.tables.live.service import Tables
from tablee.tables.model import setups
from tablee.tables.model.events import Setup
from tablee.tables.model.referee import checks
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table

RESULTS_SHOWN = 200
RECENT_DEALS_SHOWN = 10


class DealResult(Struct):
    """`margin` is the score less the best of the other seats'. Both are null until the game ends.

    `stand_in` says that a simpler bot made some of an opponent's moves.
    """

    player: Player
    table: str | None
    status: GameProgress
    score: int | None
    margin: int | None
    stand_in: bool


class SentDeal(Struct):
    """`opponents` are the levels of the bots that a friend meets. The expert replaces a person.

    `results` has the caller's own game or, for the sender, every game that has ended.
    """

    id: str
    game: str
    options: dict[str, Value]
    seat: int
    opponents: list[str]
    against_people: bool
    sender: DealResult
    results: list[DealResult]
    url: str = ""


class SentDeals:
    def __init__(self, db: Database, clock: Clock, tables: Tables, streams: Streams) -> None:
        self._db = db
        self._clock = clock
        self._tables = tables
        self._streams = streams

    async def send(self, table_id: str, player_id: str) -> str:
        """The id for the link. It is the same each time that this player sends this game."""
        checks.own_seat((await self._tables.get(table_id)).table, player_id)
        if not (await self._tables.revealed(table_id)).setup.is_from_the_deal:
            text = _("Only a game that you played from its first move can be sent.")
            raise Refusal(Kind.CONFLICT, "part-of-a-game", text)
        return await self._db.write(partial(self._store, table_id, player_id))

    async def play(self, deal_id: str, player_id: str) -> str:
        """The id of the player's table for this deal, which is opened at their first request."""

        def look_up(connection: Connection) -> tuple[Row[Any], Listing]:
            row = _find(connection, deal_id, player_id)
            return row, listing(connection, row.table_id)

        deal, game = await self._db.read(look_up)
        if deal.player_id == player_id:
            text = _("You sent this deal. Give its link to a friend.")
            raise Refusal(Kind.CONFLICT, "own-deal", text)
        original = await self._tables.revealed(game.id)
        setup = _setup(deal.id, original, game, _seat_of(game, deal.player_id), player_id)
        return await self._db.write(partial(self._sit_down, setup, player_id))

    async def mark_seen(self, deal_id: str, player_id: str) -> None:
        """If this player is the sender, take the deal's notice out of their inbox."""
        unseen = select(sent_deals.c.new_results).filter_by(id=deal_id, player_id=player_id)
        if await self._db.read(lambda connection: connection.scalar(unseen)):
            seen = update(sent_deals).filter_by(id=deal_id).values(new_results=0)
            await self._db.write(lambda connection: connection.execute(seen))
            self._streams.send(inbox_topic(player_id), StreamEvent("inbox"))

    def _store(self, table_id: str, player_id: str, connection: Connection) -> str:
        players.locked(self._db, connection, player_id)
        key = {"player_id": player_id, "table_id": table_id}
        if known := connection.scalar(select(sent_deals.c.id).filter_by(**key)):
            return str(known)
        deal_id = new_id()
        connection.execute(sent_deals.insert(), key | {"id": deal_id, "sent_at": self._clock.now()})
        return deal_id

    def _sit_down(self, setup: Setup, player_id: str, connection: Connection) -> str:
        players.lock(self._db, connection, player_id)
        key = {"deal_id": setup.sent_deal, "player_id": player_id}
        if known := connection.scalar(select(sent_deal_games.c.table_id).filter_by(**key)):
            return str(known)
        table = self._tables.create_within(connection, setup)
        row = key | {"table_id": table.id, "started_at": self._clock.now()}
        connection.execute(sent_deal_games.insert(), row)
        return table.id


def tell_sender(streams: Streams, connection: Connection, table: Table) -> None:
    """Run this in the transaction that ends a game. Only one that was played out is news."""
    if table.setup.sent_deal is None or any(seat.left for seat in table.seats):
        return
    deal = update(sent_deals).filter_by(id=table.setup.sent_deal)
    deal = deal.where(_may_meet(sent_deals.c.player_id, table.setup.host))
    one_more = deal.values(new_results=sent_deals.c.new_results + 1)
    if sender := connection.scalar(one_more.returning(sent_deals.c.player_id)):
        streams.publish(connection, [(inbox_topic(sender), StreamEvent("inbox"))])


def with_new_results(connection: Connection, player_id: str) -> Sequence[Row[str, str, int]]:
    """Each of the player's deals that has some, with its game and how many."""
    query = select(sent_deals.c.id, tables.c.game, sent_deals.c.new_results).where(
        sent_deals.c.player_id == player_id,
        sent_deals.c.new_results > 0,
        sent_deals.c.table_id == tables.c.id,
    )
    return connection.execute(query.limit(RECENT_DEALS_SHOWN)).all()


def sent_deal(connection: Connection, deal_id: str, viewer: str | None) -> SentDeal:
    row = _find(connection, deal_id, viewer)
    game, is_sender = listing(connection, row.table_id), viewer == row.player_id
    seat = _seat_of(game, row.player_id)
    sender = _result(game, seat)
    results = [_result(each, seat) for each in _games_shown(connection, row, viewer)]
    results.sort(key=lambda each: (each.status != "finished", -(each.score or 0)))
    if not (is_sender or any(each.status != "playing" for each in results)):
        # With the table's id, a friend could read its record before playing.
        sender.table = None
    others = game.seats[:seat] + game.seats[seat + 1 :]
    opponents, against_people = [*map(_level, others)], any(each.player for each in others)
    return SentDeal(
        row.id, game.game, game.options, seat, opponents, against_people, sender, results
    )


def recent_deals(connection: Connection, player_id: str) -> list[SentDeal]:
    """The last few that the player has sent or played, newest first."""
    sent = select(sent_deals.c.id, sent_deals.c.sent_at.label("at")).filter_by(player_id=player_id)
    played = select(*sent_deal_games.c["deal_id", "started_at"]).filter_by(player_id=player_id)
    both = union_all(sent, played).subquery()
    query = _open_to(player_id).join(both, both.c.id == sent_deals.c.id).order_by(both.c.at.desc())
    ids = connection.scalars(query.limit(RECENT_DEALS_SHOWN)).all()
    return [sent_deal(connection, deal_id, player_id) for deal_id in ids]


def _open_to(viewer: str | None) -> Select[*tuple[Any, ...]]:
    return select(sent_deals).where(_may_meet(sent_deals.c.player_id, viewer))


def _may_meet(player_id: ColumnElement[str], viewer: str | None) -> ColumnElement[bool]:
    banned = exists().where(schema.players.c.id == player_id, schema.players.c.banned)
    return ~banned & ~block_between(player_id, viewer or "")


def _find(connection: Connection, deal_id: str, viewer: str | None) -> Row[Any]:
    # The same words for a deletion, a ban and a block, so that they reveal none of them.
    if row := connection.execute(_open_to(viewer).filter_by(id=deal_id)).first():
        return row
    raise Refusal(Kind.NOT_FOUND, "no-such-deal", _("This link leads to no deal."))


def _games_shown(connection: Connection, deal: Row[Any], viewer: str | None) -> list[Listing]:
    games = sent_deal_games.c
    query = select(tables).join(sent_deal_games, games.table_id == tables.c.id)
    query = query.where(games.deal_id == deal.id).order_by(games.started_at.desc())
    if viewer != deal.player_id:
        return listings(connection, query.where(games.player_id == (viewer or "")))
    # A game in progress is left out, since its player may be hiding their presence.
    ended = query.where(tables.c.ended_at.is_not(None), _may_meet(games.player_id, viewer))
    return listings(connection, ended.limit(RESULTS_SHOWN))


def _seat_of(game: Listing, player_id: str) -> int:
    """In pass-and-play, the best of the player's seats."""
    own = [n for n, seat in enumerate(game.seats) if seat.player and seat.player.id == player_id]
    return max(own, key=lambda number: game.seats[number].score or 0)


def _level(opponent: ListedSeat) -> str:
    return opponent.level or "expert"


def _result(game: Listing, seat: int) -> DealResult:
    own, others = game.seats[seat], game.seats[:seat] + game.seats[seat + 1 :]
    assert own.player
    margin = None if own.score is None else own.score - max(each.score or 0 for each in others)
    status: GameProgress = "unfinished" if own.left or game.status == "aborted" else "finished"
    if game.status == "playing":
        status = "playing"
    stand_in = any(each.stand_in for each in others)
    return DealResult(own.player, game.id, status, own.score, margin, stand_in)


def _setup(deal_id: str, original: Table, game: Listing, seat: int, player_id: str) -> Setup:
    seats = [Seat("bot", level=_level(each)) for each in game.seats]
    seats[seat] = Seat("human", player_id)
    again = setups.retry(original, player_id, 0, seat, "expert")
    return replace(again, origin="sent", seats=tuple(seats), sent_deal=deal_id)
