"""Every route and socket of the site, tried by people who have no business there.

A new route fails `test_every_route_is_listed` until it has a line here. Its answers are then
searched for the secrets of `tests/support/games/planted.py`, and by `test_sealed_deals.py` for a
deal that is still secret.
"""

import re
from contextlib import AsyncExitStack
from itertools import product

import pytest

from tablee.core.registry import game_names
from tests.support.games.planted import NICKNAME, UPLOADED_NAME, Planted
from tests.support.games.questions import POSITION, QUESTION
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    beat,
    bot_of,
    game_between,
    operator,
    read,
    register,
)
from tests.support.servers.people import choose, events_so_far, following
from tests.support.servers.series import season
from tests.support.servers.tournaments import PLAN, evening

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
SERIES = "/api/series/{series_id}"
DESK = "/parts/moderation"
GAME = {"game": "lost-cities"}
SECRETS = {"name": "Ada", "password": "not her password", "code": "AAAA"}
WEEKLY = {"tournament": "none", "weekday": 5, "time": "19:30", "zone": "UTC"}
OVER = {"table": "over"}
WAITING = {"table": "waiting"}
LESSON = {"name": "wagers", "number": 1}

ROUTES = {
    "GET /": (EVERYONE, {}),
    "GET /parts/warming/{game}": (EVERYONE, {}),
    "GET /credits": (EVERYONE, {}),
    "GET /robots.txt": (EVERYONE, {}),
    "GET /v/{version}/{address:path}": (
        EVERYONE,
        {"version": "old", "address": "static/img/logo.svg"},
    ),
    "GET /openapi.json": (EVERYONE, {}),
    "GET /manifest.webmanifest": (EVERYONE, {}),
    "GET /messages/{language}.js": (EVERYONE, {}),
    "GET /static/{name:path}": (EVERYONE, {"name": "css/base.css"}),
    "GET /community/static/{name:path}": (EVERYONE, {"name": "social/chat.js"}),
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
    "POST /parts/inbox/renames-seen": (PLAYERS, {}),
    "GET /parts/film/{table_id}": ((409, 409, 409, 403), {}),
    "GET /parts/review/{table_id}": ((409, 409, 409, 403), {}),
    "GET /parts/level/{table_id}": (PLAYERS, {}),
    # Practice
    "GET /practice": (VISITORS, {}),
    "GET /practice/mistakes": ((307, 307, 307, 403), {}),
    "GET /puzzles/{game}": (VISITORS, {}),
    "POST /parts/puzzles/{puzzle_id}": (OWNER, {}),
    "POST /parts/mistakes/{table_id}/{ply}": (OWNER, {}),
    "GET /lessons/{game}/{name}": (EVERYONE, LESSON),
    "GET /lessons/{game}/{name}/{number}": (EVERYONE, LESSON),
    "POST /parts/lessons/{game}/{name}/{number}": (VISITORS, LESSON),
    # Analysis. This site has no worker for the expert.
    "GET /analyse": (VISITORS, {"query": POSITION}),
    "GET /analyse/set-up": (VISITORS, {"query": POSITION}),
    "GET /t/{table_id}/analyse": ((409, 409, 409, 409), {}),
    "GET /parts/review/{table_id}/{ply}": ((409, 409, 409, 403), {}),
    "GET /parts/analysis/check": (EVERYONE, {"query": POSITION}),
    "POST /parts/analysis/line": (VISITORS, {"body": POSITION}),
    "POST /parts/analysis/play": (PLAYERS, {"body": POSITION}),
    **{
        f"POST {path}": ((409, 409, 409, 403), {"body": QUESTION})
        for path in ("/api/evaluations", "/parts/analysis/why", "/parts/analysis/deeper")
    },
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
    f"GET {TABLE}/resign": (SEATED, {}),
    f"POST {TABLE}/resign": (SEATED, {}),
    f"POST {TABLE}/reclaim": (SEATED, {}),
    f"POST {TABLE}/takeback": (SEATED, {}),
    f"POST {TABLE}/hint": (SEATED, {}),
    f"GET {TABLE}/previews": (SEATED, {}),
    f"POST {TABLE}/rematch": (SEATED, OVER),
    f"POST {TABLE}/retry": ((401, 409, 409, 403), {}),
    f"GET {TABLE}/record": ((409, 409, 409, 403), {}),
    f"GET {TABLE}/recap": ((200, 200, 200, 403), {}),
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
    **{
        f"{method} /parts/guests/{{guest_id}}": ((404, 404, 404, 404), {"guest_id": "none"})
        for method in ("POST", "DELETE")
    },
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
    # Deals. This site has no worker for the daily expert.
    **{f"GET {path}": (VISITORS, {}) for path in ("/daily", "/api/daily")},
    "POST /api/daily/play": ((401, 403, 409, 403), {}),
    "POST /api/deals": (SEATED, {"body": "deal"}),
    **{f"GET {path}/{{deal_id}}": (VISITORS, {}) for path in ("/deals", "/api/deals")},
    "POST /api/deals/{deal_id}/play": (PLAYERS, {}),
    # Tournaments
    "GET /tournaments": (VISITORS, {}),
    "GET /tournaments/new": (VISITORS, {}),
    **{
        f"GET /tournaments/{{tournament_id}}{page}": (VISITORS, {})
        for page in ("", "/screen", "/qr.svg", "/standings.csv", "/records.zip")
    },
    "GET /parts/tournaments/{tournament_id}": (VISITORS, {}),
    **{
        f"GET {parts}/tournaments/{{tournament_id}}/traveller": ((404, 404, 404, 403), {})
        for parts in ("", "/parts")
    },
    "GET /api/tournaments": (VISITORS, {}),
    "POST /api/tournaments": ((401, 403, 200, 403), {"body": PLAN}),
    f"GET {TOURNAMENT}": (VISITORS, {}),
    f"POST {TOURNAMENT}/join": (PLAYERS, {}),
    f"POST {TOURNAMENT}/leave": (PLAYERS, {}),
    **{
        f"POST {TOURNAMENT}/{act}": (ORGANISER, {})
        for act in ("start", "pause", "resume", "keep-forfeits", "cancel")
    },
    f"POST {TOURNAMENT}/remove": (ORGANISER, {"body": "removal"}),
    f"POST {TOURNAMENT}/correct": (ORGANISER, {"body": "correction"}),
    f"POST {TOURNAMENT}/add": (ORGANISER, {"body": {"name": "Gran"}}),
    f"POST {TOURNAMENT}/report": ((401, 409, 409, 403), {"body": {"round": 1, "scores": [1, 0]}}),
    "GET /parts/real-tables/{game}": (VISITORS, {}),
    f"PATCH {TOURNAMENT}": (ORGANISER, {"body": {"name": "Other"}}),
    "GET /tournaments/{tournament_id}/edit": (ORGANISER, {}),
    f"POST {TOURNAMENT}/copy": ((401, 403, 200, 403), {}),
    "POST /parts/tournaments/{tournament_id}/time-seen": (PLAYERS, {}),
    # Series
    "GET /series/new": (VISITORS, {}),
    **{
        f"GET /series/{{series_id}}{page}": (VISITORS, {})
        for page in ("", "/qr.svg", "/standings.csv")
    },
    "GET /api/series": (VISITORS, {}),
    "POST /api/series": ((401, 403, 200, 403), {"body": {"name": "Season"}}),
    f"GET {SERIES}": (VISITORS, {}),
    f"PATCH {SERIES}": (ORGANISER, {"body": {"best": 1}}),
    f"DELETE {SERIES}": (ORGANISER, {}),
    f"PUT {SERIES}/tournaments/{{tournament_id}}": (ORGANISER, {}),
    f"DELETE {SERIES}/tournaments/{{tournament_id}}": (ORGANISER, {}),
    f"PUT {SERIES}/weekly": (ORGANISER, {"body": WEEKLY}),
    f"DELETE {SERIES}/weekly": (ORGANISER, {}),
    # Moderation. Ada is a moderator too, so what concerns her is out of another's reach.
    **{
        f"GET /moderation{page}": (MODERATOR, {"desk": 200})
        for page in ("", "/players/{player_id}", "/invitations", "/club", "/log")
    },
    **{
        f"POST {DESK}/players/{{player_id}}/{act}": (MODERATOR, {"body": {"text": "Renamed"}})
        for act in ("ban", "unban", "rename")
    },
    f"POST {DESK}/close-table": (MODERATOR, {"body": "address"}),
    f"POST {DESK}/tournaments/{{tournament_id}}/cancel": (MODERATOR, {}),
    f"POST {DESK}/tournaments/{{tournament_id}}/rename": (MODERATOR, {"body": {"text": "Other"}}),
    f"POST {DESK}/series/{{series_id}}/rename": (MODERATOR, {"body": {"text": "Other"}}),
    f"POST {DESK}/reports/{{report_id}}/dismiss": (MODERATOR, {}),
    f"POST {DESK}/club": (MODERATOR, {"body": {}, "desk": 200}),
    f"POST {DESK}/invitations": (MODERATOR, {"body": {}, "desk": 200}),
    f"POST {DESK}/invitations/{{invitation_id}}/revoke": (MODERATOR, {"desk": 404}),
}
NAMES = GAME | {"name": "lost-cities", "page": "rules", "language": "fr", "seat": 1}
NAMES |= {"puzzle_id": "none", "deal_id": "none", "ply": 0, "invitation_id": "none"}
SOCKETS = {f"WS {TABLE}/ws", "WS /api/events"}


