"""No sequence of mishaps, and no bad input, breaks or stalls a tournament or a series."""

import json
import random
from functools import partial

import pytest

from tablee.tables.model.referee import leaving
from tests.support.servers.community import accounts, operator, register
from tests.support.servers.series import season
from tests.support.servers.tournaments import IN_PERSON, PLAN, evening
from tests.web.test_fuzz import AWKWARD

KNOCKOUT = {"format": "knockout", "games": 3}


async def mishap(node, club, rng):
    """One of all that players, the organiser and the operator can do, whether it fits or not."""
    seen = await club.see()
    game = rng.choice([each for each in seen["pairings"] if len(each["players"]) > 1])
    player = club.players[rng.choice(game["players"])]
    which = {"round": game["round"], "player": player.id, "game": rng.choice([None, 1, 2])}
    scores = [rng.randrange(3) for _seat in game["players"]]
    results = [{"places": scores}, {"places": None}, {"undo": True}]
    if seen["in_person"]:
        results += [{"scores": scores}, {"absent": [player.id]}, {"absent": game["players"]}]
    action, by, body = rng.choice(
        [
            *(("correct", None, which | result) for result in results),
            *((action, player, {}) for action in ("leave", "join", "join")),
            *((action, None, {}) for action in ("pause", "resume")),
            ("report", player, {"round": game["round"], "scores": scores}),
            ("remove", None, {"player": player.id}),
        ]
    )
    assert (await club.attempt(action, by, **body)).status_code < 500
    if rng.random() < 0.03:
        await operator(node).ban(player.id)


async def end_a_game(node, club, rng):
    for game in (await club.games())[:1]:
        loser = rng.choice(game["players"])
        if game["table"]:
            await node.site.tables.change(game["table"], partial(leaving.resign, player=loser))
        else:
            places = [int(id == loser) for id in game["players"]]
            await club.attempt("correct", round=game["round"], player=loser, places=places)
    await node.site.community.tournaments.director.advance(club.id)


@pytest.mark.parametrize(
    "plan",
    [PLAN | KNOCKOUT, IN_PERSON | KNOCKOUT, IN_PERSON, PLAN | {"duplicate": True}],
    ids=["knockout", "knockout-in-person", "swiss-in-person", "duplicate"],
)
async def test_a_tournament_ends_whatever_befalls_it(sqlite_node, caplog, plan):
    node, olga = sqlite_node, await register(sqlite_node.nobody, "Olga")
    for seed in range(3):
        rng = random.Random(seed)
        club = await evening(node, rng.randint(2, 7), olga, **plan | {"pause": 60})
        for _step in range(200):
            await mishap(node, club, rng)
            await end_a_game(node, club, rng)
            if not await club.games() and rng.random() < 0.5:
                await club.attempt("resume")
            if (seen := await club.see())["status"] == "over":
                break
        assert seen["status"] == "over" and all(each["points"] for each in seen["pairings"])
        if plan["format"] == "knockout":
            assert [each["place"] for each in seen["standings"][:2]] == [1, 2]
        assert (await olga.get(f"/tournaments/{club.id}")).status_code == 200
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.slow
async def test_no_field_of_a_body_gives_a_server_error(node, caplog):
    """Schemathesis makes up its ids, so it seldom gets past a 404 on these routes."""
    olga, ada = await accounts(node, "Olga", "Ada")
    series, planned = await season(olga), await evening(node, organiser=olga)
    club = await evening(node, 3, olga, start=False, **IN_PERSON | {"pause": 60})
    await club.enter(ada)
    await club.do("start")
    plan = PLAN | KNOCKOUT | {"seeded_by": club.id, "series": series.id, "description": ""}
    plan |= {"starts_at": None, "rounds": None, "preset": None, "players": 2}
    game = {"round": 1, "game": 1, "player": ada.id}
    weekly = {"tournament": planned.id, "weekday": 5, "time": "19:30", "zone": "UTC"}
    for by, method, path, body in (
        (ada, "POST", f"{club.path}/report", {"round": 1, "game": 1, "scores": [1, 0]}),
        (olga, "POST", f"{club.path}/correct", game | {"absent": [ada.id]}),
        (olga, "POST", f"{club.path}/correct", game | {"scores": [1, 0]}),
        (olga, "POST", f"{club.path}/correct", game | {"places": [1, 0]}),
        (olga, "POST", f"{club.path}/add", {"name": "Gran"}),
        (olga, "PATCH", planned.path, plan),
        (olga, "PATCH", series.path, {"name": "Season", "description": "", "best": 1}),
        (olga, "PUT", f"{series.path}/weekly", weekly),
        (ada, "POST", f"{planned.path}/copy", {"name": "Copy", "starts_at": None}),
    ):
        assert (await by.request(method, path, body)).status_code == 200, path
        for field, good in body.items():
            for value in AWKWARD:
                spoiled = [value, *good[1:]] if isinstance(good, list) else value
                answer = await by.request(method, path, content=json.dumps(body | {field: spoiled}))
                assert answer.status_code < 500, (path, field, value)
    assert not [record for record in caplog.records if record.exc_info]
