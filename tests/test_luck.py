"""Nothing that a test meets is left to chance."""

import inspect
import re
from importlib import import_module

import pytest

from tablee.community.people.names import suggest_name
from tests.support.luck import PLAY, seeded_luck
from tests.support.servers.community import read
from tests.support.servers.tables import seen_when
from tests.support.servers.tournaments import evening


async def draws_of(node):
    """A guest's name, a deal, a bot's move, and a first round's pairings."""
    name = suggest_name("en")
    ada = await node.guest("Ada")
    table = await ada.create(seats=["bot:random", "me"])
    seen = await seen_when(ada, table, lambda seen: seen["ply"] == 1)
    club = await evening(node, 8)
    shown = await read(ada, club.path)
    names = {each["id"]: each["name"] for each in shown["standings"]}
    pairs = [[names[id] for id in pairing["players"]] for pairing in shown["pairings"]]
    return name, seen["view"], pairs


@pytest.mark.parametrize("modules", [("tablee.",), PLAY], ids=["in a test", "in a server"])
async def test_a_site_draws_by_the_seed_alone(start_node, tmp_path, modules):
    runs = []
    for number, seed in enumerate([1, 1, 2]):
        with seeded_luck(seed, modules):
            node = await start_node(data=tmp_path / str(number))
            runs.append(await draws_of(node))
            await node.stop()
    first, again, other = runs
    assert first == again
    assert all(mine != theirs for mine, theirs in zip(first, other, strict=True))


@pytest.mark.parametrize("module", PLAY)
def test_a_seeded_module_is_still_the_one_that_draws(module):
    assert re.search(r"secrets\.|SystemRandom", inspect.getsource(import_module(module)))
