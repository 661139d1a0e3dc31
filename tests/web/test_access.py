"""Every route and socket of the site, tried by people who have no business there.

A new route fails `test_every_route_is_listed` until it has a line here.
"""

import pytest

from tablee.core.registry import game_names
from tests.support.community import (
    PASSWORD,
    accounts,
    beat,
    bot_of,
    game_between,
    operator,
    read,
    register,
)
from tests.support.tournaments import PLAN, evening

# The statuses for nobody, a guest, the wrong player (an account), and a banned player.
# The organiser of another tournament gets the wrong player's. So does a moderator, but for `desk`.
EVERYONE = (200, 200, 200, 200)
VISITORS = (200, 200, 200, 403)
PLAYERS = (401, 200, 200, 403)
EVEN_BANNED = (401, 200, 200, 200)
SEATED = (401, 403, 403, 403)
OWNER = (401, 404, 404, 403)
ORGANISER = MODERATOR = SEATED

TABLE = "/api/tables/{table_id}"
TOURNAMENT = "/api/tournaments/{tournament_id}"
DESK = "/parts/moderation"
GAME = {"game": "lost-cities"}
SECRETS = {"name": "Ada", "password": "not her password", "code": "AAAA"}
OVER = {"table": "over"}
WAITING = {"table": "waiting"}

