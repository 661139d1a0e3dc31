"""Game clocks run on uptime, so no machine's date matters to them."""

import pytest

from tests.support.clock import FakeClock
from tests.support.servers.site import Node
from tests.support.servers.tables import seen_when, under_way


@pytest.mark.parametrize("step", [-600, 86_400])
async def test_a_step_of_the_date_neither_stops_a_clock_nor_runs_it_down(node, clock, step):
    table, ada, _ben = await under_way(node, pace={"bank": 60})
    clock.step(step)
    clock.advance(10)
    await node.site.node.beat()
    assert (await ada.see(table))["clock"]["remaining"] == [50_000, 60_000]
    clock.advance(50)
    assert (await seen_when(ada, table, lambda seen: seen["winners"]))["winners"] == [1]


@pytest.mark.parametrize("skew", [-5, 3600])
async def test_nodes_whose_dates_differ_agree_on_a_clock(
    start_node, postgres_url, clock, tmp_path, skew
):
    near, far_clock = await start_node(database=postgres_url), FakeClock()
    far_clock.step(skew)
    far = await Node(far_clock, data=tmp_path / "far", database=postgres_url).start()
    try:
        table, ada, ben = await under_way(near, pace={"bank": 60})
        for mover, remaining in (ada.at(far), [50_000, 60_000]), (ben, [50_000, 50_000]):
            for each in clock, far_clock:
                each.advance(10)
            for node in near, far:
                await node.site.node.beat()
            for node in near, far:
                assert (await ada.at(node).see(table))["clock"]["remaining"] == remaining
            await mover.move(table)
    finally:
        await far.stop()
