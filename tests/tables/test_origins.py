"""Where a table comes from, and when its cards may be revealed."""

import json

import msgspec
import pytest

import tablee
from tablee.tables.live.export import finished_games
from tablee.tables.model import setups
from tablee.tables.model.events import Setup, read_event, write_event
from tablee.tables.model.referee import reveal
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table
from tests.support.servers import community
from tests.support.servers.site import succeeded


def opened_with(**fields):
    setup = {"game": "lost-cities", "seats": [{"kind": "open"}] * 2} | fields
    return json.dumps({"type": "opened", "setup": setup})


@pytest.mark.parametrize(
    ("fields", "origin"),
    [
        ({}, "chosen"),
        ({"tally": [0, 0], "rotation": 1}, "rematch"),
        ({"deals": [["r2"]]}, "retry"),
        ({"deals": [["r2"]], "uploaded": True}, "upload"),
        ({"tournament": "cup"}, "tournament"),
        ({"deals": [["r2"]], "origin": "chosen"}, "chosen"),
    ],
)
def test_a_stored_setup_has_the_origin_that_it_names_or_implies(fields, origin):
    event = read_event(opened_with(**fields))
    assert event.setup.origin == origin
    assert read_event(write_event(event)) == event


@pytest.mark.parametrize("data", [opened_with(origin="nowhere"), '{"type":"moved"}', "[]"])
def test_a_damaged_event_is_still_refused(data):
    with pytest.raises(msgspec.DecodeError):
        read_event(data)


@pytest.mark.parametrize(("origin", "repeats"), [("retry", True), ("tournament", False)])
def test_the_origin_and_not_a_fixed_deal_makes_practice_under_older_rules(origin, repeats):
    game = tablee.load("time-splicers", players=2)
    seats, deals = (Seat("open"),) * 2, game.new(seed=1).shuffles
    setup = setups.checked(Setup(origin, game.name, seats, rules_version=1, deals=deals))
    assert game.rules_version > 1
    assert setup.rules_version == (1 if repeats else game.rules_version)
    assert Table.blank("id", setup).practice is repeats


async def test_one_check_keeps_a_finished_game_secret_everywhere(sqlite_node, monkeypatch):
    ada, ben = await community.accounts(sqlite_node, "Ada", "Ben")
    id = (await community.beat(ada, ben))["id"]
    path = f"/api/tables/{id}"

    async def revealed_by():
        reads = f"{path}/record", f"{path}/review", f"/parts/film/{id}", f"/t/{id}/replay"
        answers = [await ada.get(address) for address in reads]
        answers.append(await ada.post(f"{path}/retry", {}))
        exported = [game async for game in finished_games(sqlite_node.site.db)]
        own_data = succeeded(await ada.get("/api/me/export"))
        return [
            *(answer.status_code == 200 for answer in answers),
            bool(exported),
            id in own_data["records"],
        ]

    with monkeypatch.context() as patched:
        # Its callers import the function itself, so its body is what has to be replaced.
        patched.setattr(reveal.may_reveal, "__code__", (lambda table, sealed: False).__code__)
        assert await revealed_by() == [False] * 7
    assert await revealed_by() == [True] * 7
