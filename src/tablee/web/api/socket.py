"""A table's WebSocket: moves in, and the table out after every change."""

import asyncio
from typing import NamedTuple

import msgspec
from fastapi import APIRouter, WebSocket

from tablee.community.people.players import Player
from tablee.community.people.sessions import unknown_token
from tablee.tables.live.live_table import LiveTable
from tablee.tables.model.referee import moves
from tablee.web.api import shapes
from tablee.web.api.changes import changes
from tablee.web.api.presenting import TablePresenter
from tablee.web.errors import EXPECTED, as_refusal, error_of
from tablee.web.links import link_of, watch_link
from tablee.web.messages import decode
from tablee.web.site import site_of
from tablee.web.sockets import send, serve_socket

router = APIRouter()


@router.websocket("/api/tables/{table_id}/ws")
async def table_socket(socket: WebSocket) -> None:
    async def serve(caller: Player | None) -> None:
        live = await site_of(socket).tables.get(socket.path_params["table_id"])
        await _Client(socket, live, caller.id if caller else None).serve()

    await serve_socket(socket, serve)


class _SpectatorMessages(NamedTuple):
    """A table for spectators, and its encoded message for each earlier table that some have."""

    table: shapes.ShownTable
    messages: dict[int, tuple[shapes.ShownTable | None, bytes]]
    """By the id of the earlier table, which is kept here so that nothing else can take that id."""


class _Client:
    """Nothing is queued for a slow reader: when it can take more, it gets the latest table."""

    def __init__(self, socket: WebSocket, live: LiveTable, player: str | None) -> None:
        self.player = player
        self.answering = True
        self._socket = socket
        self._live = live
        self._tables = site_of(socket).tables
        self._presenter = TablePresenter(socket, player)
        self._link = link_of(socket.scope)
        self._loop = asyncio.get_running_loop()
        self._wants_presence = socket.query_params.get("presence") in ("true", "1")
        self._lean = socket.query_params.get("lean") in ("true", "1")
        self._base: shapes.ShownTable | None = None
        """The last table sent to a `lean` reader, who gets only the changes from it."""
        self._sending: asyncio.Handle | asyncio.Task[None] | None = None
        self._watching_link: asyncio.Task[None] | None = None
        self._told_away: list[int] = []
        self._told: tuple[int, str, list[shapes.ShownSeat], bool] | None = None

    async def serve(self) -> None:
        self._tables.contacts.enter(self._live, self)
        self.table_changed()
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                try:
                    await self._play(message.get("text") or message.get("bytes") or "")
                except EXPECTED as error:
                    await send(self._socket, error_of(self._socket, as_refusal(error)))
        finally:
            self._tables.contacts.exit(self._live, self)
            for task in filter(None, (self._sending, self._watching_link)):
                task.cancel()

    def table_changed(self) -> None:
        if self._sending is None:
            self._sending = self._loop.call_soon(self._send_table)

    def presence_changed(self) -> None:
        if self._wants_presence:
            self.table_changed()

    async def _play(self, data: str | bytes) -> None:
        if (player := self.player) is None:
            raise unknown_token()
        if not self.answering:
            self._tables.contacts.answered(self._live, self)
        sent = decode(data, shapes.MoveRequest)
        changed = await self._tables.pipeline.change(
            self._live, lambda table: moves.move(table, player, sent.ply, sent.move, sent.version)
        )
        if not changed:
            self.table_changed()

    def _send_table(self) -> None:
        first_look = self._tables.call_offs.is_first_look(self._live.table, self.player)
        if first_look or not self._link.has_room():
            self._sending = asyncio.create_task(self._send_later())
            return
        self._sending = None
        spectating = self._presenter.is_spectator(self._live)
        table, message = self._spectators_message() if spectating else self._message()
        if not self._live.table.seats_of(self.player):
            # Skip a repeat, since its arrival would tell that a hidden player has come or gone.
            # After a failover, the same version may be another event, so that is compared too.
            told = table.version, self._live.table.last_stored, table.seats, table.sealed
            if told == self._told:
                return
            self._told = told
        self._base = table if self._lean else None
        if self._wants_presence:
            self._told_away = table.absence.away if table.absence else []
            self._update_pings(table)
        self._link.send_text(message)

    async def _send_later(self) -> None:
        await self._link.wait_for_room()
        await self._tables.call_offs.note_look(self._live.table, self.player)
        self._send_table()

    def _message(self) -> tuple[shapes.ShownTable, bytes]:
        table = self._presenter.table(self._live)
        if self._wants_presence:
            table.absence = self._presenter.absence(self._live)
        return table, self._encoded(table)

    def _spectators_message(self) -> tuple[shapes.ShownTable, bytes]:
        """Those who are told in the same pass of the event loop share one table, encoded once."""
        live, key = self._live, self._presenter.sharing_key
        if (shown := live.shown) is None:
            shown = live.shown = {}
            self._loop.call_soon(setattr, live, "shown", None)
        if key not in shown:
            shown[key] = _SpectatorMessages(self._presenter.table(live), {})
        table, messages = shown[key]
        if id(self._base) not in messages:
            messages[id(self._base)] = self._base, self._encoded(table)
        return table, messages[id(self._base)][1]

    def _encoded(self, table: shapes.ShownTable) -> bytes:
        return msgspec.json.encode(table if self._base is None else changes(self._base, table))

    def _update_pings(self, shown: shapes.ShownTable) -> None:
        """Pings have a cost, so only pages are pinged, and only in a live game between people.

        A program may be too busy thinking to answer one, so its open socket counts as contact.
        """
        table = self._live.table
        matters = shown.seat is not None and table.real_time
        if matters and not self._watching_link and len(table.players) > 1:
            self._watching_link = asyncio.create_task(watch_link(self._link, self._tick))
        elif self._watching_link and not matters:
            self._watching_link.cancel()
            self._watching_link = None

    def _tick(self, dead_for: float | None) -> None:
        if dead_for and self.answering:
            self._tables.contacts.fell_silent(self._live, self, dead_for)
        elif not dead_for and not self.answering:
            self._tables.contacts.answered(self._live, self)
        absence = self._presenter.absence(self._live)
        if (absence.away if absence else []) != self._told_away:
            self.table_changed()
