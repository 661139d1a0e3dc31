"""Sends each new line of chat to the streams that follow its table, with one read for them all."""

import asyncio
from collections.abc import Callable
from functools import cache, partial

import msgspec
from sqlalchemy import Connection

from tablee.community.results.listings import listing
from tablee.community.social import chat
from tablee.community.social.streams import Streams, chat_changed
from tablee.community.social.visibility.chat import chat_access, viewers_silencing
from tablee.storage.database import Database
from tablee.storage.errors import StorageUnavailable


class NewLine(msgspec.Struct, tag="line"):
    table: str
    line: chat.ChatLine


def lines_topic(table_id: str) -> str:
    """Its followers get each line itself. They follow the chat's own topic for other changes."""
    return f"lines:{table_id}"


class ChatFeed:
    def __init__(self, db: Database, streams: Streams) -> None:
        self._db = db
        self._streams = streams
        self._notices: asyncio.Queue[tuple[str, str]] = asyncio.Queue()
        db.listen(chat.CHANNEL, self._receive)

    def _receive(self, payload: str) -> None:
        table_id, _space, number = payload.partition(" ")
        if self._streams.listeners(chat_changed(table_id)[0]):
            self._notices.put_nowait((table_id, number))

    async def send_next(self) -> None:
        """One notice at a time, so that lines keep their order and none follows its own removal."""
        table_id, number = await self._notices.get()
        if number:
            await self._send_line(table_id, int(number))
        else:
            self._streams.deliver(*chat_changed(table_id))

    async def _send_line(self, table_id: str, number: int) -> None:
        topic, changed = chat_changed(table_id)
        try:
            found = await self._db.read(partial(_line_and_readers, table_id, number))
        except StorageUnavailable:
            self._streams.deliver(topic, changed)
            raise
        if found is None:
            return
        line, may_read = found

        @cache
        def message_in(language: str) -> bytes:
            return msgspec.json.encode(NewLine(table_id, line.in_language(language)))

        want_lines = self._streams.listeners(lines_topic(table_id))
        for stream in self._streams.listeners(topic):
            if may_read(stream.viewer):
                stream.put(message_in(stream.language) if stream in want_lines else changed)


def _line_and_readers(
    table_id: str, number: int, connection: Connection
) -> tuple[chat.ChatLine, Callable[[str | None], bool]] | None:
    """None if its speaker has been banned or erased since."""
    if (line := chat.line_at(connection, table_id, number)) is None:
        return None
    access = chat_access(connection, listing(connection, table_id))
    silenced = viewers_silencing(connection, line.player.id)
    return line, lambda viewer: access.may_read_line(viewer, number) and viewer not in silenced
