"""Players' event streams: publish and subscribe by topic, across nodes.

A stream's event only says what to read again. Whoever misses some gets a `sync` and reads
everything. They are not the events of a table's log, and are never stored.
"""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, cast

import msgspec
from sqlalchemy import Connection

from tablee.core.languages import SOURCE_LANGUAGE
from tablee.storage.database import Database

CHANNEL = "streams"
MAX_PENDING = 200


StreamEventType = Literal[
    "sync", "challenge", "table", "turn", "chat", "lobby", "friends", "inbox", "tournament"
]


class StreamEvent(msgspec.Struct, frozen=True, omit_defaults=True):
    """A `lobby` event has `online` if nothing but that number has changed."""

    type: StreamEventType
    table: str | None = None
    tournament: str | None = None
    online: int | None = None


Message = StreamEvent | bytes
"""Bytes are JSON that was encoded once for many listeners."""


SYNC = StreamEvent("sync")
LOBBY_CHANGED = "lobby-changed", StreamEvent("lobby")


def player_topic(player_id: str) -> str:
    return f"player:{player_id}"


def inbox_topic(player_id: str) -> str:
    """Separate from `player_topic`, since only pages want an event for nearly every move."""
    return f"inbox:{player_id}"


def chat_changed(table_id: str) -> tuple[str, StreamEvent]:
    return f"chat:{table_id}", StreamEvent("chat", table_id)


def tournament_changed(id: str) -> tuple[str, StreamEvent]:
    return f"tournament:{id}", StreamEvent("tournament", tournament=id)


class Stream:
    """One listener's pending events. Repeats merge, so that a slow reader costs little.

    `viewer` is the listener's id. A visitor has none, and is counted in the lobby by a `mark`.
    """

    def __init__(
        self, viewer: str | None = None, mark: str = "", language: str = SOURCE_LANGUAGE
    ) -> None:
        self.viewer = viewer
        self.mark = mark
        self.language = language
        self.topics: set[str] = set()
        self._pending: dict[Message, None] = {SYNC: None}
        self._arrived = asyncio.Event()

    def put(self, event: Message) -> None:
        if len(self._pending) >= MAX_PENDING:
            self._pending = {SYNC: None}
        self._pending[event] = None
        self._arrived.set()

    async def take(self) -> list[Message]:
        if not self._pending:
            await self._arrived.wait()
        self._arrived.clear()
        events, self._pending = list(self._pending), {}
        return events


class Streams:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._by_topic: dict[str, set[Stream]] = {}
        db.listen(CHANNEL, self._receive)
        db.on_gap(self._resync)

    def publish(self, connection: Connection, events: Sequence[tuple[str, StreamEvent]]) -> None:
        """Send events, each to its topic, if and when this write commits."""
        for topic, event in events:
            self._db.notify(connection, CHANNEL, _notice(topic, event))

    def send(self, topic: str, event: StreamEvent) -> None:
        """Send an event about something already committed, at next to no cost to the caller."""
        self.deliver(topic, event)
        if self._db.shared:
            self._db.broadcast(CHANNEL, _notice(topic, event))

    def deliver(self, topic: str, event: StreamEvent) -> None:
        """To this node's listeners only."""
        for stream in self.listeners(topic):
            stream.put(event)

    def listeners(self, topic: str) -> Collection[Stream]:
        """Those on this node."""
        return self._by_topic.get(topic, ())

    @contextmanager
    def open(self, stream: Stream | None = None) -> Iterator[Stream]:
        stream = stream or Stream()
        try:
            yield stream
        finally:
            for topic in stream.topics:
                self._by_topic[topic].remove(stream)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]

    def follow(self, stream: Stream, topic: str) -> None:
        stream.topics.add(topic)
        self._by_topic.setdefault(topic, set()).add(stream)

    def _receive(self, payload: str) -> None:
        topic, kind, table, tournament = payload.split(" ")
        if topic in self._by_topic:
            self.deliver(
                topic, StreamEvent(cast(StreamEventType, kind), table or None, tournament or None)
            )

    def _resync(self) -> None:
        for topic in self._by_topic:
            self.deliver(topic, SYNC)


def _notice(topic: str, event: StreamEvent) -> str:
    return f"{topic} {event.type} {event.table or ''} {event.tournament or ''}"