ROUTES = {
    "GET /": (EVERYONE, {}),
    "GET /parts/warming/{game}": (EVERYONE, {}),
    "GET /credits": (EVERYONE, {}),
    "GET /openapi.json": (EVERYONE, {}),
    "GET /manifest.webmanifest": (EVERYONE, {}),
    "GET /messages/{language}.js": (EVERYONE, {}),
    "GET /static/{name:path}": (EVERYONE, {"name": "css/base.css"}),
    "GET /community/static/{name:path}": (EVERYONE, {"name": "chat.js"}),
    **{
        f"GET /games/{game}/static/{{name:path}}": (EVERYONE, {"name": "board.js"})
        for game in game_names()
    },
    "GET /games/{name}/tutorial": (EVERYONE, {}),
    "GET /games/{name}/{page}": (EVERYONE, {}),
    "GET /healthz": (EVERYONE, {}),
    "GET /livez": (EVERYONE, {}),
    "GET /metrics": ((401, 401, 401, 401), {}),
    "GET /visitor.json": (VISITORS, {}),
    "GET /t/{table_id}": (VISITORS, {}),
    "GET /t/{table_id}/qr.svg": (VISITORS, {}),
    "GET /t/{table_id}/replay": (VISITORS, OVER),
    "GET /lobby": (VISITORS, {}),
    "GET /leaderboard": (VISITORS, {}),
    "GET /players/{player_id}": (VISITORS, {}),
    "GET /account": (EVERYONE, {}),
    "PUT /preferences": (EVERYONE, {"body": {"theme": "dark"}}),
    "GET /sign-in": (VISITORS, {}),
    "GET /parts/lobby": (VISITORS, {}),
    "GET /parts/quick-match": (VISITORS, {}),
    "GET /parts/inbox": (VISITORS, {}),
    "GET /parts/film/{table_id}": ((409, 409, 409, 403), {}),
    "GET /parts/review/{table_id}": ((409, 409, 409, 403), {}),
    "GET /parts/level/{table_id}": (PLAYERS, {}),
    # Practice
    "GET /practice": (VISITORS, {}),
    "GET /practice/mistakes": ((307, 307, 307, 403), {}),
    "GET /puzzles/{game}": (VISITORS, {}),
    "POST /parts/puzzles/{puzzle_id}": (OWNER, {}),
    "POST /parts/mistakes/{table_id}/{ply}": (OWNER, {}),
    # Tables
    "POST /api/tables": (PLAYERS, {"body": GAME | {"seats": ["me", "open"]}}),
    "GET /api/tables": (PLAYERS, {}),
    "POST /api/records": (PLAYERS, {"body": "record"}),
    f"GET {TABLE}": (VISITORS, {}),
    f"POST {TABLE}/join": ((401, 409, 409, 403), {}),
    f"POST {TABLE}/leave": (SEATED, WAITING),
    f"POST {TABLE}/start": (SEATED, WAITING),
    f"POST {TABLE}/seats/{{seat}}/bot": (SEATED, WAITING),
    f"DELETE {TABLE}/seats/{{seat}}/bot": (SEATED, WAITING),
    f"POST {TABLE}/seats/{{seat}}/name": (SEATED, {"body": {"name": "Mum"}}),
    f"POST {TABLE}/claim": (SEATED, {}),
    f"POST {TABLE}/seats/{{seat}}/lend": (SEATED, {}),
    f"POST {TABLE}/moves": (SEATED, {"body": "move"}),
    f"POST {TABLE}/resign": (SEATED, {}),
    f"POST {TABLE}/reclaim": (SEATED, {}),
    f"POST {TABLE}/takeback": (SEATED, {}),
    f"POST {TABLE}/hint": (SEATED, {}),
    f"GET {TABLE}/previews": (SEATED, {}),
    f"POST {TABLE}/rematch": (SEATED, OVER),
    f"POST {TABLE}/retry": ((401, 409, 409, 403), {}),
    f"GET {TABLE}/record": ((409, 409, 409, 403), {}),
    f"GET {TABLE}/recap": ((200, 200, 200, 403), {}),
    f"GET {TABLE}/frames": ((409, 409, 409, 403), {}),
    f"GET {TABLE}/review": ((409, 409, 409, 403), {}),
    f"POST {TABLE}/review": ((409, 409, 409, 403), {}),
    f"GET {TABLE}/ratings": (VISITORS, OVER),
    f"GET {TABLE}/chat": (VISITORS, {}),
    f"POST {TABLE}/chat": (SEATED, {"body": {"phrase": "hello"}}),
    # Players
    "GET /api/names/suggestion": (EVERYONE, {}),
    "POST /api/guests": (VISITORS, {"body": {"name": "Newcomer"}}),
    "POST /api/transfers": ((403, 403, 403, 403), {"body": SECRETS}),
    "POST /api/recoveries": ((403, 403, 403, 403), {"body": SECRETS}),
    "POST /api/sessions": ((401, 401, 401, 401), {"body": SECRETS}),
    "POST /api/accounts": ((409, 409, 409, 403), {"body": SECRETS}),
    "GET /api/me": (PLAYERS, {}),
    "PATCH /api/me": ((401, 200, 403, 403), {"body": {"name": "Renamed"}}),
    "POST /api/me/transfer": ((401, 200, 403, 403), {}),
    "PUT /api/me/password": ((401, 403, 403, 403), {"body": SECRETS | {"current": "wrong"}}),
    "GET /api/me/export": (EVEN_BANNED, {}),
    "POST /api/me/deletion": (EVEN_BANNED, {"body": {"password": PASSWORD}, "last_use": True}),
    "DELETE /api/sessions": (PLAYERS, {"last_use": True}),
    "DELETE /api/sessions/current": (EVEN_BANNED, {"last_use": True}),
    "GET /api/bots": (PLAYERS, {}),
    "POST /api/bots": ((401, 403, 200, 403), {"body": {"name": "Junior"}, "own_name": True}),
    "POST /api/bots/{bot_id}/token": (OWNER, {}),
    "DELETE /api/bots/{bot_id}/token": (OWNER, {}),
    "DELETE /api/bots/{bot_id}": (OWNER, {}),
    "GET /api/players": (VISITORS, {"query": {"name": "a"}}),
    "GET /api/players/{player_id}": (VISITORS, {}),
    "GET /api/players/{player_id}/games": (VISITORS, {}),
    "PUT /api/players/{player_id}/relation": (PLAYERS, {"body": {"kind": "mute"}}),
    "POST /api/reports": (PLAYERS, {"body": "complaint"}),
    "GET /api/leaderboards/{game}": (VISITORS, {}),
    "GET /api/lobby": (VISITORS, {}),
    "PUT /api/match": (PLAYERS, {"body": GAME}),
    "DELETE /api/match": (PLAYERS, {}),
    "POST /api/challenges": (PLAYERS, {"body": "challenge"}),
    "GET /api/challenges": (PLAYERS, {}),
    "GET /api/push": (PLAYERS, {}),
    "PUT /api/push": ((401, 422, 422, 403), {"body": {"endpoint": "https://push.invalid/"}}),
    "DELETE /api/push": (PLAYERS, {}),
    # Friends
    "GET /players": (VISITORS, {}),
    "GET /parts/friends": (VISITORS, {}),
    "GET /api/directory": (VISITORS, {}),
    "GET /api/friends": (PLAYERS, {}),
    "PUT /api/friends/{player_id}": (PLAYERS, {}),
    "DELETE /api/friends/{player_id}": (PLAYERS, {}),
    "GET /api/me/privacy": (PLAYERS, {}),
    "PATCH /api/me/privacy": (PLAYERS, {"body": {"unlisted": True}}),
    # Tournaments
    "GET /tournaments": (VISITORS, {}),
    "GET /tournaments/new": (VISITORS, {}),
    **{
        f"GET /tournaments/{{tournament_id}}{page}": (VISITORS, {})
        for page in ("", "/screen", "/qr.svg", "/standings.csv", "/records.zip")
    },
    "GET /parts/tournaments/{tournament_id}": (VISITORS, {}),
    "GET /api/tournaments": (VISITORS, {}),
    "POST /api/tournaments": ((401, 403, 200, 403), {"body": PLAN}),
    f"GET {TOURNAMENT}": (VISITORS, {}),
    f"POST {TOURNAMENT}/join": (PLAYERS, {}),
    f"POST {TOURNAMENT}/leave": (PLAYERS, {}),
    **{
        f"POST {TOURNAMENT}/{act}": (ORGANISER, {})
        for act in ("start", "pause", "resume", "cancel")
    },
    f"POST {TOURNAMENT}/remove": (ORGANISER, {"body": "removal"}),
    f"POST {TOURNAMENT}/correct": (ORGANISER, {"body": "correction"}),
    # Moderation. Ada is a moderator too, so what concerns her is out of another's reach.
    **{
        f"GET /moderation{page}": (MODERATOR, {"desk": 200})
        for page in ("", "/players/{player_id}", "/invitations", "/log")
    },
    **{
        f"POST {DESK}/players/{{player_id}}/{act}": (MODERATOR, {"body": {"text": "Renamed"}})
        for act in ("ban", "unban", "rename", "recovery")
    },
    f"POST {DESK}/close-table": (MODERATOR, {"body": "address"}),
    f"POST {DESK}/tournaments/{{tournament_id}}/cancel": (MODERATOR, {}),
    f"POST {DESK}/tournaments/{{tournament_id}}/rename": (MODERATOR, {"body": {"text": "Other"}}),
    f"POST {DESK}/reports/{{report_id}}/dismiss": (MODERATOR, {}),
    f"POST {DESK}/invitations": (MODERATOR, {"body": {}, "desk": 200}),
    f"POST {DESK}/invitations/{{invitation_id}}/revoke": (MODERATOR, {"desk": 404}),
}
SOCKETS = {f"WS {TABLE}/ws", "WS /api/events"}


