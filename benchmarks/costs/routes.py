"""A case for each route. It sets a world up, and returns the action that is to be measured."""

import base64
import json
from functools import partial

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from benchmarks.costs.world import LONG_GAMES, METRICS_TOKEN
from tablee.ai.review.puzzles import shipped
from tablee.core.registry import game_class, game_names
from tablee.tables.model.pace import Pace
from tests.support.games.questions import POSITION, QUESTION
from tests.support.games.reviews import harsh_review, store_review
from tests.support.servers.community import PASSWORD, bot_of
from tests.support.servers.site import Client, brisk_move

TABLE = "/api/tables/{table_id}"
GAME = {"game": "lost-cities"}


class Cases(dict):
    """By route. A note in brackets tells apart two cases of one route."""

    def case(self, name, *, status=200):
        """The decorated function gives the request's `by`, `body`, `table` and the like."""

        def register(details):
            async def prepare(world):
                route = name.partition(" (")[0]
                return partial(_request, world, route, status, **await details(world))

            self[name] = prepare
            return details

        return register

    def plain(self, *names, status=200, **details):
        async def nothing(_world):
            return {}

        self.given(nothing, *names, status=status, **details)

    def given(self, make, *names, status=200, **details):
        """Cases whose other details come from `make`."""

        async def give(world):
            return await make(world) | details

        for name in names:
            self.case(name, status=status)(give)


CASES = Cases()
case, plain, given = CASES.case, CASES.plain, CASES.given


async def _request(world, route, status, by=None, body=None, table=None, path=None, **details):
    method, pattern = route.replace(":path", "").split()
    names = GAME | {"name": "lost-cities", "page": "rules", "language": "fr", "seat": 1}
    names |= {"player_id": world.ada.id, "table_id": (table or world.finished["lost-cities"])["id"]}
    address = pattern.format_map(names | (path or {}))
    answer = await (by or world.ada).request(method, address, body, **details)
    assert answer.status_code == status, f"{route}: {answer.status_code} {answer.text[:200]}"


async def long_table(world):
    return {"table": await world.long_table()}


async def unloaded(world):
    world.forget(world.finished["lost-cities"])
    return {}


async def waiting_room(world):
    return {"table": await world.ada.create("time-splicers", ["me", "bot:easy", "open"])}


async def watched(world):
    return {"table": world.watched}


async def reviewed(world):
    """Each move is found wanting, so that the work grows with the game."""
    await store_review(world.site, world.finished["lost-cities"]["id"])
    return {}


async def late_mistake(world):
    """Only a game's worst mistakes are kept, and the last costs the most to reach."""
    review = harsh_review(world.records["lost-cities"])
    last = [each for each in review["decisions"] if not each["seat"]][-1]
    await store_review(
        world.site, world.finished["lost-cities"]["id"], review | {"decisions": [last]}
    )
    return {"path": {"ply": last["ply"]}}


async def guest(world):
    return {"by": await world.new_guest()}


async def account(world):
    return {"by": await world.new_account()}


async def a_bot(world):
    owner = await world.new_account()
    return {"by": owner, "path": {"bot_id": (await bot_of(owner, world.new_name())).id}}