async def test_every_route_is_listed(sqlite_node):
    assert sqlite_node.routes() == {*ROUTES, *SOCKETS}


async def in_a_series(node, guests=0, organiser=None, **plan):
    """A tournament whose `names` fill in the paths of its own routes and of its series'."""
    club = await evening(node, guests, organiser, **plan)
    series = await season(club.organiser)
    await series.do("PUT", f"/tournaments/{club.id}")
    club.names = {"tournament_id": club.id, "series_id": series.id}
    return club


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
    bot, club = await bot_of(ada, "Sherpa"), await in_a_series(node, 2, ada, rounds=2)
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
        "deal": {"table": tables["over"]["id"]},
        "complaint": {"player": ada.id, "reason": "other"},
        "challenge": GAME | {"player": ada.id},
        "removal": {"player": entrant},
        "correction": {"round": 1, "player": entrant, "places": None},
        "address": {"text": tables["playing"]["url"]},
    }
    names = NAMES | {"player_id": ada.id, "bot_id": bot.id}
    names["deal_id"] = (await ada.post("/api/deals", bodies["deal"])).json()["id"]
    await ben.post("/api/reports", bodies["complaint"])
    (report,) = await operator(node).reports(handled_too=False)
    names |= club.names | {"report_id": report.id}

    planted, callers, found = await Planted.at(node), await every_caller(node, "first"), {}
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
        assert not planted.leaks(path, "".join(answer.text for answer in answers)), route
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


