"""A table as one caller may see it, field by field."""

from msgspec.structs import replace
from starlette.requests import HTTPConnection

from tablee.tables import referee
from tablee.tables.live import LiveTable
from tablee.tables.seats import Person
from tablee.tables.table import Table
from tablee.web.address import is_local
from tablee.web.api import shapes
from tablee.web.site import site_of

_NOBODY = Person("", "")


class Presenter:
    _own: list[int]
    _surroundings: shapes.Table

    def __init__(self, connection: HTTPConnection, player: str | None) -> None:
        site = site_of(connection)
        self._player = player
        self._occasion: tuple[object, ...] = ()
        self._uptime = site.tables.uptime
        self._address, self._local_only = site.address, site.local_only
        # Someone who came by a tunnel or another name knows a better address than loopback.
        if site.local_only and not site.settings.public_url:
            scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
            own = f"{scheme}://{connection.headers.get('host', 'localhost')}"
            self._address, self._local_only = own, is_local(own)

    def table(self, live: LiveTable) -> shapes.Table:
        table = live.table
        # A socket shows the same table again and again, and a move leaves most of it alone.
        occasion = (live, live.company, table.seats, table.status, table.practice, table.rematch)
        if occasion != self._occasion:
            self._occasion, self._own = occasion, table.seats_of(self._player)
            self._surroundings = self._around_the_game(live)
        seat = self._own[0] if len(self._own) == 1 else table.seat_of(self._player)
        view = table.state.view(seat) if table.state else None
        if view and view.legal and table.awaited != self._player:
            view = replace(view, legal=())
        return replace(
            self._surroundings,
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
            can_take_back=referee.can_take_back(table, self._own),
        )

    def _around_the_game(self, live: LiveTable) -> shapes.Table:
        table, setup = live.table, live.table.setup
        return shapes.Table(
            id=table.id,
            url=f"{self._address}/t/{table.id}",
            game=setup.game,
            options=table.game.options,
            status=table.status,
            seat=None,
            turn=None,
            ply=0,
            version=0,
            view=None,
            legal=(),
            scores=None,
            winners=None,
            seats=_seats(live),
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
            tally=table.tally,
            aborted=table.aborted,
            local_only=self._local_only,
        )

    def _clock(self, table: Table) -> shapes.Clock | None:
        if table.clocks is None:
            return None
        remaining = table.clocks.remaining(self._uptime.now())
        return shapes.Clock([round(seconds * 1000) for seconds in remaining], table.clocks.running)


def _seats(live: LiveTable) -> list[shapes.Seat]:
    present = live.present
    shown = []
    for seat in live.table.seats:
        person = live.people.get(seat.player or "", _NOBODY)
        shown.append(
            shapes.Seat(
                kind=seat.kind,
                player=seat.player,
                name=person.name or None,
                account=person.kind == "account",
                program=person.kind == "program",
                level=seat.level,
                connected=seat.kind == "bot" or seat.player in present,
                lent=seat.lent,
                left=seat.left,
                hints=seat.hints,
            )
        )
    return shown