async def test_every_route_is_listed(sqlite_node):
    assert sqlite_node.routes() == {*ROUTES, *SOCKETS}


async def strangers(node, number):
    guest = await node.guest("Guest")
    return [node.nobody, guest, await register(node.nobody, f"Stranger {number}")]


async def outcast(node, number):
    player = await register(node.nobody, f"Banned {number}")
    await operator(node).ban(player.id)
    return player


def own(body, caller, how):
    return {"name": f"{body['name']} {caller}"} if how.get("own_name") else body


async def every_caller(node, number):
    organiser, moderator = await accounts(node, f"Organiser {number}", f"Moderator {number}")
    await evening(node, organiser=organiser)
    await operator(node).set_moderator(moderator.id, True)
    return [*await strangers(node, number), await outcast(node, number), organiser, moderator]


@pytest.mark.slow
async def test_every_route_answers_each_caller_as_listed(start_node):
    node = await start_node(metrics_token="for the operator")
    ada, ben = await accounts(node, "Ada", "Ben")
    bot, club = await bot_of(ada, "Sherpa"), await evening(node, 2, ada, rounds=2)
    await operator(node).set_moderator(ada.id, True)
    entrant = next(iter(club.players))
    tables = {
        "playing": await ada.see(await game_between(ada, ben)),
        "over": await ada.see(await beat(ada, ben)),
        "waiting": await ada.create("time-splicers", ["me", "open", "bot:easy"]),
    }
    bodies = {
        "move": {"ply": tables["playing"]["ply"], "move": tables["playing"]["legal"][0]},
        "record": await read(ada, f"/api/tables/{tables['over']['id']}/record"),
        "complaint": {"player": ada.id, "reason": "other"},
        "challenge": GAME | {"player": ada.id},
        "removal": {"player": entrant},
        "correction": {"round": 1, "player": entrant, "places": None},
        "address": {"text": tables["playing"]["url"]},
    }
    names = GAME | {"name": "lost-cities", "page": "rules", "language": "fr", "seat": 1}
    names |= {"player_id": ada.id, "bot_id": bot.id, "puzzle_id": "none", "ply": 0}
    names |= {"tournament_id": club.id, "report_id": ada.id, "invitation_id": "none"}

    callers, found = await every_caller(node, "first"), {}
    for number, (route, (_statuses, how)) in enumerate(ROUTES.items()):
        method, path = route.replace(":path", "").split()
        path = path.format_map(
            names | how | {"table_id": tables[how.get("table", "playing")]["id"]}
        )
        body = bodies[how["body"]] if isinstance(how.get("body"), str) else how.get("body")
        these = await every_caller(node, number) if how.get("last_use") else callers
        answers = [
            await caller.request(method, path, own(body, seat, how), params=how.get("query"))
            for seat, caller in enumerate(these)
        ]
        found[route] = tuple(answer.status_code for answer in answers)
        if not how.get("table") and "{table_id}" in route:
            assert not any('"hand":["' in answer.text for answer in answers), route

    assert found == {
        route: (*statuses, statuses[2], how.get("desk", statuses[2]))
        for route, (statuses, how) in ROUTES.items()
    }
    assert [each["state"] for each in await club.games()] == ["playing"]
    for table in tables.values():
        assert (await ada.see(table))["version"] == table["version"]
    assert (await read(bot, "/api/me"))["name"] == "Sherpa"


