"""Running the site under uvicorn."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable
from dataclasses import replace
from types import FrameType

import uvicorn

from tablee.core.errors import TableeError
from tablee.core.text import Text
from tablee.web.app import create_app
from tablee.web.guards import limits
from tablee.web.serving.garbage import keep_collecting
from tablee.web.serving.http_protocol import BoundedHttp
from tablee.web.serving.open_files import allow_many_sockets
from tablee.web.serving.websocket_protocol import LinkedWebSocket
from tablee.web.settings import Settings
from tablee.web.site import Site

BACKLOG = 4096
DRAIN_SECONDS = 10
SWITCH_SECONDS = 0.0005
"""The event loop waits this long for a busy thread, at every packet. Python's own is 5 ms."""


class Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        self.site = site
        config = uvicorn.Config(
            create_app(site),
            http=BoundedHttp,
            ws=LinkedWebSocket,
            ws_per_message_deflate=False,
            ws_max_size=limits.MESSAGE_BYTES,
            lifespan="off",
            backlog=BACKLOG,
            timeout_keep_alive=limits.IDLE_SECONDS,
            timeout_graceful_shutdown=DRAIN_SECONDS,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn's own handler raises the signal again, which would cut the site's stop short.
        self.force_exit = self.should_exit
        self.should_exit = self.site.draining = True


def serve(settings: Settings, on_ready: Callable[[Site], None]) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in hand and return."""
    sys.setswitchinterval(SWITCH_SECONDS)
    allow_many_sockets()
    with listen(settings.host, settings.port) as listener:
        server = Server(Site(replace(settings, port=listener.getsockname()[1])))
        with asyncio.Runner(loop_factory=server.config.get_loop_factory()) as runner:
            runner.run(_run(server, listener, on_ready))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = "Port {port} is in use. Stop what is using it, or choose another with --port."
        else:
            message = "Cannot listen on {host}, port {port}: {cause}."
        raise TableeError(Text(message, {"host": host, "port": port, "cause": error})) from None
    # Connections inherit this. Without it, an answer sent in two parts waits 40 ms for the second.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _run(server: Server, listener: socket.socket, on_ready: Callable[[Site], None]) -> None:
    with server.capture_signals():
        async with server.site.running():
            collecting = asyncio.create_task(keep_collecting())
            on_ready(server.site)
            await server.serve([listener])
            collecting.cancel()
