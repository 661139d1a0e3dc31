"""Games that the first release stored keep its rules. `0001-leavers` was made by that release.

Ada, Bo and Cy have two Time Splicers games to 3 crystals that Cy resigned with none: in `over`
her bot reached the goal, and in `going` it has scored once. `frozen` is a rated game with no
clock, in which Ada had not moved for thirty days.
"""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

import tablee
from tablee.storage.backup import restore
from tablee.storage.location import SQLITE_FILE, find_database
from tablee.tables.model.pace import DAY
from tests.storage.freeze import ADDRESS, VERSIONS
from tests.storage.test_versions import cut_to
from tests.support.servers.community import read
from tests.support.servers.site import Client, succeeded
from tests.support.servers.tables import ticking

STORED = json.loads((VERSIONS / "0001-leavers.json").read_text())
OVER, GOING, FROZEN = (STORED["tables"][name] for name in ("over", "going", "frozen"))


@pytest.fixture
async def players(database, start_node, tmp_path, clock):
    """Ada, Bo and Cy, on a site that is upgraded ten days after it stopped."""
    file = tmp_path / SQLITE_FILE
    file.write_bytes(gzip.decompress((VERSIONS / "0001-leavers.sqlite3.gz").read_bytes()))
    if database:
        await restore(file, find_database(tmp_path, database))
    clock.advance(STORED["now"] + 10 * DAY - clock.now())
    node = await start_node(data=tmp_path, database=database, public_url=ADDRESS)
    return [Client(node.http, token) for token in STORED["tokens"]]


async def test_its_games_keep_their_moves_and_results(players):
    ada = players[0]
    for table in OVER, GOING, FROZEN:
        assert cut_to(table, await ada.see(table)) == table
    over = await ada.see(OVER)
    assert (over["rules_version"], over["scores"], over["places"]) == (1, [0, 0, 3], [0, 0, 2])
    assert await read(ada, f"/api/tables/{OVER['id']}/record") == STORED["record"]
    assert tablee.replay(STORED["record"]).record() == STORED["record"]

    uploaded = succeeded(await ada.post("/api/records", STORED["record"]))
    assert (uploaded["rules_version"], uploaded["scores"]) == (1, [0, 0, 3])
    assert (await ada.do(OVER, "retry", ply=100, seat=0))["rules_version"] == 1
    assert (await ada.do(OVER, "rematch"))["rules_version"] == 2


async def test_an_unfinished_game_goes_on_under_its_own_rules(players):
    seen = await players[GOING["turn"]].move(GOING)
    assert (seen["rules_version"], seen["ply"], seen["scores"][2]) == (1, GOING["ply"] + 1, 1)


async def test_a_frozen_rated_game_has_seven_days_from_the_upgrade(players, clock):
    bo = players[1]
    clock.advance(7 * DAY - 60)
    seen = await bo.see(FROZEN)
    assert (seen["status"], seen["pace"], seen["clock"]) == ("playing", None, None)
    assert seen["time_left"] == 60_000
    clock.advance(60)

    async def ended():
        return (await bo.see(FROZEN))["status"] == "over"

    await ticking(clock, ended)
    seen = await bo.see(FROZEN)
    assert (seen["winners"], seen["seats"][0]["left"]) == ([1], "time")


async def test_nothing_that_it_stored_is_ever_swept(start_node, tmp_path, clock):
    file = tmp_path / SQLITE_FILE
    file.write_bytes(gzip.decompress((VERSIONS / "0001.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as stored, stored:
        stored.execute("UPDATE tables SET status = 'aborted', ended_at = 1 WHERE status = 'over'")
        stored.execute("DELETE FROM seats")

    def counts():
        with closing(sqlite3.connect(file)) as stored:
            names = "players", "tokens", "tables"
            return [stored.execute(f"SELECT count(*) FROM {name}").fetchone() for name in names]

    before = counts()
    sweeper = (await start_node(data=tmp_path)).site.community.sweeper
    for _decade in range(2):
        clock.step(3650 * DAY)
        await sweeper.sweep()
    assert counts() == before


async def test_the_upgrade_does_not_put_off_what_was_due_sooner(tmp_path):
    """A leaver's bot that was about to move is such a thing."""
    file = tmp_path / SQLITE_FILE
    file.write_bytes(gzip.decompress((VERSIONS / "0001-leavers.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as stored, stored:
        stored.execute("UPDATE tables SET due = 5 WHERE id = ?", [FROZEN["id"]])
    await restore(file, find_database(tmp_path / "upgraded", None))
    with closing(sqlite3.connect(tmp_path / "upgraded" / SQLITE_FILE)) as upgraded:
        assert upgraded.execute("SELECT version_num FROM alembic_version").fetchone() != ("0001",)
        assert upgraded.execute("SELECT min(due) FROM tables").fetchone() == (5,)
