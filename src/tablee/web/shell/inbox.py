"""A player's unfinished tables, each with what it needs of them, as every page reads them."""

from functools import partial

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from sqlalchemy import Connection

from tablee.ai.bots.levels import BOT_NAMES
from tablee.community.deals.sending import with_new_results
from tablee.community.moderation import reports
from tablee.community.people import former_names, players
from tablee.community.results.stats import ratings_of
from tablee.community.social.streams import StreamEvent, inbox_topic
from tablee.community.tournaments.in_person import lookup, results
from tablee.community.tournaments.lists import rescheduled_for, sat_out_by, stalled_for
from tablee.community.tournaments.model import Tournament
from tablee.community.tournaments.scoring import Pairing
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.core.languages import translate
from tablee.core.text import _
from tablee.tables.live.contacts import Contacts
from tablee.tables.live.live_table import LiveTable
from tablee.tables.model.needs import Need, need_of
from tablee.tables.model.referee.leaving import claim_opens
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table, TableStatus
from tablee.web.identity import Caller, MaybeCaller
from tablee.web.messages import JsonResponse
from tablee.web.shell.labels import cover_of, title_of, variant_of
from tablee.web.shell.language import language_of
from tablee.web.shell.paces import pace_name
from tablee.web.shell.set_aside import games_of, guests_set_aside
from tablee.web.site import site_of

router = APIRouter(include_in_schema=False)

GAMES_A_ROUND = 100_000
"""More than a round can have."""

Ratings = dict[tuple[str, str], tuple[int | None, bool]]


class Other(Struct):
    name: str
    bot: bool
    rating: int | None = None
    provisional: bool = False


class Entry(Struct):
    """`actor` is who asks, or else who is to move. `time_left` is the reader's, in milliseconds."""

    id: str
    status: TableStatus
    ply: int
    need: Need | None
    actor: str | None
    title: str
    cover: str
    facts: list[str]
    rated: bool
    hotseat: bool
    others: list[Other]
    timed: bool
    time_left: int | None
    running: bool
    claim_in: int | None
    """The milliseconds until the others can claim, if the reader stays away from the table."""
    invited: list[str]
    summons: bool
    """Whether this is a tournament game in real time, in which the reader has not moved yet."""


class Missed(Struct):
    """A tournament that waits for the reader, because they or its players missed this `round`,
    or because one of its results must be settled.
    """

    id: str
    round: int
    name: str
    cover: str


class Rescheduled(Struct):
    """A tournament that the reader entered, and whose start has moved."""

    id: str
    name: str
    cover: str
    starts_at: float | None


class Seating(Struct):
    """The reader's game with real cards, in the tournament with this `id`.

    `order` is greater for each later game of theirs there.
    """

    id: str
    name: str
    cover: str
    order: int
    table: int
    others: list[str]


class PlayedDeal(Struct):
    """A deal that the reader sent, and how many `friends` have finished it since they looked."""

    id: str
    cover: str
    friends: int


class SetAside(Struct):
    """A guest whom this browser can be again, and their unfinished `tables`."""

    id: str
    name: str
    tables: list[str]
    cover: str


@router.get("/parts/inbox")
async def inbox(request: Request, me: MaybeCaller) -> Response:
    set_aside = await _set_aside(request)
    if me is None:
        return JsonResponse({"player": None, "entries": [], "set_aside": set_aside})
    site = site_of(request)
    mine = await site.tables.unfinished_of(me.id)
    others = {player for live in mine for player in live.table.players} - {me.id}
    ratings, notices = await site.db.read(
        lambda c: (ratings_of(c, others) if others else {}, _notices(me.id, c))
    )
    reader = _EntryMaker(
        me.id, language_of(request), ratings, site.tables.uptime.now(), site.tables.contacts
    )
    entries = [reader.entry(live) for live in mine]
    notices |= _in_person(await site.community.tournaments.going_on_in_person(me.id), me.id)
    return JsonResponse({"player": me, "entries": entries, "set_aside": set_aside, **notices})


@router.post("/parts/inbox/renames-seen")
async def mark_renames_seen(request: Request, me: Caller) -> Response:
    site = site_of(request)
    await site.db.write(partial(former_names.mark_seen, player_id=me.id))
    site.community.streams.send(inbox_topic(me.id), StreamEvent("inbox"))
    return JsonResponse({})


async def _set_aside(request: Request) -> list[SetAside]:
    found = []
    for guest, _token, banned in await guests_set_aside(request):
        if not banned and (tables := await games_of(request, guest)):
            ids = [table.id for table in tables]
            found.append(SetAside(guest.id, guest.name, ids, cover_of(tables[0].setup.game)))
    return found


