"""The client behind `tablee connect`: it plays a bot's games on a site, through the HTTP API."""

import asyncio
import secrets
import traceback
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from tablee.ai.bots.command_bot import MOVE_SECONDS, BotFailed, end_bots
from tablee.ai.bots.loading import Bot, check_bot, load_bot
from tablee.cli.remote import Refused, Remote
from tablee.core.errors import TableeError
from tablee.core.options import Value
from tablee.core.registry import game_class
from tablee.core.text import Text, excerpt

TableJson = dict[str, Any]

POLL_SECONDS = 10.0


class OnlineBot:
    def __init__(
        self,
        remote: Remote,
        bot: str,
        games: Sequence[str],
        max_games: int,
        accepted: Mapping[str, Sequence[Value]] | None = None,
        move_seconds: float = MOVE_SECONDS,
    ) -> None:
        check_bot(bot)
        self._accepted = accepted or {}
        self._move_seconds = move_seconds
        self._remote = remote
        self._bot = bot
        self._games = games
        self._max_games = max_games
        self._id = ""
        self._playing: dict[str, Bot | None] = {}
        self._dirty: dict[str, bool] = {}
        self._tasks = asyncio.TaskGroup()
        # Bots think on a thread, so that the connection stays alive. There is only one, so that
        # they need not be thread-safe.
        self._bot_thread = ThreadPoolExecutor(1)

    async def run(self) -> None:
        try:
            async with self._tasks:
                await self._listen()
        except* TableeError as errors:
            raise errors.exceptions[0] from None
        finally:
            self._bot_thread.shutdown(wait=False, cancel_futures=True)
            end_bots()  # Otherwise Python would wait at exit for a bot that hangs.
            await self._remote.close()

    async def _listen(self) -> None:
        _say(f"Connecting to {self._remote.address}…")
        me = await self._remote.call("GET", "/api/me")
        if me["kind"] != "program":
            raise TableeError(Text("This token is a person's. Make a bot account at /account."))
        self._id = me["id"]
        self._tasks.create_task(self._poll())
        async for event in self._remote.events():
            if event["type"] == "lost":
                _say("Lost the site. Reconnecting…")
            elif event["type"] == "sync":
                await self._catch_up()
                _say(f"Online as {excerpt(me['name'])}: {self._remote.address}/players/{self._id}")
            elif "table" in event:
                self._schedule(event["table"])

    async def _poll(self) -> None:
        """The event stream omits lent seats and take-backs, and loses events if a node dies."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await self._catch_up()

    async def _catch_up(self) -> None:
        tables = (await self._remote.call("GET", "/api/tables"))["tables"]
        for table in tables:
            if table["seat"] is not None:
                self._playing.setdefault(table["id"], None)
        for table_id in {*self._playing, *(table["id"] for table in tables)}:
            self._schedule(table_id)

    def _schedule(self, table_id: str) -> None:
        """A table has at most one task, which reads it again if it became dirty meanwhile."""
        if table_id not in self._dirty:
            self._tasks.create_task(self._play_table(table_id))
        self._dirty[table_id] = True

    async def _play_table(self, table_id: str) -> None:
        while self._dirty[table_id]:
            self._dirty[table_id] = False
            try:
                table = await self._remote.call("GET", f"/api/tables/{table_id}")
                while table:
                    table = await self._act(table)
            except Refused as refusal:
                _say(f"{table_id}: {refusal}")
                self._playing.pop(table_id, None)
        del self._dirty[table_id]

    async def _act(self, table: TableJson) -> TableJson | None:
        """Do the next thing at a table and return it afresh, or None if there is nothing to do."""
        mine = next((seat for seat in table["seats"] if seat["player"] == self._id), None)
        if mine is None or mine["left"] or table["status"] in ("over", "aborted"):
            self._finish(table)
            return None
        if mine["kind"] == "open":
            return await self._answer_challenge(table)
        self._playing.setdefault(table["id"], None)
        if mine["lent"]:
            return await self._post(table, "reclaim")
        if table["takeback"] and table["seat"] not in table["takeback"]["agreed"]:
            return await self._post(table, "takeback")
        return await self._move(table) if table["legal"] else None

    async def _answer_challenge(self, table: TableJson) -> TableJson:
        suits = table["game"] in self._games and all(
            value in self._accepted.get(name, [value]) for name, value in table["options"].items()
        )
        if not suits or len(self._playing) >= self._max_games:
            _say(f"Declined {table['url']}")
            return await self._post(table, "leave")
        _say(f"Accepted {table['url']}")
        self._playing[table["id"]] = None
        return await self._post(table, "join")

    async def _move(self, table: TableJson) -> TableJson | None:
        loop = asyncio.get_running_loop()
        try:
            move = await loop.run_in_executor(self._bot_thread, self._choose, table)
        except BotFailed as failure:
            _say(f"The bot {failure}, and resigns {table['url']}")
            return await self._post(table, "resign")
        except Exception:
            traceback.print_exc()
            _say(f"The bot failed, and resigns {table['url']}")
            return await self._post(table, "resign")
        try:
            return await self._post(
                table, "moves", ply=table["ply"], version=table["version"], move=move
            )
        except Refused as refusal:
            if refusal.code in ("illegal-move", "malformed"):
                _say(f"“{excerpt(move)}” was refused: {refusal} The bot resigns {table['url']}")
                return await self._post(table, "resign")
            self._dirty[table["id"]] = True
            return None

    def _choose(self, table: TableJson) -> str:
        game = game_class(table["game"]).from_options(table["options"], table["rules_version"])
        if (bot := self._playing[table["id"]]) is None:
            bot = load_bot(self._bot, game, secrets.randbits(63), move_seconds=self._move_seconds)
            self._playing[table["id"]] = bot
        return str(bot.choose(game.view_from_dict(table["view"])))

    def _finish(self, table: TableJson) -> None:
        if table["id"] in self._playing:
            del self._playing[table["id"]]
            result = "Won" if table["seat"] in (table["winners"] or ()) else "Lost"
            _say(f"{'Called off:' if table['status'] == 'aborted' else result} {table['url']}")

    async def _post(self, table: TableJson, action: str, **body: object) -> TableJson:
        answer: TableJson = await self._remote.call(
            "POST", f"/api/tables/{table['id']}/{action}", body
        )
        return answer


def _say(line: str) -> None:
    print(line, flush=True)
