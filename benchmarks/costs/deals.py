"""The cases of the deal of the day, and of deals that are sent."""

from benchmarks.costs.routes import Cases, account
from tests.support.servers.deals import play_daily, quick_expert

CASES = Cases()


async def expert_ready(world):
    world.leftovers.enter_context(quick_expert())
    return await account(world)


async def all_have_played(world):
    with quick_expert():
        for style, player in enumerate([world.ada, *world.people]):
            await play_daily(player.at(world.node), style)
    return {}


async def game_to_send(world):
    return {"body": {"table": world.rated["id"]}}


async def sent(world):
    deal = await world.ada.post("/api/deals", {"table": world.rated["id"]})
    return {"path": {"deal_id": deal.json()["id"]}}


async def received(world):
    return await sent(world) | await account(world)


async def all_have_tried(world):
    details = await sent(world)
    for player in world.people:
        table = await player.post(f"/api/deals/{details['path']['deal_id']}/play")
        await player.do(table.json(), "resign")
    return details


CASES.given(all_have_played, "GET /daily", "GET /api/daily")
CASES.given(expert_ready, "POST /api/daily/play")
CASES.given(game_to_send, "POST /api/deals")
CASES.given(received, "POST /api/deals/{deal_id}/play")
CASES.given(all_have_tried, "GET /deals/{deal_id}", "GET /api/deals/{deal_id}")
