"""Nudges that reach a player on whichever node they are connected to.

An event only says what to read again. The routes decide who may read what, and whoever misses
events gets a `sync` and reads everything.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import msgspec
from sqlalchemy import Connection

from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable

CHANNEL = "nudges"
EVENTS_A_NOTICE = 60
MAX_PENDING = 200


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    type: Literal["sync", "challenge", "table", "turn", "chat", "lobby", "inbox"]
    table: str | None = None


SYNC = Event("sync")
LOBBY_CHANGED = "lobby-changed", Event("lobby")


def player_topic(player_id: str) -> str:
    return f"player:{player_id}"


def inbox_topic(player_id: str) -> str:
    """Apart from the player's own topic, since it has an event for most moves, and is for pages."""
    return f"inbox:{player_id}"


def chat_changed(table_id: str) -> tuple[str, Event]:
    return f"chat:{table_id}", Event("chat", table_id)


class Stream:
    """One listener's pending events. Repeats merge, so that a slow reader costs little."""

    def __init__(self) -> None:
        self.topics: set[str] = set()
        self._pending = {SYNC: None}
        self._arrived = asyncio.Event()

    def put(self, event: Event) -> None:
        if len(self._pending) >= MAX_PENDING:
            self._pending = {SYNC: None}
        self._pending[event] = None
        self._arrived.set()

    async def take(self) -> list[Event]:
        if not self._pending:
            await self._arrived.wait()
        self._arrived.clear()
        events, self._pending = list(self._pending), {}
        return events


class Events:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._streams: dict[str, set[Stream]] = {}
        self._unsent: list[tuple[str, Event]] = []
        self._has_unsent = asyncio.Event()
        db.listen(CHANNEL, self._receive)
        db.on_gap(self._resync)

    def publish(self, connection: Connection, events: Sequence[tuple[str, Event]]) -> None:
        """Send events, each to its topic, if and when this write commits."""
        for start in range(0, len(events), EVENTS_A_NOTICE):
            notice = msgspec.json.encode(events[start : start + EVENTS_A_NOTICE])
            self._db.notify(connection, CHANNEL, notice.decode())

    def send(self, topic: str, event: Event) -> None:
        """Send an event about something already committed, at next to no cost to the caller."""
        if self._db.shared:
            self._unsent.append((topic, event))
            self._has_unsent.set()
        else:
            self.deliver(topic, event)

    async def share(self) -> None:
        """Wait for events from `send`, and tell every node of them in one write."""
        await self._has_unsent.wait()
        self._has_unsent.clear()
        unsent, self._unsent = self._unsent, []
        try:
            await self._db.write(lambda connection: self.publish(connection, unsent))
        except StorageUnavailable:
            self._unsent += unsent
            self._has_unsent.set()
            raise

    def deliver(self, topic: str, event: Event) -> None:
        """To this node's listeners only."""
        for stream in self._streams.get(topic, ()):
            stream.put(event)

    @contextmanager
    def stream(self) -> Iterator[Stream]:
        stream = Stream()
        try:
            yield stream
        finally:
            for topic in stream.topics:
                self._streams[topic].remove(stream)
                if not self._streams[topic]:
                    del self._streams[topic]

    def follow(self, stream: Stream, topic: str) -> None:
        stream.topics.add(topic)
        self._streams.setdefault(topic, set()).add(stream)

    def _receive(self, payload: str) -> None:
        for topic, event in msgspec.json.decode(payload, type=list[tuple[str, Event]]):
            self.deliver(topic, event)

    def _resync(self) -> None:
        for topic in self._streams:
            self.deliver(topic, SYNC)
