"""What a `Link` does once its socket is closing or lost."""

import asyncio
from unittest.mock import Mock

import pytest
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.protocol import State

from tablee.web.serving.websocket_protocol import LinkedWebSocket


@pytest.fixture
async def link():
    link = LinkedWebSocket(Config(Mock(), log_config=None), ServerState(), {})
    link.connection_made(Mock(is_closing=lambda: False, get_extra_info=lambda *_: None))
    link.conn.state = State.OPEN
    return link


async def test_nothing_is_sent_after_a_close_frame(link):
    link.send_text(b"before")
    link.conn.send_close(1000)
    link.send_text(b"after")
    link.ping()
    link.transport.write.assert_called_once_with(b"\x81\x06before")


async def test_waiting_for_room_ends_when_the_connection_is_lost(link):
    link.pause_writing()
    waiting = asyncio.create_task(link.wait_for_room())
    await asyncio.sleep(0)
    assert not waiting.done()
    link.connection_lost(None)
    await asyncio.sleep(0)
    assert waiting.done()
