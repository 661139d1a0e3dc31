"""Whether a long history slows the site: the same requests to a small site and a large one."""

import asyncio
import random
import statistics
import time
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection

from msgspec.structs import replace
from rich.progress import track

from benchmarks.load.clients import call
from tablee.ai.bots import bot
from tablee.community import players, results
from tablee.storage.location import find_database
from tablee.storage.schema.tables import events
from tablee.storage.statements import insert_rows
from tablee.tables import index
from tablee.tables.events import Moved, Opened, Setup, write_event
from tablee.tables.seats import Seat
from tablee.tables.table import Table, new_table_id
from tests.support.server import ServerProcess

GAMES_AN_ACCOUNT = 10
# The profile that is timed is that of someone who plays this share of all the games.
REGULARS_SHARE = 0.05
DIFFERENT_GAMES = 20
GAMES_A_WRITE = 500
STARTS = 3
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
    for size, server in zip(sizes, servers, strict=True):
        if not (server.folder / "regular").exists():
            regular = asyncio.run(_fill(server.settings["data"], size))
            (server.folder / "regular").write_text(" ".join(regular))
    print(f"{'median, in ms':32}{sizes[0]:>10,}{sizes[1]:>10,}")
    _compare("start-up", STARTS, [partial(_start_and_kill, server) for server in servers])
    with ExitStack() as stack:
        getters = []
        for server in servers:
            stack.enter_context(server)
            http = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            getters.append(partial(_get, http, *(server.folder / "regular").read_text().split()))
        for path in PATHS:
            _compare(path, REQUESTS, [partial(get, path) for get in getters])


def _start_and_kill(server):
    server.start().kill()


def _get(http, regular, token, path):
    call(http, "GET", path.format(regular=regular), token=token)


def _compare(name, times, actions):
    """The two take turns, so that whatever else the machine does weighs on both."""
    rounds = [[_milliseconds(action) for action in actions] for _round in range(times)]
    small, large = map(statistics.median, zip(*rounds, strict=True))
    print(f"{name:32}{small:10.2f}{large:10.2f}{large / small:8.2f}×", flush=True)


def _milliseconds(action):
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


async def _fill(data, games):
    """Store rated public games as the site does, logs included. Return the regular's login."""
    db, rng = find_database(data, None), random.Random(1)
    models = [_play(seed) for seed in range(DIFFERENT_GAMES)]

    def add_accounts(connection):
        names = (f"Player {number}" for number in range(max(3, games // GAMES_AN_ACCOUNT)))
        return [players.add(db, connection, name, "account", 0).id for name in names]

    def add_games(count, connection):
        for _game in range(count):
            pair = rng.sample(others, 2)
            if rng.random() < REGULARS_SHARE:
                pair[0] = regular
            _store(db, connection, *rng.choice(models), pair)

    await db.open()
    try:
        regular, *others = await db.write(add_accounts)
        for done in track(range(0, games, GAMES_A_WRITE), f"Storing {games:,} games"):
            await db.write(partial(add_games, min(GAMES_A_WRITE, games - done)))
        return regular, await db.write(partial(players.issue_token, player_id=regular, now=0))
    finally:
        await db.close()


def _play(seed):
    """A finished table, its opening event, and the other events as they are stored."""
    seats = (Seat("human", "one"), Seat("human", "other"))
    opened = Opened(Setup("lost-cities", seats, rated=True, public=True))
    table = Table.blank("model", opened.setup).after(opened, 0)
    player, stored = bot(table.game, "random", seed), []
    while table.status == "playing":
        view = table.position.view(table.turn)
        from_deck = tuple(move for move in view.legal if move.endswith("deck"))
        event = Moved(str(player.choose(replace(view, legal=from_deck))))
        table = table.after(event, 0)
        stored.append(write_event(event))
    return table, opened, stored


def _store(db, connection, model, opened, stored, pair):
    seats = tuple(Seat("human", player) for player in pair)
    setup = replace(model.setup, seats=seats, host=pair[0])
    table = replace(model, id=new_table_id(), setup=setup, seats=seats)
    log = enumerate([write_event(replace(opened, setup=setup)), *stored], start=1)
    insert_rows(connection, events, [(table.id, version, data) for version, data in log])
    index.add(connection, table, time.time())
    results.record_result(db, connection, table, time.time())
