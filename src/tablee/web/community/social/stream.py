"""The one socket that carries a player's events, and those of what they are looking at."""

import asyncio
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated

import msgspec
from fastapi import APIRouter, WebSocket
from msgspec import Meta, Struct

from tablee.community.community import Community
from tablee.community.matchmaking import lobby
from tablee.community.people.players import Player
from tablee.community.social import friend_activity
from tablee.community.social.chat_feed import lines_topic
from tablee.community.social.streams import (
    Stream,
    StreamEvent,
    chat_changed,
    inbox_topic,
    player_topic,
    tournament_changed,
)
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.web.community.common import visitor_mark
from tablee.web.errors import error_of
from tablee.web.identity import community_of
from tablee.web.links import link_of
from tablee.web.messages import decode
from tablee.web.shell.language import language_of
from tablee.web.sockets import send, serve_socket

MAX_TOPICS = 50

router = APIRouter()


class Follow(Struct):
    follow: Annotated[
        str, Meta(pattern="^(inbox|lobby|friends|(chat|lines|tournament):[a-z0-9]{1,32})$")
    ]


@router.websocket("/api/events")
async def event_stream(socket: WebSocket) -> None:
    async def serve(caller: Player | None) -> None:
        streams, online = community_of(socket).streams, community_of(socket).online
        viewer, mark = caller.id if caller else None, visitor_mark(socket)
        # `socket_caller` has already counted a player as online.
        counted = nullcontext() if caller else online.counting_visitor(mark)
        with counted, streams.open(Stream(viewer, mark, language_of(socket))) as stream:
            if caller:
                streams.follow(stream, player_topic(caller.id))
            sending = asyncio.create_task(_forward(socket, stream))
            try:
                with _counted_as_present(socket, caller):
                    await _take_requests(socket, stream, caller)
            finally:
                sending.cancel()

    await serve_socket(socket, serve)


def _counted_as_present(socket: WebSocket, caller: Player | None) -> AbstractContextManager[None]:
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
        _follow(community_of(socket), stream, topic)


def _follow(community: Community, stream: Stream, topic: str) -> None:
    """Also sends a first event, so that the client fetches whatever it has missed."""
    streams, viewer = community.streams, stream.viewer
    kind, _colon, id = topic.partition(":")
    match kind:
        case "inbox":
            if viewer:
                streams.follow(stream, inbox_topic(viewer))
            stream.put(StreamEvent("inbox"))
        case "friends":
            if viewer:
                streams.follow(stream, friend_activity.TOPIC)
                community.friend_activity.invalidate(viewer)
        case "lobby":
            streams.follow(stream, lobby.TOPIC)
            stream.put(StreamEvent("lobby"))
        case _:
            if kind == "lines":
                streams.follow(stream, lines_topic(id))
            topic, first = tournament_changed(id) if kind == "tournament" else chat_changed(id)
            streams.follow(stream, topic)
            stream.put(first)


async def _forward(socket: WebSocket, stream: Stream) -> None:
    link = link_of(socket.scope)
    while True:
        for message in await stream.take():
            link.send_text(message if isinstance(message, bytes) else msgspec.json.encode(message))
        # While this waits for a slow client, its events are coalesced in the stream.
        if not link.has_room():
            await link.wait_for_room()
