"""The one socket that carries a player's events, and those of what they are looking at."""

import asyncio
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated

from fastapi import APIRouter, WebSocket
from msgspec import Meta, Struct

from tablee.community.events import (
    LOBBY_CHANGED,
    Stream,
    StreamEvent,
    chat_changed,
    inbox_topic,
    player_topic,
    tournament_changed,
)
from tablee.community.players import Player
from tablee.core.text import _
from tablee.tables.refusals import Kind, Refusal
from tablee.web.community.visitors import visitor_mark
from tablee.web.errors import error_of
from tablee.web.identity import community_of
from tablee.web.messages import decode
from tablee.web.sockets import send, serve_socket

MAX_TOPICS = 50

router = APIRouter()


class Follow(Struct):
    follow: Annotated[str, Meta(pattern="^(inbox|lobby|(chat|tournament):[a-z0-9]{1,32})$")]


@router.websocket("/api/events")
async def event_stream(socket: WebSocket) -> None:
    async def serve(caller: Player | None) -> None:
        events, online = community_of(socket).events, community_of(socket).online
        # A player is counted already, as on any socket.
        counted = nullcontext() if caller else online.counting_visitor(visitor_mark(socket))
        with counted, events.stream() as stream:
            if caller:
                events.follow(stream, player_topic(caller.id))
            sending = asyncio.create_task(_forward(socket, stream))
            try:
                with _in_contact(socket, caller):
                    await _take_requests(socket, stream, caller)
            finally:
                sending.cancel()

    await serve_socket(socket, serve)


def _in_contact(socket: WebSocket, caller: Player | None) -> AbstractContextManager[None]:
    """A person's stream is open on every page, so only a bot account's shows that it is playing."""
    if caller and caller.kind == "program":
        return community_of(socket).tables.contacts.streaming(caller.id)
    return nullcontext()


async def _take_requests(socket: WebSocket, stream: Stream, caller: Player | None) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            topic = decode(message.get("text") or message.get("bytes") or "", Follow).follow
            if len(stream.topics | {topic}) > MAX_TOPICS:
                text = _("One stream can follow {limit} things at most.", limit=MAX_TOPICS)
                raise Refusal(Kind.CONFLICT, "too-many-topics", text)
        except Refusal as refusal:
            await send(socket, error_of(socket, refusal))
            continue
        if topic == "inbox":
            if caller:
                community_of(socket).events.follow(stream, inbox_topic(caller.id))
            stream.put(StreamEvent("inbox"))
            continue
        community_of(socket).events.follow(stream, topic)
        # Whatever happened before this moment is for the listener to read now.
        kind, _colon, id = topic.partition(":")
        news = {"chat": chat_changed(id), "tournament": tournament_changed(id)}
        stream.put(news.get(kind, LOBBY_CHANGED)[1])


async def _forward(socket: WebSocket, stream: Stream) -> None:
    while True:
        for event in await stream.take():
            await send(socket, event)