async def all_that_is_read(caller, planted, club):
    """By path, the answer of every route that only reads, about each planted table and player."""
    answers = {}
    for route, (_statuses, how) in ROUTES.items():
        method, pattern = route.replace(":path", "").split()
        paths = {
            pattern.format_map(
                NAMES | how | club.names | {"table_id": table["id"], "player_id": player.id}
            )
            for table, player in product(planted.tables, planted.players)
            if method == "GET"
        }
        for path in paths:
            answers[path] = (await caller.get(path, params=how.get("query"))).text
    return answers


def leaks_in(answers, planted):
    return {path: found for path, text in answers.items() if (found := planted.leaks(path, text))}


@pytest.mark.slow
async def test_secrets_reach_no_stranger_and_do_reach_their_owners(sqlite_node):
    planted, club = await Planted.at(sqlite_node), await in_a_series(sqlite_node)
    callers = _nobody, guest, account, _banned, _organiser, moderator = await every_caller(
        sqlite_node, 1
    )
    await planted.followed_by(guest, account, moderator)
    async with planted.sitting(planted.pia, [planted.hugos_game]):
        for caller in callers:
            assert leaks_in(await all_that_is_read(caller, planted, club), planted) == {}
        owned = [
            leaks_in(await all_that_is_read(owner, planted, club), planted)
            for owner in (planted.ivy, planted.pia)
        ]
    # The download has everything, so it would prove little.
    found = [found for each in owned for path, found in each.items() if path != "/api/me/export"]
    assert set().union(*found) == planted.secrets


