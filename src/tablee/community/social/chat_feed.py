"""Takes each new line of chat to those who follow its table, worked out once for all of them."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache, partial

import msgspec
from sqlalchemy import Connection

from tablee.community.results.listings import listing
from tablee.community.social import chat, visibility
from tablee.community.social.streams import Events, chat_changed
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable


class NewLine(msgspec.Struct, tag="line"):
    table: str
    line: chat.Line


def lines_topic(table_id: str) -> str:
    """Its followers get each line itself. They follow the chat's own topic for other changes."""
    return f"lines:{table_id}"


class ChatFeed:
    def __init__(self, db: Database, events: Events) -> None:
        self._db = db
        self._events = events
        self._jobs: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        db.listen(chat.CHANNEL, self._hear)

    async def send_next(self) -> None:
        """One job at a time, so that lines arrive in order."""
        job = await self._jobs.get()
        await job()

    def _hear(self, payload: str) -> None:
        table_id, _space, number = payload.partition(" ")
        if not self._events.listeners(chat_changed(table_id)[0]):
            return
        if number:
            self._jobs.put_nowait(partial(self._send_line, table_id, int(number)))
        else:
            self._jobs.put_nowait(partial(self._send_change, table_id))

    async def _send_line(self, table_id: str, number: int) -> None:
        topic, changed = chat_changed(table_id)
        try:
            found = await self._db.read(partial(_line_and_readers, table_id, number))
        except StorageUnavailable:
            self._events.deliver(topic, changed)
            raise
        if found is None:
            return
        line, may_hear = found

        @cache
        def message_in(language: str) -> bytes:
            return msgspec.json.encode(NewLine(table_id, line.in_language(language)))

        lean = self._events.listeners(lines_topic(table_id))
        for stream in self._events.listeners(topic):
            if may_hear(stream.viewer):
                stream.put(message_in(stream.language) if stream in lean else changed)

    async def _send_change(self, table_id: str) -> None:
        """It waits its turn, or a line still on its way would outlast its own withdrawal."""
        self._events.deliver(*chat_changed(table_id))


def _line_and_readers(
    table_id: str, number: int, connection: Connection
) -> tuple[chat.Line, Callable[[str | None], bool]] | None:
    """None if its speaker has been banned or erased since."""
    if (line := chat.line_at(connection, table_id, number)) is None:
        return None
    access = visibility.chat_access(connection, listing(connection, table_id))
    deaf = visibility.deaf_to(connection, line.player.id)
    return line, lambda viewer: access.may_read_line(viewer, number) and viewer not in deaf
