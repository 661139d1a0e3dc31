"""`tablee connect`: a bot that plays on a site, through restarts and its own faults."""

import asyncio
from contextlib import asynccontextmanager

import pytest

import tablee
from tablee.cli.commands.connect import accepted_options
from tablee.cli.online_bot import OnlineBot
from tablee.cli.remote import Remote
from tablee.core.errors import TableeError
from tablee.core.registry import game_names
from tests.support.commands import assert_refused, tablee_command
from tests.support.servers.community import accounts, bot_of
from tests.support.servers.site import PATIENCE, brisk_move, succeeded
from tests.support.servers.tables import play_to_the_end, play_turn, seen_when

BRISK = "tests.cli.test_connect:Brisk"


class Brisk:
    def __init__(self, game, seed):
        self.view_type = game.view_type

    def choose(self, view):
        assert isinstance(view, self.view_type)
        return brisk_move({"legal": view.legal})


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@asynccontextmanager
async def connected(node, bot, factory=BRISK, games=None, max_games=8, **more):
    online = OnlineBot(
        Remote(node.url, bot.token), factory, games or game_names(), max_games, **more
    )
    running = asyncio.create_task(online.run())
    try:
        yield running
    finally:
        running.cancel()
        await asyncio.wait([running])


async def challenge(player, bot, game="lost-cities", **terms):
    """The table, once the bot has answered."""
    body = {"player": bot.id, "game": game} | terms
    table = succeeded(await player.post("/api/challenges", body))
    return await seen_when(player, table, lambda seen: seen["status"] != "waiting")


async def my_turn(player, table):
    return await seen_when(player, table, lambda seen: seen["legal"])


async def test_a_bot_plays_through_a_restart_and_stops_when_its_token_is_revoked(sqlite_node):
    node = sqlite_node
    ada, ben = await accounts(node, "Ada", "Ben")
    bot = await bot_of(ben, "Sherpa")
    async with connected(node, bot) as running:
        table = await challenge(ada, bot, rated=True)
        splicers = await challenge(ada, bot, "time-splicers")
        for _turn in range(2):
            await play_turn(ada, await my_turn(ada, splicers))
        await my_turn(ada, table)

        await node.stop()
        ada = ada.at(await node.start())
        assert (await play_to_the_end(ada, table))["view"]["left"] == []
        await seen_when(ada, await ada.do(table, "rematch"), lambda seen: seen["view"])

        await ben.at(node).request("DELETE", f"/api/bots/{bot.id}/token")
        with pytest.raises(TableeError, match="revoked"):
            await asyncio.wait_for(running, PATIENCE)


async def test_a_bot_moves_agrees_and_reclaims_without_being_told(sqlite_node, monkeypatch):
    monkeypatch.setattr("tablee.cli.online_bot.POLL_SECONDS", 0.05)
    sqlite_node.site.tables.hooks.turn_began.clear()
    (ada,) = await accounts(sqlite_node, "Ada")
    bot = await bot_of(ada, "Sherpa")
    async with connected(sqlite_node, bot):
        table = await challenge(ada, bot)
        await play_turn(ada, await my_turn(ada, table))
        its = 1 - (await my_turn(ada, table))["seat"]
        asked = (await ada.do(table, "takeback"))["takeback"]
        await seen_when(ada, table, lambda seen: seen["ply"] == asked["ply"])
        assert (await ada.do(table, f"seats/{its}/lend"))["seats"][its]["lent"]
        await seen_when(ada, table, lambda seen: not seen["seats"][its]["lent"])


async def test_a_bot_declines_other_games_and_more_than_it_can_play(sqlite_node):
    (ada,) = await accounts(sqlite_node, "Ada")
    bot = await bot_of(ada, "Sherpa")
    async with connected(sqlite_node, bot, games=["lost-cities"], max_games=1):
        assert (await challenge(ada, bot, "time-splicers"))["aborted"] == "declined"
        assert (await challenge(ada, bot))["status"] == "playing"
        assert (await challenge(ada, bot))["aborted"] == "declined"


@pytest.mark.parametrize(("kind", "cause"), [("Cheat", "was refused"), ("Crash", "lost my notes")])
async def test_a_faulty_bot_gives_up_that_game_and_stays_online(sqlite_node, capsys, kind, cause):
    (ada,) = await accounts(sqlite_node, "Ada")
    bot = await bot_of(ada, "Sherpa")
    async with connected(sqlite_node, bot, f"tests.support.games.faulty_bots:{kind}") as running:
        ended = await play_to_the_end(ada, await challenge(ada, bot))
        assert ended["status"] == "aborted" or ended["winners"] == [ended["seat"]]
        assert not running.done()
    assert cause in "".join(capsys.readouterr())


async def test_a_persons_token_is_refused(sqlite_node):
    async with connected(sqlite_node, await sqlite_node.guest("Ada")) as running:
        with pytest.raises(TableeError, match="Make a bot account"):
            await asyncio.wait_for(running, PATIENCE)


def test_bad_arguments_are_refused_before_any_request():
    result = tablee_command("connect", "not an address", "--bot", "easy", "--token", "abc")
    assert_refused(result, "Give an address like")
    with pytest.raises(TableeError, match="not a token"):
        Remote("not an address", "jeton é")
    with pytest.raises(TableeError, match="Cannot load the bot"):
        OnlineBot(None, "no_such_module:factory", [], 1)


class Teller:
    def __init__(self, game, seed):
        self.game = game

    def choose(self, view):
        return self.game.rules_version


@pytest.mark.parametrize("version", [1, 2])
async def test_a_bot_is_made_for_its_tables_rules_version(sqlite_node, version):
    view = tablee.load("time-splicers").new(0).view(0).to_dict()
    remote = Remote(sqlite_node.url, "token")
    online = OnlineBot(remote, f"{__name__}:Teller", game_names(), 1)
    online._playing["t"] = None
    table = {
        "id": "t",
        "game": "time-splicers",
        "options": {},
        "view": view,
        "rules_version": version,
    }
    assert online._choose(table) == str(version)
    await remote.close()


async def test_a_bot_takes_only_the_options_that_it_is_told_to(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    bot = await bot_of(ben, "Sherpa")
    accepted = accepted_options(game_names(), ["rules=two-to-ten", "rounds=1", "rounds=3"])
    async with connected(sqlite_node, bot, accepted=accepted):
        assert (await challenge(ada, bot))["status"] == "aborted"
        assert (await challenge(ada, bot, preset="boxed"))["status"] == "playing"
        assert (await challenge(ada, bot, "time-splicers"))["status"] == "playing"
    with pytest.raises(TableeError, match="no option “rules”"):
        accepted_options(["time-splicers"], ["rules=two-to-ten"])


async def test_a_command_that_dies_resigns_and_says_why(sqlite_node, capsys):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    bot = await bot_of(ben, "Sherpa")
    async with connected(sqlite_node, bot, "cmd:false"):
        table = await challenge(ada, bot)
        await play_turn(ada, table)
        await seen_when(ada, table, lambda seen: seen["status"] == "aborted")
    assert "The bot ended with status 1, and resigns" in capsys.readouterr().out
