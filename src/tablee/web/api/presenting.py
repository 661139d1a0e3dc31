"""A table as one caller may see it, field by field."""

from functools import cached_property

from msgspec.structs import replace
from starlette.requests import HTTPConnection

from tablee.community.social.visibility.games import shows_nickname
from tablee.community.social.visibility.presence import is_blocked_at, shows_connected
from tablee.core.languages import translate
from tablee.tables.live.live_table import LiveTable
from tablee.tables.model.referee import assists, leaving
from tablee.tables.model.referee.reveal import may_watch
from tablee.tables.model.seats import Person
from tablee.tables.model.table import Table
from tablee.web.address import is_local
from tablee.web.api import shapes
from tablee.web.shell.language import language_of
from tablee.web.site import site_of

_NOBODY = Person("", "")


def address_for(connection: HTTPConnection) -> tuple[str, bool]:
    """What links to share start with, and whether they work on this computer only."""
    site = site_of(connection)
    # Someone who came by a tunnel or another name knows a better address than loopback.
    if site.local_only and not site.settings.public_url:
        scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
        own = f"{scheme}://{connection.headers.get('host', 'localhost')}"
        return own, is_local(own)
    return site.address, site.local_only


class TablePresenter:
    _own: list[int]
    _may_watch: bool
    _stable: shapes.ShownTable

    def __init__(self, connection: HTTPConnection, player: str | None) -> None:
        site = site_of(connection)
        self._connection = connection
        self._player = player
        self._cache_key: tuple[object, ...] = ()
        self._uptime = site.tables.uptime
        self._contacts = site.tables.contacts
        self._address, self._local_only = address_for(connection)

    @cached_property
    def sharing_key(self) -> tuple[str, str]:
        """Spectators for whom this is equal get the same table."""
        return self._address, language_of(self._connection)

    def is_spectator(self, live: LiveTable) -> bool:
        """Not so for the host or an invitee, who may see nicknames, nor for someone blocked."""
        table = live.table
        if self._player is None:
            return True
        for seat in table.seats:
            if seat.player == self._player:
                return False
        return self._player != table.setup.host and not is_blocked_at(live, self._player)

    def table(self, live: LiveTable, seat: int | None = None) -> shapes.ShownTable:
        """For a caller with several seats, `seat` says which. It must be one of theirs.

        Whoever sends its `view` or `legal` calls `CallOffs.note_look` first.
        """
        table = live.table
        # A socket presents the table after every move, so what rarely changes is cached.
        cache_key = (
            live,
            live.presence_version,
            table.seats,
            table.status,
            table.practice,
            table.rematch,
            live.sealed,
        )
        if cache_key != self._cache_key:
            self._cache_key, self._own = cache_key, table.seats_of(self._player)
            self._may_watch = may_watch(self._player, table.players, live.sealed)
            self._stable = self._stable_fields(live)
        if seat is None:
            seat = self._own[0] if len(self._own) == 1 else table.seat_of(self._player)
        view = table.state.view(seat) if table.state and self._may_watch else None
        if view and view.legal and table.awaited != self._player:
            view = replace(view, legal=())
        return replace(
            self._stable,
            seat=seat,
            turn=table.turn,
            ply=table.ply,
            version=table.version,
            view=view,
            legal=view.legal if view else (),
            scores=view.scores if view else None,
            winners=view.winners if view else None,
            clock=self._clock(table),
            takeback=table.takeback,
            can_take_back=assists.can_take_back(table, self._own),
            incidents=table.incidents,
            everyone_moved=table.everyone_moved,
            movers=tuple(table.movers),
            time_left=self._time_left(table),
        )

    def absence(self, live: LiveTable) -> shapes.Absence | None:
        """Who has gone from a game that the caller is playing, if anyone has."""
        table, me = live.table, self._player
        if me is None or not table.real_time or not table.seats_of(me):
            return None
        away = [
            number
            for number, seat in enumerate(table.seats)
            if seat.player and seat.player != me and not seat.played_by_bot
            if self._contacts.is_away(live, seat.player)
        ]
        if not away:
            return None
        opens = leaving.claim_opens(table, me, self._contacts.last(live, table.awaited))
        return shapes.Absence(away, self._until(opens) if opens and table.turn in away else None)

    def _stable_fields(self, live: LiveTable) -> shapes.ShownTable:
        """The fields that a move leaves alone. `table` fills in the others."""
        table, setup = live.table, live.table.setup
        shows_result = table.status == "over" and self._may_watch
        return shapes.ShownTable(
            id=table.id,
            url=f"{self._address}/t/{table.id}",
            game=setup.game,
            options=table.game.stated_options,
            status=table.status,
            seat=None,
            turn=None,
            ply=0,
            version=0,
            view=None,
            legal=(),
            scores=None,
            winners=None,
            seats=_seats(live, self._player),
            host=None if setup.uploaded else setup.host,
            rated=setup.rated,
            public=setup.public,
            practice=table.practice and not setup.uploaded,
            uploaded=setup.uploaded,
            hotseat=table.hotseat,
            pace=setup.pace,
            clock=None,
            takeback=None,
            can_take_back=False,
            rematch=table.rematch,
            tally=table.tally if shows_result else table.earlier_tally,
            aborted=table.aborted,
            local_only=self._local_only,
            origin=setup.origin,
            tournament=setup.tournament,
            sealed=live.sealed,
            rules_version=table.game.rules_version,
            places=table.position.places() if shows_result else None,
            ending=self._ending(table) if shows_result else None,
            incidents=(),
            everyone_moved=False,
        )

    def _ending(self, table: Table) -> shapes.ShownEnding | None:
        if (ending := table.position.ending) is None:
            return None
        return shapes.ShownEnding(
            ending.reason, translate(ending.text, language_of(self._connection))
        )

    def _time_left(self, table: Table) -> int | None:
        """For the turn of a rated game, which has a limit even with no clock."""
        if table.clocks or not (table.setup.rated and table.awaited and table.deadline):
            return None
        return self._until(table.deadline)

    def _until(self, time: float) -> int:
        return max(0, round(1000 * (time - self._uptime.now())))

    def _clock(self, table: Table) -> shapes.ShownClock | None:
        if table.clocks is None:
            return None
        remaining = table.clocks.remaining(self._uptime.now())
        return shapes.ShownClock(
            [round(seconds * 1000) for seconds in remaining], table.clocks.running
        )


def _seats(live: LiveTable, caller: str | None) -> list[shapes.ShownSeat]:
    seats = live.table.seats
    shown = []
    for index, seat in enumerate(seats):
        person = live.people.get(seat.player or "", _NOBODY)
        shown.append(
            shapes.ShownSeat(
                kind=seat.kind,
                player=seat.player,
                name=person.name or None,
                account=person.kind == "account",
                program=person.kind == "program",
                level=seat.level,
                connected=seat.kind == "bot" or shows_connected(live, seat.player, caller),
                lent=seat.lent,
                left=seat.left,
                hints=seat.hints,
                cause=seat.cause,
                gone=person.gone,
                stand_in=seat.stand_in,
                number=(index + live.table.setup.rotation) % len(seats) + 1,
                nickname=seat.nickname if shows_nickname(live.table, seat, caller) else None,
            )
        )
    return shown