plain(
    *(f"GET {path}" for path in ("/", "/credits", "/openapi.json", "/manifest.webmanifest")),
    *(f"GET {path}" for path in ("/messages/{language}.js", "/visitor.json", "/account")),
    *(f"GET {path}" for path in ("/games/{name}/tutorial", "/games/{name}/{page}", "/lobby")),
    *(f"GET {path}" for path in ("/healthz", "/livez", "/leaderboard", "/players/{player_id}")),
    *(f"GET /t/{{table_id}}{page}" for page in ("", "/qr.svg", "/replay")),
    *(f"GET /parts/{part}" for part in ("lobby", "quick-match", "inbox", "warming/{game}")),
    *(f"GET {TABLE}{part}" for part in ("", "/record", "/review", "/ratings", "/resign")),
    *(f"GET /api/{path}" for path in ("tables", "names/suggestion", "me", "me/export", "bots")),
    *(f"GET /api/{path}" for path in ("players/{player_id}", "players/{player_id}/games")),
    *(f"GET /api/{path}" for path in ("leaderboards/{game}", "lobby", "challenges", "push")),
    *("DELETE /api/push", "DELETE /api/match"),
)
plain("GET /practice", "GET /puzzles/{game}", "GET /parts/level/{table_id}")
plain(
    "POST /parts/puzzles/{puzzle_id}", path={"puzzle_id": shipped(game_class("lost-cities"))[0].id}
)
given(reviewed, "GET /parts/review/{table_id}", "GET /practice/mistakes")
given(late_mistake, "POST /parts/mistakes/{table_id}/{ply}")
given(reviewed, "GET /parts/review/{table_id}/{ply}", path={"ply": 1})
plain("GET /t/{table_id}/analyse", status=307, params={"ply": 100_000})
plain("GET /analyse", "GET /analyse/set-up", "GET /parts/analysis/check", params=POSITION)
plain("POST /parts/analysis/line", "POST /parts/analysis/play", body=POSITION)
# This site has no worker, so these are the requests alone. No search grows with the site.
plain("POST /api/evaluations", "POST /parts/analysis/why", status=409, body=QUESTION)
plain("POST /parts/analysis/deeper", status=409, body=QUESTION)
plain(
    *("GET /lessons/{game}/{name}", "GET /lessons/{game}/{name}/{number}"),
    "POST /parts/lessons/{game}/{name}/{number}",
    path={"name": "wagers", "number": 1},
)
plain("GET /static/{name:path}", path={"name": "css/base.css"})
plain("GET /v/{version}/{address:path}", path={"version": "old", "address": "static/css/base.css"})
plain("GET /robots.txt")
plain("GET /community/static/{name:path}", path={"name": "social/chat.js"})
plain(
    *(f"GET /games/{game}/static/{{name:path}}" for game in game_names()), path={"name": "board.js"}
)
plain("GET /metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
plain("PUT /preferences", body={"theme": "dark"})
plain("GET /api/players", params={"name": "p"})
plain("PUT /api/match", body=GAME)
plain("POST /api/tables", body=GAME | {"seats": ["me", "open"]})
given(unloaded, f"GET {TABLE} (from the log)")
given(guest, "GET /sign-in", "POST /api/me/transfer", "DELETE /api/sessions")
given(guest, "DELETE /api/sessions/current")
given(guest, "PATCH /api/me", "POST /api/guests", body={"name": "Newcomer"})
given(account, "PUT /api/me/password", body={"current": PASSWORD, "password": PASSWORD * 2})
given(account, "PUT /api/players/{player_id}/relation", body={"kind": "block"})
given(a_bot, "POST /api/bots/{bot_id}/token", "DELETE /api/bots/{bot_id}/token")
given(a_bot, "DELETE /api/bots/{bot_id}")
given(waiting_room, f"POST {TABLE}/leave", f"POST {TABLE}/start")
given(waiting_room, f"POST {TABLE}/seats/{{seat}}/bot", f"DELETE {TABLE}/seats/{{seat}}/bot")
given(watched, f"GET {TABLE}/chat")
given(watched, f"POST {TABLE}/chat", body={"phrase": "hello"})
given(long_table, *(f"GET {TABLE}/{part}" for part in ("previews", "recap")))
given(long_table, *(f"POST {TABLE}/{part}" for part in ("resign", "hint", "takeback")))
plain("POST /api/sessions", body={"name": "Ada", "password": PASSWORD})


@case(f"POST {TABLE}/takeback (agreed)")
async def _(world):
    table = await world.long_table()
    await world.ben.do(table, "takeback")
    return {"table": table}


@case(f"POST {TABLE}/moves")
async def _(world):
    table = await world.ada.see(await world.long_table())
    return {"table": table, "body": {"ply": table["ply"], "move": brisk_move(table)}}


@case(f"POST {TABLE}/join")
async def _(world):
    return {"table": await world.ben.create()}


@case(f"POST {TABLE}/claim", status=409)
async def _(world):
    return {"table": await world.long_table(pace=Pace(bank=3600)), "by": world.ben}


@case(f"POST {TABLE}/seats/{{seat}}/lend")
async def _(world):
    table = await world.long_table()
    return {"table": table, "path": {"seat": table["seat"]}}


@case(f"POST {TABLE}/reclaim")
async def _(world):
    table = await world.long_table()
    await world.ben.do(table, f"seats/{table['seat']}/lend")
    return {"table": table, "by": world.ben}


@case(f"POST {TABLE}/seats/{{seat}}/name")
async def _(world):
    return {"table": await world.long_table(world.ada, world.ada), "body": {"name": "Mum"}}


@case(f"POST {TABLE}/rematch")
async def _(world):
    return {"table": await world.ada.do(await world.long_table(), "resign")}


@case(f"POST {TABLE}/retry")
async def _(world):
    state = world.states["lost-cities"]
    return {"body": {"ply": state.ply - 2, "seat": state.turn}}


@case(f"POST {TABLE}/review")
async def _(world):
    """Only the request: `tablee analyse` is the review itself."""
    await world.site.reviewer.stop()
    return {"table": await world.ada.do(await world.long_table(), "resign")}


for _game in LONG_GAMES:

    @case(f"POST /api/records ({_game})")
    async def _(world, game=_game):
        return {"content": json.dumps(world.records[game])}

    @case(f"GET /parts/film/{{table_id}} ({_game})")
    async def _(world, game=_game):
        table = world.finished[game]
        (await world.tables.get(table["id"])).history = None
        return {"table": table}


@case("POST /api/records (too many departures)", status=422)
async def _(world):
    left = [{"seat": 0, "ply": 300 * world.scale, "reason": "resign"}] * 2000 * world.scale
    return {"content": json.dumps(world.records["lost-cities"] | {"left": left})}


@case("POST /api/records (too many shuffles)", status=422)
async def _(world):
    record = world.records["lost-cities"]
    spare = [[]] * 90_000 * world.scale
    return {"content": json.dumps(record | {"shuffles": record["shuffles"] + spare})}


@case("POST /api/accounts")
async def _(world):
    return {"by": world.nobody, "body": {"name": world.new_name(), "password": PASSWORD}}


@case("POST /api/bots")
async def _(world):
    return await account(world) | {"body": {"name": world.new_name()}}


@case("POST /api/transfers")
async def _(world):
    offer = await (await world.new_guest()).post("/api/me/transfer")
    return {"by": Client(world.nobody.http), "body": {"code": offer.json()["code"]}}


@case("POST /api/recoveries")
async def _(world):
    owner = await world.new_account()
    return {"body": {"name": owner.name, "code": owner.recovery_code, "password": PASSWORD}}


@case("POST /api/me/deletion")
async def _(world):
    leaver = await world.new_guest()
    for _table in range(2 * world.scale):
        await leaver.create()
    return {"by": leaver}


@case("POST /api/reports")
async def _(world):
    complaint = {"player": world.ada.id, "reason": "abuse", "table": world.watched["id"]}
    return {"by": world.ben, "body": complaint}


@case("POST /api/challenges")
async def _(world):
    return {"body": GAME | {"player": (await world.new_guest()).id}}


@case("PUT /api/push")
async def _(world):
    """Only stored: the subscriber has no game, so nothing is ever sent."""
    public = ec.generate_private_key(ec.SECP256R1()).public_key()
    keys = {
        "p256dh": public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint),
        "auth": bytes(16),
    }
    encoded = {name: base64.urlsafe_b64encode(key).decode() for name, key in keys.items()}
    body = {"endpoint": "https://fcm.googleapis.com/fcm/send/x", "keys": encoded}
    return await guest(world) | {"body": body}
