"""A short seeded run of every fault. `python -m tests.faults` makes a long one."""

import sys
from functools import partial

import pytest

from tests.faults.audit import check_game, check_tournament
from tests.faults.harness import Harness
from tests.faults.players import Game
from tests.faults.tournament import ENTRANTS, PLAN, Followed
from tests.support.databases.postgres import CARELESS, Cluster
from tests.support.servers.tournaments import evening

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The faults use Linux's prlimit.")


@pytest.mark.slow
async def test_one_node_on_sqlite(tmp_path):
    harness = Harness(tmp_path, seed=1, tables=6, pause=0.03)
    summary = await harness.run(
        ["stall_reader", "step_clock", "kill", "fill_disk", "terminate", "freeze"]
    )
    assert all(summary[met] for met in ("drop", "duplicate", "storage-unavailable"))
    assert summary["acknowledged"] > 100 and summary["tournaments"]


@pytest.mark.usefixtures("cluster")
async def test_two_nodes_on_postgres(tmp_path):
    with Cluster(durable=True, **CARELESS) as own_cluster:
        harness = Harness(tmp_path, seed=2, tables=3, pause=0.1, cluster=own_cluster)
        summary = await harness.run(["step_clock", "kill", "freeze", "crash_postgres"])
    assert all(summary[met] for met in ("drop", "duplicate", "reconnection"))
    assert summary["acknowledged"] > 50 and summary["tournaments"]


async def test_the_audit_notices_a_lost_move(sqlite_node):
    ada = await sqlite_node.guest("Ada")
    table = await ada.create(seats=["me", "me"])
    game = Game(table["id"])
    while not game.over:
        game.hear(await ada.move(table))
    check = partial(sqlite_node.site.db.read, partial(check_game, game))
    assert await check() == len(game.promised)

    game.acknowledged[3] = "another move"
    with pytest.raises(AssertionError, match="a move was lost"):
        await check()
    game.promised[len(game.promised)] = "one more"
    with pytest.raises(AssertionError, match="not what was shown"):
        await check()


async def test_the_audit_notices_a_result_counted_twice(sqlite_node):
    club = await evening(sqlite_node, ENTRANTS["swiss"], rounds=PLAN["rounds"])
    followed = Followed(club.id)
    followed.hear(await club.play_out())
    check = partial(sqlite_node.site.db.read, partial(check_tournament, followed))
    await check()
    followed.last["standings"][0]["points"] += 1
    with pytest.raises(AssertionError, match="not counted once"):
        await check()
