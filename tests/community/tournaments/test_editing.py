"""A tournament's description, editing it before it starts, and copying it."""

import pytest

from tablee.community.tournaments.formats.registry import FORMATS
from tablee.community.tournaments.planning import TournamentPlan
from tablee.tables.model.pace import DAY
from tests.support.servers.community import accounts, operator, read
from tests.support.servers.series import season
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import evening

IN_PERSON = {"in_person": True, "pace": None}


async def attempt_edit(night, **changes):
    return await night.organiser.request("PATCH", night.path, changes)


async def edit(night, **changes):
    return succeeded(await attempt_edit(night, **changes))


def settings(seen):
    return {name: seen[name] for name in TournamentPlan.__struct_fields__}


async def new_times(player):
    return [each["starts_at"] for each in (await read(player, "/parts/inbox"))["rescheduled"]]


async def test_a_description_stays_text_and_goes_with_a_ban(sqlite_node):
    night = await evening(sqlite_node, description=" <b>Tea</b>\r\nat\0eight ")
    assert (await night.see())["description"] == "<b>Tea</b>\nat eight"
    page = f"/tournaments/{night.id}"
    assert "&lt;b&gt;Tea&lt;/b&gt;\nat eight" in (await sqlite_node.nobody.get(page)).text
    assert refusal(await attempt_edit(night, description="x" * 2001)) == (422, "bad-tournament")
    await operator(sqlite_node).ban("Olga")
    for path in page, night.path:
        assert "at eight" not in (await sqlite_node.nobody.get(path)).text
    (ada,) = await accounts(sqlite_node, "Ada")
    assert (await night.do("copy", ada))["description"] == ""


async def test_entrants_stay_in_and_hear_of_a_new_time(node, clock):
    night = await evening(node, 2, start=False, starts_at=clock.now() + DAY, rounds=2)
    before, (ada, ben) = await night.see(), night.players.values()
    after = await edit(night, game="schotten-totten", name="Stones")
    assert after == before | {"game": "schotten-totten", "name": "Stones"}
    assert await new_times(ada) == []

    sooner = clock.now() + 60
    await edit(night, starts_at=sooner)
    succeeded(await ben.post(f"/parts/tournaments/{night.id}/time-seen"))
    assert (await new_times(ada), await new_times(ben)) == ([sooner], [])
    clock.advance(60)
    await night.after(clock, lambda seen: seen["status"] == "playing")
    assert await new_times(ada) == []
    assert refusal(await attempt_edit(night, name="Late")) == (409, "already-started")


async def test_taking_the_time_off_an_old_plan_does_not_cancel_it(sqlite_node, clock):
    night = await evening(sqlite_node, starts_at=clock.now() + 200 * DAY)
    clock.step(100 * DAY)
    assert (await edit(night, starts_at=None))["status"] == "waiting"


async def test_a_change_that_would_shut_an_entrant_out_is_refused(sqlite_node, monkeypatch):
    night = await evening(sqlite_node, 2, start=False, **IN_PERSON)
    await night.do("add", name="Mamie")
    before, online = await night.see(), {"in_person": False, "pace": {"days": 1}}
    monkeypatch.setattr(FORMATS["round-robin"], "most_entrants", 2)
    for changes, cause in (
        (online, "Mamie has no phone"),
        ({"format": "round-robin"}, "3 players have entered"),
        ({"format": "ladder"}, "knockout"),
        ({"games": 3}, "no matches"),
        ({"starts_at": 1}, "already passed"),
        ({"format": "knockout", "seeded_by": night.id}, "seeds"),
    ):
        assert cause in (await attempt_edit(night, **changes)).json()["message"]
    assert await night.see() == before
    (mamie,) = (each["id"] for each in before["standings"] if each["name"] == "Mamie")
    await night.do("remove", player=mamie)
    assert "Guest" in (await attempt_edit(night, rated=True, **online)).json()["message"]
    assert (await edit(night, **online))["entrants"] == 2


@pytest.mark.parametrize(
    "plan",
    [
        {"format": "knockout", "games": 5, "public": False, **IN_PERSON},
        {"duplicate": True, "rounds": 4, "rated": False, "pause": 120},
        {"game": "time-splicers", "players": 4, "pace": {"days": 2}, "rated": True},
    ],
)
async def test_an_edit_and_a_copy_carry_every_setting(sqlite_node, clock, plan):
    olga, ada = await accounts(sqlite_node, "Olga", "Ada")
    night, earlier = [await evening(sqlite_node, organiser=olga) for _each in range(2)]
    plan = plan | {"series": (await season(olga)).id, "description": "Tea"}
    plan |= {"seeded_by": earlier.id} if "games" in plan else {}
    await edit(night, starts_at=clock.now() + DAY, **plan)
    edited = settings(await edit(night, name="Renamed"))
    assert {name: edited[name] for name in plan} | {"pace": None} == plan | {"pace": None}
    assert settings(await night.do("copy")) == edited | {"starts_at": None}
    theirs = await night.do("copy", ada, starts_at=clock.now() + 60)
    dropped = {"series": None, "seeded_by": None}
    assert settings(theirs) == edited | dropped | {"starts_at": clock.now() + 60}
    assert theirs["organiser"]["id"] == ada.id


async def test_a_copy_works_its_rounds_out_afresh_and_has_no_entrants(sqlite_node):
    night = await evening(sqlite_node, 4)
    copy = await night.do("copy")
    assert ((await night.see())["rounds"], copy["rounds"], copy["entrants"]) == (3, None, 0)