async def test_sockets_give_strangers_no_hand_no_move_and_nobody_elses_events(sqlite_node):
    node = sqlite_node
    ada, ben, banned = await accounts(node, "Ada", "Ben", "Banned")
    await operator(node).ban("Banned")
    table = await ada.see(await game_between(ada, ben))
    refusals = ("unauthenticated", "no-seat", "no-seat")
    for caller, code in zip(await strangers(node, 1), refusals, strict=True):
        async with caller.watch(table) as socket, caller.socket("/api/events") as stream:
            seen = await socket.receive()
            assert (seen["seat"], seen["legal"]) == (None, [])
            assert not seen["view"]["hand"]
            await socket.send(ply=table["ply"], move=table["legal"][0])
            assert (await socket.receive())["error"] == code

            assert await stream.receive() == {"type": "sync"}
            await ada.create()
            await stream.send(follow=f"player:{ada.id}")
            assert (await stream.receive())["error"] == "malformed"
    for path in f"/api/tables/{table['id']}/ws", "/api/events":
        async with banned.socket(path) as socket:
            assert (await socket.receive())["error"] == "banned"
            await socket.connection.wait_closed()
            assert socket.connection.close_code == 4403
    assert (await ada.see(table))["version"] == table["version"]


async def test_the_description_asks_for_a_token_where_one_is_needed(sqlite_node):
    paths = (await read(sqlite_node.nobody, "/openapi.json"))["paths"]
    described = {
        f"{method.upper()} {path}"
        for path, operations in paths.items()
        for method, operation in operations.items()
        if {} not in operation["security"]
    }
    refusing = {
        route
        for route, (statuses, _how) in ROUTES.items()
        if statuses[0] == 401 and "/api/" in route
    }
    assert described == refusing - {"POST /api/sessions"}
