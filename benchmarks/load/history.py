"""Whether a long history slows the site: the same requests to a small site and a large one."""

import asyncio
import statistics
import time
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection

from benchmarks.load.clients import call
from benchmarks.load.past import REGULAR, fill
from tests.support.servers.server import ServerProcess

STARTS = 5
REQUESTS = 200
PATHS = (
    "/api/lobby",
    "/api/players/{regular}",
    "/api/players/{regular}/games",
    "/api/leaderboards/lost-cities",
    "/api/tables",
)


def measure(folder, games):
    sizes = (games // 10, games)
    servers = [ServerProcess(folder / str(size)) for size in sizes]
    tokens = [
        asyncio.run(fill(server.settings["data"], size))
        for server, size in zip(servers, sizes, strict=True)
    ]
    print(f"{'median, in ms':32}{sizes[0]:>10,}{sizes[1]:>10,}")
    _compare("start-up", STARTS, [partial(_start_and_kill, server) for server in servers])
    with ExitStack() as stack:
        getters = []
        for server, token in zip(servers, tokens, strict=True):
            stack.enter_context(server)
            http = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            getters.append(partial(_get, http, token))
        for path in PATHS:
            _compare(path, REQUESTS, [partial(get, path) for get in getters])


def _start_and_kill(server):
    server.start().kill()


def _get(http, token, path):
    call(http, "GET", path.format(regular=REGULAR), token=token)


def _compare(name, times, actions):
    """The two take turns, so that whatever else the machine does weighs on both."""
    rounds = [[_milliseconds(action) for action in actions] for _round in range(times)]
    small, large = map(statistics.median, zip(*rounds, strict=True))
    print(f"{name:32}{small:10.2f}{large:10.2f}{large / small:8.2f}×", flush=True)


def _milliseconds(action):
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)
