"""No input gives a 500 or a traceback.

Schemathesis tries the routes that OpenAPI describes. The others, and the sockets, are tried here.
"""

import asyncio
import json
import os
import random
import re
import subprocess
import sys
from urllib.parse import quote

import pytest
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute, iter_route_contexts

import tablee
from tablee.ai.review.puzzles import shipped
from tablee.web.shell.assets.files import site_files
from tablee.web.shell.cookies import GUESTS_COOKIE, PREFERENCES
from tests.support.games.questions import BETTER, POSITION, QUESTION
from tests.support.games.reviews import store_review
from tests.support.servers.community import accounts, beat, game_between, operator, register
from tests.support.servers.duplicate import play_out
from tests.support.servers.series import season
from tests.support.servers.site import Client, http_client, succeeded
from tests.support.servers.tournaments import evening

# For a longer hunt: FUZZ_EFFORT="--max-examples 100"
EFFORT = os.environ.get("FUZZ_EFFORT", "--phases fuzzing --max-examples 5")
CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"
AWKWARD = [
    *(None, True, -1, 0, 1.5, 2**63, 10**400, float("nan"), float("inf"), [], {}, [[[]]]),
    *("", " ", "\0", "a\0b", "\ud800", "é" * 300, "{0}", "%s", "' OR 1=1 --", "<b>", "play R5"),
]
SOCKETS = {"WS /api/tables/{table_id}/ws", "WS /api/events"}


