"""Accounts, bot accounts and finished games, reached through the public routes."""

import re

from tablee.community.moderation.operator_actions import OperatorActions
from tests.support.servers.site import Client, succeeded
from tests.support.servers.tables import play_turn
from tests.support.waiting import eventually

PASSWORD = "correct horse"


def client_for(caller, credentials):
    return Client(caller.http, credentials["token"], credentials["id"], credentials["name"])


async def register(caller, name, **more):
    """A new account; or, if the caller is a guest, that guest's. It has a `recovery_code`."""
    made = succeeded(
        await caller.post("/api/accounts", {"name": name, "password": PASSWORD} | more)
    )
    account = client_for(caller, made)
    account.recovery_code = made["recovery_code"]
    return account


async def accounts(node, *names):
    return [await register(node.nobody, name) for name in names]


async def sign_in(node, name, password=PASSWORD):
    return await node.nobody.post("/api/sessions", {"name": name, "password": password})


async def bot_of(owner, name):
    return client_for(owner, succeeded(await owner.post("/api/bots", {"name": name})))


async def read(client, path):
    return succeeded(await client.get(path))


async def relate(player, kind, other):
    succeeded(await player.request("PUT", f"/api/players/{other.id}/relation", {"kind": kind}))


async def seek(player, **wish):
    return succeeded(await player.request("PUT", "/api/match", {"game": "lost-cities"} | wish))


async def game_between(*players, **details):
    """A game in which everyone has had a turn, so that leaving it counts."""
    game = "lost-cities" if len(players) == 2 else "time-splicers"
    table = await players[0].create(game, ["me", *["open"] * (len(players) - 1)], **details)
    for player in players[1:]:
        await player.do(table, "join")
    for player in players:
        table = await play_turn(player, table)
    return table


async def beat(winner, loser, **details):
    return await loser.do(await game_between(winner, loser, **details), "resign")


def operator(node):
    return OperatorActions(node.site.community, moderator_id=None)


async def lobby_when(client, condition):
    async def look():
        room = await read(client, "/api/lobby")
        return room if condition(room) else None

    return await eventually(look)


def ids(tables):
    return [table["id"] for table in tables]


async def words_of(client, path):
    """A page without its tags."""
    return " ".join(re.sub("<[^>]*>", "", (await client.get(path)).text).split())