def _notices(player_id: str, connection: Connection) -> dict[str, object]:
    """What waits for the player away from any table."""
    moderates = players.is_moderator(connection, player_id)
    return {
        "missed": [_missed(each) for each in sat_out_by(connection, player_id)],
        "stalled": [_missed(each) for each in stalled_for(connection, player_id)],
        "rescheduled": [
            Rescheduled(each.id, each.name, cover_of(each.game), each.starts_at)
            for each in rescheduled_for(connection, player_id)
        ],
        "played_deals": [
            PlayedDeal(id, cover_of(game), friends)
            for id, game, friends in with_new_results(connection, player_id)
        ],
        "renames": former_names.unseen_by(connection, player_id),
        "open_reports": reports.count_open(connection) if moderates else 0,
    }


def _missed(tournament: Tournament) -> Missed:
    return Missed(tournament.id, tournament.round, tournament.name, cover_of(tournament.game))


def _in_person(going_on: list[TournamentSnapshot], player_id: str) -> dict[str, object]:
    seatings, unsettled = [], []
    for seen in going_on:
        if game := lookup.game_of(seen, player_id):
            seatings.append(_seating(seen, game, player_id))
        if seen.organiser.id == player_id and results.to_settle(seen):
            unsettled.append(_missed(seen.tournament))
    return {"seatings": seatings, "unsettled": unsettled}


def _seating(seen: TournamentSnapshot, game: Pairing, player_id: str) -> Seating:
    tournament, left = seen.tournament, (player_id, *(game.forfeited_by or ()))
    others = [seen.entrants[id].player.name for id in game.players if id not in left]
    order, cover = GAMES_A_ROUND * game.round + game.number, cover_of(tournament.game)
    return Seating(tournament.id, tournament.name, cover, order, game.table_number, others)


class _EntryMaker(Struct):
    player: str
    language: str
    ratings: Ratings
    now: float
    contacts: Contacts

    def entry(self, live: LiveTable) -> Entry:
        table, setup = live.table, live.table.setup
        need = need_of(table, self.player)
        actor = _actor(table, need)
        facts = filter(
            None,
            (
                _("Tournament") if setup.tournament else None,
                variant_of(setup.game, table.game.options),
                pace_name(setup.pace, setup.rated),
            ),
        )
        time_left = self._time_left(table)
        return Entry(
            id=table.id,
            status=table.status,
            ply=table.ply,
            need=need,
            actor=self._other(live, actor).name if actor else None,
            title=translate(title_of(setup.game), self.language),
            cover=cover_of(setup.game),
            facts=[translate(fact, self.language) for fact in facts],
            rated=setup.rated,
            hotseat=table.hotseat,
            others=[
                self._other(live, seat)
                for seat in table.seats
                if seat.player != self.player and (seat.player or seat.kind == "bot")
            ],
            timed=bool(setup.pace and setup.pace.bank),
            time_left=None if time_left is None else max(0, round(1000 * time_left)),
            running=table.awaited == self.player,
            claim_in=self._claim_in(live),
            summons=bool(setup.tournament and table.real_time)
            and not any(seat in table.movers for seat in table.seats_of(self.player)),
            invited=[
                self._other(live, seat).name
                for seat in table.seats
                if seat.kind == "open" and seat.player
            ],
        )

    def _claim_in(self, live: LiveTable) -> int | None:
        table = live.table
        rivals = (seat.player for seat in table.seats if not seat.left)
        rival = next((player for player in rivals if player not in (None, self.player)), None)
        if rival is None or table.awaited != self.player or self.player in live.present:
            return None
        opens = claim_opens(table, rival, self.contacts.last(live, self.player))
        return None if opens is None else max(0, round(1000 * (opens - self.now)))

    def _other(self, live: LiveTable, seat: Seat) -> Other:
        if seat.player is None:
            return Other(translate(BOT_NAMES[seat.level or ""], self.language), bot=True)
        person = live.people.get(seat.player)
        if person is None or person.kind == "deleted":
            return Other(translate(_("Deleted player"), self.language), bot=False)
        rating = self.ratings.get((seat.player, live.table.setup.game), (None, False))
        return Other(person.name, False, *rating)

    def _time_left(self, table: Table) -> float | None:
        if (seat := table.seat_of(self.player)) is None or table.status != "playing":
            return None
        if table.clocks and table.clocks.pace.bank:
            return table.clocks.remaining(self.now)[seat]
        # With days for each turn, time matters only on one's own.
        limited = table.awaited == self.player and (table.clocks or table.setup.rated)
        return table.deadline - self.now if limited and table.deadline else None


def _actor(table: Table, need: Need | None) -> Seat | None:
    if need in ("challenge", "rematch"):
        return Seat("human", table.setup.host)
    if need == "takeback" and table.takeback:
        return table.seats[table.takeback.seat]
    return None if table.turn is None else table.seats[table.turn]