@pytest.mark.slow
@pytest.mark.parametrize("hidden", [True, False])
async def test_no_answer_changes_when_a_hidden_player_comes(sqlite_node, hidden):
    planted, club = await Planted.at(sqlite_node), await in_a_series(sqlite_node)
    hugo, fan = planted.hugo, await register(sqlite_node.nobody, "Fan")
    await operator(sqlite_node).set_moderator(fan.id, True)
    await planted.followed_by(fan)
    await club.enter(hugo)
    await choose(hugo, hides_presence=hidden)
    before = await all_that_is_read(fan, planted, club)
    async with planted.sitting(hugo, planted.hugos_tables):
        after = await all_that_is_read(fan, planted, club)
        assert (await planted.pia.see(planted.hugos_game))["seats"][0]["connected"]
    changed = {path for path in before if before[path] != after[path]} - {"/api/names/suggestion"}
    if hidden:
        assert changed == set()
    else:
        assert changed >= {
            *("/lobby", "/parts/lobby", "/api/lobby", "/parts/friends", "/api/friends"),
            *("/players", "/api/directory", f"/players/{hugo.id}", f"/api/players/{hugo.id}"),
            *(f"/api/tables/{table['id']}" for table in planted.hugos_tables),
        }


@pytest.mark.parametrize("is_stranger", [True, False])
async def test_no_socket_tells_a_stranger_a_secret(sqlite_node, is_stranger):
    """Ivy hears all of it, once Hugo has stopped hiding."""
    planted, community = await Planted.at(sqlite_node), sqlite_node.site.community
    ivy, hugo, game = planted.ivy, planted.hugo, planted.hugos_game
    listener = await register(sqlite_node.nobody, "Fan") if is_stranger else ivy
    await listener.request("PUT", f"/api/friends/{hugo.id}")
    await choose(hugo, hides_presence=is_stranger)
    chat = planted.chatted["id"]

    async def news(stream):
        await community.friend_activity.notify_viewers()
        await community.lobby.notify_viewers()
        return await events_so_far(stream)

    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        await enter(planted.sitting(listener, [planted.chatted]))
        stream = await enter(following(listener, "inbox", "lobby", "friends", f"lines:{chat}"))
        bare = await enter(following(listener, f"chat:{chat}"))
        witness = await enter(following(planted.pia, f"lines:{chat}"))
        await enter(planted.sitting(planted.pia, [planted.chatted]))
        leaks = set()
        for table in planted.tables:
            socket = await enter(listener.watch(table, "?presence=true&lean=true"))
            leaks |= planted.leaks(table["id"], str(await socket.receive()))
        assert table is game
        await news(stream)

        async with planted.sitting(hugo, planted.hugos_tables):
            await planted.pia.do(planted.chatted, "chat", text="Are you there?")
            await witness.receive()
            heard = {event["type"] for event in await news(stream) + await news(bare)}
            await hugo.move(game)
            first_news = await socket.receive()

    if is_stranger:
        assert (leaks, heard) == (set(), set())
        assert "ply" in str(first_news) and "connected" not in str(first_news)
    else:
        assert leaks == {NICKNAME, UPLOADED_NAME}
        assert heard == {"lobby", "friends", "line", "chat"}
        assert "connected" in str(first_news)


async def test_a_crawler_may_index_only_the_home_page_the_rules_and_the_lessons(sqlite_node):
    nobody = sqlite_node.nobody
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    names = NAMES | {"table_id": (await beat(ada, ben))["id"], "player_id": ada.id}
    names |= (await in_a_series(sqlite_node)).names
    agent, *rules, last = (await nobody.get("/robots.txt")).text.splitlines()
    assert (agent, last) == ("User-agent: *", "Disallow: /")
    # RFC 9309: a rule matches the start of a path, `*` is any text, and `$` is the path's end.
    allowed = "|".join(rule.removeprefix("Allow: ").replace("*", ".*") for rule in rules)
    indexed, crawled = set(), set()
    for route, (_statuses, how) in ROUTES.items():
        method, path = route.replace(":path", "").split()
        if method == "GET":
            answer = await nobody.get(path := path.format_map(names | how))
            if "noindex" not in answer.headers.get("x-robots-tag", ""):
                indexed.add(path)
            if re.match(allowed, path) and not path.endswith((".js", ".css", ".svg")):
                crawled.add(path)
    assert indexed == crawled == {"/", "/games/lost-cities/rules", "/games/lost-cities/tutorial"}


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
