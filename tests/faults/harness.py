"""Real servers, real clients, and one fault after another."""

import asyncio
import random
import resource
import signal
import time
from collections import Counter
from contextlib import AsyncExitStack

from tests.faults.audit import audit
from tests.faults.players import Game, Network, Player
from tests.faults.stalled import stalled_reader
from tests.faults.stepping import OFFSET_FILE
from tests.faults.tournament import PLANS, play_tournament
from tests.support.servers.community import PASSWORD
from tests.support.servers.server import ServerProcess
from tests.support.servers.site import Client, http_client, succeeded
from tests.support.waiting import eventually

TABLES = (
    {"game": "lost-cities", "seats": ["me", "open"]},
    {"game": "lost-cities", "seats": ["bot:easy", "me"], "pace": {"bank": 3600, "increment": 5}},
    {"game": "time-splicers", "seats": ["me", "open", "bot:easy"], "options": {"max_rounds": 10}},
)
PATIENCE = 120
FREEZES = (0.2, 0.5, 1.5, 7)
"""In seconds. The last is long enough to be given up for dead, and to lose a transaction."""
CLOCK_OFFSETS = (-7200, -600, -5, 0, 5, 600, 7200)


class Harness:
    """One node on SQLite or, given a PostgreSQL cluster, two nodes on that."""

    def __init__(self, folder, seed, tables, pause, cluster=None):
        self.rng = random.Random(seed)
        self.cluster = cluster
        self.database = cluster.new_database() if cluster else None
        self.nodes = [
            ServerProcess(folder / name, module="tests.faults.stepping", database=self.database)
            for name in (("first", "second") if cluster else ("only",))
        ]
        self.network = Network([node.url for node in self.nodes], http_client(""), pause)
        self.games, self.tournaments = [], []
        self.faults = Counter()
        self.slowest_beside_a_freeze = 0.0
        self._offsets = dict.fromkeys(self.nodes, 0)
        self._lanes = tables
        self._winding_down = False

    async def run(self, faults):
        """Inject the named faults in turn, let the games finish, and audit. Return a summary."""
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self.network.http)
            for node in self.nodes:
                stack.callback(node.kill)
            await asyncio.gather(*(asyncio.to_thread(node.start) for node in self.nodes))
            organiser = await self._post("/api/accounts", {"name": "Olga", "password": PASSWORD})
            async with asyncio.TaskGroup() as group:
                lanes = [group.create_task(self._play(lane)) for lane in range(self._lanes)]
                for plan in PLANS:
                    lanes.append(group.create_task(self._run_tournaments(organiser["token"], plan)))
                for fault in faults:
                    await self._progress()
                    await asyncio.sleep(self.rng.uniform(0, 0.1))
                    await getattr(self, fault)()
                    self.faults[fault] += 1
                self._winding_down, self.network.pause = True, 0
                await asyncio.wait_for(asyncio.gather(*lanes), PATIENCE)
        for node in self.nodes:
            _before, found, traceback = node.output().partition("Traceback")
            assert not found, traceback[:4000]
        moves = await audit(
            self.nodes[0].settings["data"], self.database, self.games, self.tournaments
        )
        acknowledged = sum(len(game.acknowledged) for game in self.games)
        played = {"games": len(self.games), "moves": moves, "acknowledged": acknowledged}
        played["tournaments"] = len(self.tournaments)
        return played | self.faults | self.network.seen

    async def kill(self):
        """`kill -9`. With two nodes, play must go on without it."""
        node = self.rng.choice(self.nodes)
        node.kill()
        if self.cluster:
            await self._progress(everywhere=True)
        await asyncio.to_thread(node.start)

    async def terminate(self):
        node = self.rng.choice(self.nodes)
        assert await asyncio.to_thread(node.stop) == 0
        await asyncio.to_thread(node.start)

    async def freeze(self):
        """SIGSTOP. With two nodes, the other must serve newcomers all the while."""
        node = self.rng.choice(self.nodes)
        thaw_at = time.monotonic() + self.rng.choice(FREEZES)
        node.process.send_signal(signal.SIGSTOP)
        try:
            for other in self.nodes:
                if other is not node:
                    await self._visit(other, until=thaw_at)
            await asyncio.sleep(thaw_at - time.monotonic())
        finally:
            node.process.send_signal(signal.SIGCONT)

    async def step_clock(self):
        """Set one node's date, by up to four hours. A game's clock must run on as it did."""
        node = self.rng.choice(self.nodes)
        async with http_client(node.url) as http:
            ada = await self._guest(http)
            table = await ada.create(seats=["me", "me"], pace={"bank": 300})
            others = [offset for offset in CLOCK_OFFSETS if offset != self._offsets[node]]
            self._offsets[node] = self.rng.choice(others)
            (node.folder / OFFSET_FILE).write_text(str(self._offsets[node]))
            node.process.send_signal(signal.SIGUSR1)

            async def has_run_on():
                seen = await ada.see(table)
                assert seen["status"] == "playing", "a step of the date made a flag fall"
                return seen["clock"]["remaining"][0] < 299_700

            await eventually(has_run_on, PATIENCE)
            await ada.do(table, "resign")

    async def fill_disk(self):
        """With a file size limit of nothing, each of the server's writes to a file fails."""
        (node,) = self.nodes
        limits = resource.prlimit(node.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(node.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        await self._outage()
        resource.prlimit(node.pid, resource.RLIMIT_FSIZE, limits)

    async def crash_postgres(self):
        await asyncio.to_thread(self.cluster.stop, "immediate")
        await self._outage()
        await asyncio.to_thread(self.cluster.start)

    async def stall_reader(self):
        game = min(self._in_play(), key=lambda game: len(game.promised), default=self.games[-1])
        async with asyncio.timeout(PATIENCE), stalled_reader(self.nodes[0].port, game):
            await self._progress(everywhere=True)

    async def _visit(self, node, until):
        """Do what touches the whole site's rows, again and again, and note the slowest answer."""

        async def timed(request):
            began = time.monotonic()
            answer = await request
            took = time.monotonic() - began
            self.slowest_beside_a_freeze = max(self.slowest_beside_a_freeze, took)
            return answer

        async with http_client(node.url) as http:
            while time.monotonic() < until:
                ada = await timed(self._guest(http))
                table = await timed(ada.create(seats=["me", "me"], pace={"bank": 300}))
                for _move in range(3):
                    await timed(ada.move(table))
                await timed(ada.do(table, "resign"))
                succeeded(await timed(ada.request("PUT", "/api/match", {"game": "lost-cities"})))
                succeeded(await timed(ada.request("DELETE", "/api/match")))
                await asyncio.sleep(0.1)

    async def _guest(self, http):
        """After an outage, a node finds each of its old connections dead on first use."""
        await eventually(lambda: self._is_ready(http), PATIENCE)
        return await Client(http).guest(f"Visitor {self.rng.randrange(10**6)}")

    async def _is_ready(self, http):
        return (await http.get("/healthz")).status_code == 200

    async def _outage(self):
        """Wait until the nodes say that they cannot serve, and have refused a player."""
        refused = self.network.seen["storage-unavailable"]

        async def unready():
            answers = [await self.network.http.get(f"{url}/healthz") for url in self.network.urls]
            return all(answer.status_code == 503 for answer in answers)

        await eventually(unready, PATIENCE)
        await eventually(lambda: self.network.seen["storage-unavailable"] > refused, PATIENCE)

    async def _progress(self, everywhere=False):
        """Wait for more moves: a few anywhere, or three at every table so that each bot plays."""
        if everywhere:
            goals = [(game, len(game.promised) + 3) for game in self._in_play()]
            await eventually(
                lambda: all(game.over or len(game.promised) >= goal for game, goal in goals),
                PATIENCE,
            )
        else:
            goal = self._moves_seen() + 2 * self._lanes
            await eventually(lambda: self._moves_seen() >= goal, PATIENCE)

    def _moves_seen(self):
        return sum(len(game.promised) for game in self.games)

    def _in_play(self):
        return [game for game in self.games if not game.over]

    async def _play(self, lane):
        """Play one game after another."""
        rng, wish = random.Random(self.rng.random()), TABLES[lane % len(TABLES)]
        people = sum(not seat.startswith("bot") for seat in wish["seats"])
        tokens = [
            (await self._post("/api/guests", {"name": "Ada"}))["token"] for _ in range(people)
        ]
        while not self._winding_down:
            game = Game((await self._post("/api/tables", wish, tokens[0]))["id"])
            for token in tokens[1:]:
                await self._post(f"/api/tables/{game.id}/join", None, token)
            self.games.append(game)
            async with asyncio.TaskGroup() as group:
                for token in tokens:
                    player = Player(self.network, game, token, random.Random(rng.random()))
                    group.create_task(player.play_to_the_end())

    async def _run_tournaments(self, organiser, plan):
        rng = random.Random(self.rng.random())
        while not self._winding_down:
            played = await play_tournament(self.network, rng, organiser, self.games, plan)
            self.tournaments.append(played)

    async def _post(self, path, body, token=None):
        return await self.network.insist(self.rng, "POST", path, body, token)
