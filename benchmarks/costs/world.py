"""A site in this process, in which all that can grow has grown by one factor."""

import asyncio
import json
import random
from contextlib import AsyncExitStack
from functools import partial

import httpx

import tablee
from tablee.community.people import naming, tokens
from tablee.community.social import chat
from tablee.runtime.clock import Clock
from tablee.tables.model.events import Moved, Setup
from tablee.tables.model.referee import leaving
from tablee.tables.model.seats import Seat
from tests.support.servers.community import accounts, beat, client_for, operator, register
from tests.support.servers.site import Client, Node
from tests.support.servers.tournaments import evening

MOVES = 300
SPECTATORS = 30
CHAT_LINES = 50
PLAYERS = 20
TABLES = 15
METRICS_TOKEN = "metrics"
LONG_GAMES = {
    "lost-cities": {"rounds": 3},
    "time-splicers": {"goal": 15, "max_rounds": 500},
}


def long_game(name, moves):
    """Lost Cities lasts by drawing from piles, and Time Splicers by going back to the Portal."""
    rng = random.Random(moves)
    state = tablee.load(name, **LONG_GAMES[name]).new(seed=1)
    while state.ply < moves and state.winners is None:
        legal = state.view(state.turn).legal
        slow = [move for move in legal if move == "portal" or move[-6:-1] == "draw "]
        state.play(rng.choice([move for move in slow if not move.startswith("play")] or legal))
    return state


class World:
    """Ada has played everyone, and has many tables. Requests go straight to the application."""

    def __init__(self, folder, scale):
        self.folder, self.scale = folder, scale
        self._stack = AsyncExitStack()
        self.leftovers = AsyncExitStack()
        """Closed after each measurement."""
        self._names = iter(range(10**6))

    async def build(self):
        self.node = Node(Clock(), data=self.folder / "data", metrics_token=METRICS_TOKEN)
        await self.node.start()
        self._stack.push_async_callback(self.node.stop)
        self.site, self.tables = self.node.site, self.node.site.tables
        direct = httpx.ASGITransport(self.node.app)
        plain = {"Accept-Encoding": "identity"}
        self.nobody = Client(
            httpx.AsyncClient(transport=direct, base_url="http://x", headers=plain)
        )
        self.ada, self.ben = await accounts(self, "Ada", "Ben")
        await self._add_games()
        await self._add_people()
        await self._add_club()
        self.watched = await self.ada.create(seats=["me", "me"], options={"rounds": 3}, public=True)
        await self._add_chat(self.watched)
        return self

    async def close(self):
        await self._stack.aclose()

    def new_name(self):
        return f"Player {next(self._names)}"

    async def new_account(self):
        return await register(self.nobody, self.new_name())

    async def new_guest(self):
        return await self.nobody.guest(self.new_name())

    async def long_table(self, *people, **details):
        """A long game in progress, in which each has a move to take back. The first is to move."""
        people = people or (self.ada, self.ben)
        state = self.states["lost-cities"]
        seats = [Seat("human", person.id) for person in people]
        setup = Setup(
            "retry",
            state.game.name,
            tuple(seats if state.turn == 0 else reversed(seats)),
            state.game.options,
            host=people[0].id,
            deals=state.shuffles,
            moves=state.view(None).moves,
            **details,
        )
        table = {"id": (await self.tables.create(setup)).id}
        for person in people:
            table = await person.move(table)
        return table

    def forget(self, table):
        """Have the next request load it from the log."""
        self.tables.cache._tables.pop(table["id"], None)

    async def _add_games(self):
        self.states, self.records, self.finished = {}, {}, {}
        for name in LONG_GAMES:
            # Time Splicers' turn limit comes at 1,000 moves of this kind.
            moves = (MOVES if name == "lost-cities" else 90) * self.scale
            state = self.states[name] = long_game(name, moves)
            assert state.winners is None and state.ply == moves
            self.finished[name] = await self._play_and_resign(state)
            self.records[name] = await self.tables.record(self.finished[name]["id"])
            (self.folder / f"{name}.json").write_text(json.dumps(self.records[name]))
        for _table in range(TABLES * self.scale):
            await self.ada.create(public=True)

    async def _play_and_resign(self, state):
        seats = (Seat("human", self.ada.id), Seat("human", self.ben.id))
        setup = Setup("retry", state.game.name, seats, state.game.options, deals=state.shuffles)
        live = await self.tables.create(setup)
        for move in state.view(None).moves:
            await self.tables.pipeline.change(live, lambda _table, move=move: Moved(move))
        await self.tables.pipeline.change(live, partial(leaving.resign, player=self.ben.id))
        return {"id": live.id}

    async def _add_people(self):
        db, self.people = self.site.db, []

        def add(connection):
            player = naming.add_player(db, connection, self.new_name(), "account", 0)
            return {"id": player.id, "name": player.name} | {
                "token": tokens.issue_token(connection, player.id, 0)
            }

        for _player in range(PLAYERS * self.scale):
            other = client_for(self.nobody, await db.write(add))
            self.people.append(other)
            await self.ada.request("PUT", f"/api/friends/{other.id}")
            self.rated = await beat(self.ada, other, rated=True, public=True)
            self._stack.enter_context(self.site.community.online.counting(other.id))
            complaint = {"player": self.ada.id, "reason": "stalling", "table": self.rated["id"]}
            await other.post("/api/reports", complaint)
        await asyncio.sleep(1)

    async def _add_club(self):
        self.moderator = await self.new_account()
        await operator(self.node).set_moderator(self.moderator.id, True)
        self.club = await evening(self.node, organiser=await self.new_account(), rounds=2)
        await self.club.enter(*self.people)
        await self.club.do("start")
        await self.club.play_out()

    async def _add_chat(self, table):
        db, words = self.site.db, chat.ChatMessage("Well played!")

        def say(connection):
            for _line in range(CHAT_LINES * self.scale):
                chat.say(db, connection, table["id"], self.ada.id, words, 0)

        await db.write(say)
