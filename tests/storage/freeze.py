"""Keep a small site at the current schema version: `python -m tests.storage.freeze`.

Run it once for each new migration. The files that it writes must never change afterwards.
"""

import asyncio
import gzip
import json
import tempfile
from pathlib import Path

from tablee.community.people.invitations import InvitationTerms
from tablee.storage.backup import back_up
from tablee.storage.location import find_database
from tablee.storage.migrations import known_revisions
from tests.support.clock import FakeClock
from tests.support.games.records import reference_record
from tests.support.servers import community
from tests.support.servers.deals import play_daily, quick_expert
from tests.support.servers.duplicate import play_out
from tests.support.servers.series import season
from tests.support.servers.site import Node, succeeded
from tests.support.servers.tables import play_turn
from tests.support.servers.tournaments import IN_PERSON, evening
from tests.support.waiting import eventually

VERSIONS = Path(__file__).parent / "versions"
ADDRESS = "https://games.example.org"


async def finished_games(ada, zoe):
    rated = await community.beat(ada, zoe, rated=True, public=True)
    succeeded(await ada.post(f"/api/tables/{rated['id']}/chat", {"text": "Bien joué, Zoé !"}))
    await ada.do(rated, "review")

    async def reviewed():
        return (await community.read(ada, f"/api/tables/{rated['id']}/review"))["review"]

    await eventually(reviewed, seconds=900)
    record = reference_record("lost-cities-six-colours-three-rounds")
    uploaded = succeeded(await ada.post("/api/records", record))
    called_off = await ada.do(await ada.create(), "leave")
    return [rated, await ada.do(rated, "rematch"), uploaded, called_off]


async def games_in_play(ada, zoe, guest):
    """Between them, they have every other kind of event."""
    timed = await community.game_between(ada, zoe, pace={"days": 3})
    await ada.do(timed, "hint")
    await zoe.do(timed, "takeback")
    await ada.do(timed, "takeback")
    three = await ada.create("time-splicers", ["me", "open", "open", "open"])
    await zoe.do(three, "join")
    await guest.do(three, "join")
    await ada.do(three, "start")
    for player in (ada, zoe, guest):
        await play_turn(player, three)
    await ada.do(three, "seats/1/lend")
    await zoe.do(three, "reclaim")
    rounds = await ada.create(seats=["me", "me"], options={"rounds": 3})
    for _move in range(52):
        await ada.move(rounds)
    return [timed, three, rounds]


async def club_life(node, ada, zoe, guest):
    """A tournament that is over, with a correction, and a league in its first round."""
    operator = community.operator(node)
    await operator.set_moderator(ada.id, True)
    await operator.invite(InvitationTerms())
    succeeded(await ada.request("PUT", f"/api/friends/{zoe.id}"))
    succeeded(await ada.request("PATCH", "/api/me/privacy", {"friends_only": True}))
    swiss = await evening(node, organiser=ada, game="schotten-totten", rounds=2)
    league = await evening(node, organiser=zoe, format="round-robin", pace={"days": 3})
    for club, entrants in (swiss, (ada, zoe, guest)), (league, (zoe, guest)):
        await club.enter(*entrants)
        await club.do("start")
    first = (await swiss.play_out())["pairings"][0]
    await swiss.do("correct", round=1, player=first["players"][0], places=None)
    return [swiss.path, league.path, "/api/friends", "/api/me/privacy"]


async def cup_with_real_cards(node, ada, zoe, guest):
    """Its first round is over, and its final has a result that was sent but does not count yet."""
    cup = await evening(node, organiser=ada, **IN_PERSON | {"format": "knockout", "games": 3})
    await cup.enter(zoe, guest)
    await cup.do("add", name="Mamie")
    seen = await cup.do("start")
    while seen["round"] == 1:
        (game,) = await cup.games()
        winner = min(game["players"])
        scores = [58 if id == winner else -3 for id in game["players"]]
        seen = await cup.do("correct", round=1, player=game["players"][0], scores=scores)
    for seat, id in enumerate(seen["pairings"][-1]["players"]):
        if id in cup.players:
            await cup.do("report", cup.players[id], round=2, scores=[31, 30 + 2 * seat])
    return cup.path


async def duplicate_season(node):
    """A weekly series, whose duplicate Swiss has one round compared and one still secret."""
    (olga,) = await community.accounts(node, "Olga")
    series, plan = await season(olga, best=2), {"pace": {"days": 3}, "description": "Mêmes cartes"}
    swiss = await evening(node, 8, olga, duplicate=True, rounds=2, series=series.id, **plan)
    await series.do("PUT", "/weekly", tournament=swiss.id, weekday=4, time="19:30", zone="UTC")
    for game in await swiss.games():
        await play_out(node, game)
    await swiss.until(lambda seen: seen["round"] == 2)
    finished, *_others = await swiss.games()
    await play_out(node, finished)
    return [series.path, swiss.path, f"/api/tables/{finished['table']}"]


async def shared_cards(node, ada, guest, table):
    """A deal of the day that is still sealed, and a deal that was sent and tried."""
    # Not one of Ada's friends, whose socket would be frozen as being online.
    (lea,) = await community.accounts(node, "Léa")
    with quick_expert():
        daily = await play_daily(lea)
    sent = "/api/deals/" + succeeded(await ada.post("/api/deals", {"table": table["id"]}))["id"]
    await guest.do(succeeded(await guest.post(f"{sent}/play")), "resign")
    return ["/api/daily", f"/api/tables/{daily['id']}", sent]


async def populate(node):
    """Return the player who is followed, and the paths that they can read."""
    ada, zoe = await community.accounts(node, "Ada", "Zoé")
    guest = await node.guest("李雷")
    tables = await finished_games(ada, zoe) + await games_in_play(ada, zoe, guest)
    club = await club_life(node, ada, zoe, guest)
    await community.bot_of(ada, "Adabot")
    await community.relate(ada, "mute", guest)
    succeeded(await ada.post("/api/reports", {"player": guest.id, "reason": "stalling"}))
    succeeded(await guest.post("/api/me/transfer"))
    rated = f"/api/tables/{tables[0]['id']}"
    return ada, [
        *club,
        *await shared_cards(node, ada, guest, tables[0]),
        await cup_with_real_cards(node, ada, zoe, guest),
        *await duplicate_season(node),
        *(f"/api/tables/{table['id']}" for table in tables),
        *(f"{rated}/{part}" for part in ("record", "review", "chat", "ratings")),
        *(f"/api/players/{ada.id}{part}" for part in ("", "/games")),
        *(f"/api/players/{guest.id}", "/api/me", "/api/bots", "/api/leaderboards/lost-cities"),
    ]


async def freeze(folder):
    node = await Node(FakeClock(), data=folder, public_url=ADDRESS).start()
    try:
        ada, paths = await populate(node)
        answers = {path: await community.read(ada, path) for path in paths}
        await back_up(find_database(folder, None), folder / "copy")
    finally:
        await node.stop()
    return (folder / "copy").read_bytes(), {"token": ada.token, "answers": answers}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        database, expected = asyncio.run(freeze(Path(scratch)))
    revision = known_revisions()[-1]
    with (VERSIONS / f"{revision}.sqlite3.gz").open("xb") as file:
        file.write(gzip.compress(database))
    (VERSIONS / f"{revision}.json").write_text(json.dumps(expected) + "\n")