@pytest.mark.slow
async def test_schemathesis_finds_no_fault(start_server, postgres_url, tmp_path):
    """On PostgreSQL, which is stricter than SQLite about numbers and text."""
    server = start_server(database=postgres_url)
    async with http_client(server.url) as http:
        ada = await register(Client(http), "Ada")
        table = await ada.create(seats=["me", "bot:easy"])
    # Made-up ids would seldom get past a 404.
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.table_id" = "{table["id"]}"\n"path.player_id" = "{ada.id}"\n'
        '"path.game" = "lost-cities"\n'
    )
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {ada.token}", "--checks", CHECKS),
        *(*EFFORT.split(), "--seed", "1"),
        *("--generation-database", "none", "--suppress-health-check", "all"),
        # These would end the token that the rest need.
        *("--exclude-path-regex", "^/api/(sessions|me/deletion)"),
    ]
    done = await asyncio.to_thread(
        subprocess.run, command, cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in server.output()
    async with http_client(server.url) as http:
        succeeded(await Client(http, ada.token).get("/api/me"))


def undescribed_routes(node):
    """Each as (method, path). Reading comes first, and cancelling last, as it spoils the rest."""
    described = node.app.openapi()["paths"]
    routes = {tuple(route.split()) for route in node.routes() - SOCKETS}
    left = [(verb, path) for verb, path in routes if verb.lower() not in described.get(path, ())]
    return sorted(left, key=lambda route: (route[0] != "GET", route[1].endswith("cancel"), route))


def query_names(app, method, path):
    """The parameters that FastAPI would describe if it were allowed, and two read by hand."""
    shown = [
        APIRoute(route.path, route.endpoint, methods=[method])
        for route in iter_route_contexts(app.routes)
        if route.path == path and method in route.methods and hasattr(route, "dependant")
    ]
    operations = get_openapi(title="All", version="1", routes=shown)["paths"].get(path, {})
    parameters = operations.get(method.lower(), {}).get("parameters", [])
    by_hand = ["next", "invitation"] if path in ("/account", "/sign-in") else []
    return [each["name"] for each in parameters if each["in"] == "query"] + by_hand


async def good_requests(node):
    """A moderator, real values for the parts of paths, and what some routes need besides."""
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cy")
    await operator(node).set_moderator(ada.id, True)
    club, over = await evening(node, 2), await beat(ben, ada)
    decisions = (await store_review(node.site, over["id"]))["decisions"]
    mistake = next(each for each in decisions if each["seat"] == over["seat"])
    succeeded(await cy.post("/api/reports", {"player": ben.id, "reason": "other"}))
    (report,) = await operator(node).reports(handled_too=False)
    invitation = succeeded(await ada.post("/parts/moderation/invitations"))
    series = await season(ada)
    planned = await evening(node, organiser=ada, series=series.id)
    compared = await evening(node, 4, ada, duplicate=True, rounds=1)
    for game in await compared.games():
        await play_out(node, game)
    parts = {
        "game": "lost-cities",
        "name": "lost-cities",
        "page": "rules",
        "language": "fr",
        "version": "old",
        "address": "static/img/logo.svg",
        "ply": mistake["ply"],
        "table_id": over["id"],
        "player_id": cy.id,
        "tournament_id": club.id,
        "report_id": report.id,
        "series_id": series.id,
        "deal_id": succeeded(await ada.post("/api/deals", {"table": over["id"]}))["id"],
        "invitation_id": invitation["id"],
        "puzzle_id": shipped(type(tablee.load("lost-cities")))[0].id,
    }
    desk, files = "POST /parts/moderation", site_files()

    def a_file_in(prefix):
        return min(name for name in files.bodies if name.startswith(prefix))[len(prefix) + 1 :]

    needs = {
        **{f"GET {prefix}/{{name:path}}": {"name": a_file_in(prefix)} for prefix in files.prefixes},
        "GET /metrics": {"headers": {"Authorization": "Bearer secret"}},
        "GET /tournaments/{tournament_id}/edit": {"tournament_id": planned.id},
        "GET /tournaments/{tournament_id}/traveller": {"tournament_id": compared.id},
        "GET /parts/tournaments/{tournament_id}/traveller": {"tournament_id": compared.id},
        "PUT /preferences": {"body": {"theme": "dark"}},
        "POST /parts/puzzles/{puzzle_id}": {"body": {"move": None}},
        "POST /parts/mistakes/{table_id}/{ply}": {"body": {"move": None}},
        "GET /analyse/set-up": {"query": f"?position={POSITION['position']}"},
        "GET /lessons/{game}/{name}": {"name": "wagers"},
        "GET /lessons/{game}/{name}/{number}": {"name": "wagers", "number": 1},
        "POST /parts/lessons/{game}/{name}/{number}": {
            "name": "wagers",
            "number": 1,
            "body": {"move": None, "tried": None},
        },
        "POST /parts/analysis/line": {
            "body": POSITION | {"shuffles": [], "moves": [BETTER], "swap": None}
        },
        "POST /parts/analysis/play": {"body": POSITION | {"level": "easy"}},
        "POST /parts/analysis/why": {"body": QUESTION},
        "POST /parts/analysis/deeper": {"body": QUESTION | {"tally": None}},
        f"{desk}/close-table": {"body": {"text": (await game_between(ben, cy))["url"]}},
        f"{desk}/club": {"body": {"name": "Guild", "notice": "", "welcome": ""}},
        f"{desk}/invitations": {"body": {"note": "", "uses": 1, "days": 1}},
        f"{desk}/players/{{player_id}}/rename": {"body": {"text": "Renamed"}},
        f"{desk}/series/{{series_id}}/rename": {
            "series_id": (await season(ben)).id,
            "body": {"text": "Renamed"},
        },
        f"{desk}/tournaments/{{tournament_id}}/rename": {"body": {"text": "Renamed"}},
    }
    for method in "POST", "DELETE":
        guest = await node.guest(f"Set aside {method}")
        await guest.create()
        needs[f"{method} /parts/guests/{{guest_id}}"] = {
            "guest_id": guest.id,
            "headers": {"Cookie": f"{GUESTS_COOKIE}={guest.token}"},
            "caller": node.nobody,
        }
    return ada, parts, needs


def in_url(value):
    return quote(str(value), safe="", errors="surrogatepass")


def spoiled_requests(path, parts, queries, body):
    """Each as (URL, body, headers), with one thing wrong. The last has nothing wrong."""
    pattern, good_body = path.replace(":path", ""), body and json.dumps(body)
    good_url = pattern.format_map(parts)
    for value in AWKWARD:
        for part in re.findall(r"{(\w+)}", pattern):
            yield pattern.format_map(parts | {part: in_url(value)}), good_body, {}
        for name in queries:
            yield f"{good_url}?{name}={in_url(value)}", good_body, {}
        for field in body or ():
            yield good_url, json.dumps(body | {field: value}), {}
        if body:
            yield good_url, json.dumps(value), {}
    for content in (b"\xff", "{", "[" * 4000) if body else ():
        yield good_url, content, {}
    for junk in b"\xff\xfe", b'";q=x,,', b"9" * 500:
        cookies = b"; ".join(name.encode() + b"=" + junk for name in (GUESTS_COOKIE, *PREFERENCES))
        yield good_url, good_body, {"Cookie": cookies, "Accept-Language": junk}
    yield good_url + parts.get("query", ""), good_body, {}


@pytest.mark.slow
async def test_no_route_outside_the_description_fails(start_node, database, caplog, expert):
    """A new route is tried unasked. If it needs an id or a body, add them to `good_requests`."""
    node = await start_node(database=database, metrics_token="secret")
    moderator, parts, needs = await good_requests(node)
    faults, never_reached = [], []
    for method, path in undescribed_routes(node):
        need, statuses = needs.pop(f"{method} {path}", {}), set()
        caller, queries = need.get("caller", moderator), query_names(node.app, method, path)
        for url, body, headers in spoiled_requests(path, parts | need, queries, need.get("body")):
            headers = need.get("headers", {}) | headers
            answer = await caller.request(method, url, headers=headers, content=body)
            statuses.add(answer.status_code)
            if answer.status_code >= 500:
                faults.append((method, url[:100], ascii(body)[:100], list(headers)))
        if min(statuses) >= 400:
            never_reached.append((method, path, statuses))
    assert (faults, never_reached, needs) == ([], [], {})
    assert not [record for record in caplog.records if record.exc_info]


async def test_no_socket_is_missed(sqlite_node):
    assert {route for route in sqlite_node.routes() if route.startswith("WS ")} == SOCKETS


def spoiled_messages(good):
    """One field wrong, the whole of another kind, or a few bytes changed."""
    for value in AWKWARD:
        yield json.dumps(value)
        yield json.dumps({"ply": value, "move": "?"})
        yield json.dumps({"ply": 0, "move": value})
        yield json.dumps({"ply": 0, "move": "?", "version": value})
    yield from ("", b"", "[" * 4000, '{"a":' * 800, '{"x":' + "[" * 4000, '{"ply":' + "9" * 4000)
    rng = random.Random(1)
    for _message in range(300):
        data = bytearray(json.dumps(good | {"ply": 77777}).encode())
        for _change in range(rng.randint(1, 4)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        yield bytes(data)
        yield data.decode("latin-1")


async def test_each_bad_socket_message_gets_a_refusal_and_play_goes_on(sqlite_node, caplog):
    ada = await sqlite_node.guest("Ada")
    async with ada.watch(await ada.create(seats=["me", "me"])) as socket:
        good = {"ply": 0, "move": (await socket.receive())["legal"][0]}
        for message in spoiled_messages(good):
            await socket.connection.send(message)
            assert set(await socket.receive()) == {"error", "message"}, message
        await socket.send(**good)
        assert (await socket.receive())["ply"] == 1
    assert not [record for record in caplog.records if record.exc_info]


async def test_the_event_stream_survives_any_message(sqlite_node, caplog):
    ada = await sqlite_node.guest("Ada")
    async with ada.socket("/api/events") as socket:
        for message in spoiled_messages({"ply": 0, "move": "end"}):
            await socket.connection.send(message)
        table = await ada.create()
        await socket.until(lambda event: event.get("table") == table["id"])
    assert not [record for record in caplog.records if record.exc_info]
