"""Tournaments with real cards: results come from two players, or from the organiser."""

import asyncio

import pytest

from tablee.community.social.streams import StreamEvent, inbox_topic
from tablee.tables.model.pace import DAY
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    bot_of,
    operator,
    read,
    register,
    relate,
)
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import IN_PERSON, evening, points_and_states


async def one_table(node, guests=2, **plan):
    club = await evening(node, guests, **IN_PERSON | {"rounds": 1} | plan)
    return club, club.seated((await club.games())[0])


async def send(club, player, *scores, **more):
    """Return the first pairing."""
    return (await club.do("report", player, round=1, scores=scores, **more))["pairings"][0]


async def test_a_result_counts_once_two_players_agree_and_changes_no_rating(node):
    club = await evening(node, **IN_PERSON, rounds=1)
    await club.enter(*await accounts(node, "Ada", "Ben"))
    (game,) = (await club.do("start"))["pairings"]
    assert (game["number"], game["table"], game["state"]) == (1, None, "playing")
    first, second = club.seated(game)
    for _again in range(2):
        assert (await send(club, first, 58, -3))["points"] is None
    assert (await send(club, second, 58, 60))["reports"] == [[58, -3], [58, 60]]
    assert "The players disagree" in (await node.nobody.get(f"/tournaments/{club.id}/screen")).text

    game = await send(club, first, 58, 60)
    assert (game["state"], game["points"], game["scores"]) == ("played", [0, 1], [58, 60])
    assert await send(club, second, 58, 60) == game
    late = await club.attempt("report", first, round=1, scores=[99, 0])
    assert refusal(late) == (409, "result-counted")
    data = await read(second, "/api/me/export")
    assert (data["standings"], data["rating_changes"], data["games"]) == ([], [], [])
    assert [each["scores"] for each in data["games_in_person"]] == [[58, 60]]


async def test_a_bad_report_is_refused_with_its_cause(sqlite_node):
    club, (first, _second) = await one_table(sqlite_node)
    for by, body, expected in (
        (club.organiser, {}, (403, "not-paired")),
        (first, {"round": 2}, (403, "not-paired")),
        (first, {"game": 0}, (403, "not-paired")),
        (first, {"scores": [1]}, (422, "bad-scores")),
        (first, {"scores": [1, 10**9]}, (422, "malformed")),
    ):
        answer = await club.attempt("report", by, **{"round": 1, "scores": [1, 0]} | body)
        assert refusal(answer) == expected
    assert (await club.see())["pairings"][0]["reports"] is None

    online = await evening(sqlite_node, 2, club.organiser)
    id, player = next(iter(online.players.items()))
    for answer in (
        await online.attempt("report", player, round=1, scores=[1, 0]),
        await online.attempt("correct", round=1, player=id, absent=[id]),
        await online.attempt("add", name="Gran"),
    ):
        assert refusal(answer) == (409, "not-in-person")


@pytest.mark.parametrize("plan", [{"pace": {"days": 1}}, {"rated": True}, {"in_person": False}])
async def test_only_a_tournament_in_person_has_no_pace_and_it_is_never_rated(sqlite_node, plan):
    olga = await register(sqlite_node.nobody, "Olga")
    assert refusal(await olga.post("/api/tournaments", IN_PERSON | plan)) == (422, "bad-tournament")


async def test_a_repeated_confirmation_is_not_taken_for_the_next_game_of_a_match(sqlite_node):
    club, (first, second) = await one_table(sqlite_node, format="knockout", games=3)
    for player in first, second, second:
        await send(club, player, 20, 20, game=1)
    shared, again = (await club.see())["pairings"]
    assert shared["points"] == [0.5, 0.5]
    assert (again["number"], again["players"], again["reports"]) == (1, [second.id, first.id], None)


async def test_the_organiser_settles_a_disagreement_and_then_corrects_it(sqlite_node):
    club, (first, second) = await one_table(sqlite_node)
    await send(club, first, 10, 0)
    await send(club, second, 0, 10)
    (game,) = (await club.do("correct", round=1, player=first.id, scores=[10, 0]))["pairings"]
    assert (game["points"], game["points_before"], game["reports"]) == ([1, 0], None, None)
    seen = await club.do("correct", round=1, player=first.id, places=[1, 0])
    (game,) = seen["pairings"]
    assert (game["points"], game["points_before"], game["scores"]) == ([0, 1], [1, 0], None)
    assert (seen["status"], seen["standings"][0]["id"]) == ("over", second.id)
    vague = await club.attempt("correct", round=1, player=first.id)
    assert refusal(vague) == (422, "malformed")


async def test_someone_with_no_phone_misses_a_round_comes_back_and_is_known_next_time(node):
    club = await evening(node, 1, start=False, **IN_PERSON | {"rounds": 3, "pause": 60})
    seen = await club.do("add", name="Gran")
    gran = next(each["id"] for each in seen["standings"] if each["name"] == "Gran")
    assert refusal(await club.attempt("add", name="gran")) == (409, "already-added")
    assert refusal(await club.attempt("add", name="guest 0")) == (409, "already-added")
    await bot_of(club.organiser, "Olgabot")
    assert refusal(await club.attempt("add", name="Olgabot")) == (409, "name-taken")
    await club.do("start")
    await club.do("pause")
    seen = await club.do("correct", round=1, player=gran, absent=[gran])
    assert points_and_states(seen) == {(1, "in"), (0, "away")}
    await club.do("add", name="Gran")
    assert gran in (await club.do("resume"))["pairings"][1]["players"]

    again = await evening(node, organiser=club.organiser, **IN_PERSON)
    other = await evening(node, organiser=await register(node.nobody, "Otto"), **IN_PERSON)
    assert (await again.do("add", name="Gran"))["standings"][0]["id"] == gran
    assert (await other.do("add", name="Gran"))["standings"][0]["id"] != gran


async def test_an_account_is_entered_by_name_only_by_an_organiser_whom_its_owner_knows(node):
    olga, ada, ben, cy, stranger = await accounts(node, "Olga", "Ada", "Ben", "Cy", "Stranger")
    earlier = await evening(node, organiser=olga)
    await earlier.enter(ada, ben, cy)
    await relate(ben, "block", olga)
    succeeded(await cy.request("PATCH", "/api/me/privacy", {"friends_only": True}))
    club = await evening(node, 2, olga, **IN_PERSON | {"rounds": 3})
    answers = [await club.attempt("add", name=each.name) for each in (ben, cy, stranger)]
    assert {refusal(each) for each in answers} == {(409, "name-taken")}
    assert len({each.json()["message"] for each in answers}) == 1

    assert ada.id in [each["id"] for each in (await club.do("add", name="ada"))["standings"]]
    await club.do("leave", ada)
    assert refusal(await club.attempt("add", name="Ada")) == (409, "withdrawn")
    await operator(node).set_moderator(olga.id, True)
    await club.do("add", name="Stranger")
    assert refusal(await club.attempt("add", name="Ben")) == (409, "name-taken")
    await operator(node).set_moderator(olga.id, False)
    again = await evening(node, organiser=olga, **IN_PERSON)
    assert refusal(await again.attempt("add", name="Stranger")) == (409, "name-taken")


async def test_entering_a_moderator_does_not_keep_them_from_banning_the_organiser(sqlite_node):
    olga, mo = await accounts(sqlite_node, "Olga", "Mo")
    await operator(sqlite_node).set_moderator(mo.id, True)
    await (await evening(sqlite_node, organiser=olga)).enter(mo)
    club = await evening(sqlite_node, organiser=olga, **IN_PERSON)
    await club.enter(olga)
    await club.do("add", name="Mo")
    succeeded(await mo.post(f"/parts/moderation/players/{olga.id}/ban"))


async def test_a_player_hears_of_each_table_and_of_its_end(sqlite_node):
    club = await evening(
        sqlite_node, 2, start=False, **IN_PERSON | {"format": "knockout", "games": 3}
    )
    ada, ben = club.players.values()
    with sqlite_node.site.community.streams.open() as stream:
        sqlite_node.site.community.streams.follow(stream, inbox_topic(ada.id))
        await stream.take()

        async def heard():
            assert await asyncio.wait_for(stream.take(), 10) == [StreamEvent("inbox")]
            return (await read(ada, "/parts/inbox"))["seatings"]

        await club.do("start")
        (first,) = await heard()
        assert (first["id"], first["table"], first["others"]) == (club.id, 1, [ben.name])
        await club.do("correct", round=1, player=ada.id, scores=[1, 0])
        (second,) = await heard()
        assert second["table"] == 1 and second["order"] > first["order"]
        await club.do("correct", round=1, player=ada.id, scores=[0, 1])
        assert await heard() == []


async def test_someone_removed_before_a_draw_cannot_be_added_after_it(sqlite_node):
    club = await evening(sqlite_node, 2, start=False, **IN_PERSON | {"format": "knockout"})
    seen = await club.do("add", name="Gran")
    await club.do(
        "remove", player=next(iter({it["id"] for it in seen["standings"]} - {*club.players}))
    )
    await club.do("start")
    assert refusal(await club.attempt("add", name="Gran")) == (409, "entries-closed")


@pytest.mark.parametrize("how", ["withdrawal", "removal", "ban", "deletion"])
async def test_whoever_leaves_forfeits_at_once(sqlite_node, how):
    club, (first, second) = await one_table(sqlite_node)
    await send(club, second if how == "withdrawal" else first, 10, 0)
    leave = {
        "withdrawal": lambda: club.do("leave", first),
        "removal": lambda: club.do("remove", player=first.id),
        "ban": lambda: operator(sqlite_node).ban(first.id),
        "deletion": lambda: first.post("/api/me/deletion", {}),
    }
    await leave[how]()
    (game,) = (await club.until(lambda seen: seen["status"] == "over"))["pairings"]
    assert (game["state"], game["points"]) == ("forfeit", [0, 1])


async def test_whoever_sends_a_result_and_goes_home_keeps_it(sqlite_node):
    club, (first, second) = await one_table(sqlite_node)
    await send(club, first, 10, 0)
    assert (await club.do("leave", first))["pairings"][0]["state"] == "playing"
    assert (await read(first, "/parts/inbox"))["seatings"] == []
    assert (await send(club, second, 10, 0))["points"] == [1, 0]


async def test_the_organiser_is_called_when_players_disagree_or_nobody_can_confirm(sqlite_node):
    club, (first, second) = await one_table(sqlite_node, rounds=2)

    async def buttons():
        page = (await club.organiser.get(f"/tournaments/{club.id}")).text
        called = (await read(club.organiser, "/parts/inbox"))["unsettled"]
        assert bool(called) == ('data-does="accept"' in page)
        return page.count('data-does="accept"')

    await send(club, first, 10, 0)
    assert await buttons() == 0
    await send(club, second, 0, 10)
    assert await buttons() == 2
    await club.do("add", name="Gran")
    await club.do("remove", player=second.id)
    assert await buttons() == 0
    await club.do("report", first, round=2, scores=[1, 0])
    assert await buttons() == 1


async def test_a_larger_table_plays_on_without_a_leaver_who_ranks_last(sqlite_node):
    club, (first, second, third) = await one_table(sqlite_node, 3, game="time-splicers", players=3)
    await send(club, first, 9, 1, 2)
    await club.do("remove", player=first.id)
    gone = await club.attempt("report", first, round=1, scores=[9, 1, 2])
    assert refusal(gone) == (403, "forfeited")
    assert (await send(club, second, 9, 1, 2))["points"] is None
    assert (await send(club, third, 9, 1, 2))["points"] == [0, 0.5, 1]


async def test_a_report_is_kept_through_a_restart(start_node):
    node = await start_node()
    club, (first, second) = await one_table(node)
    await send(club, first, 10, 0)
    await node.stop()
    assert (await send(club, second.at(await start_node()), 10, 0))["points"] == [1, 0]


@pytest.mark.parametrize(("organiser_stays", "days"), [(True, 30), (False, 1)])
async def test_a_round_that_nobody_finishes_is_closed(sqlite_node, clock, organiser_stays, days):
    club, (first, _second) = await one_table(sqlite_node, 4)
    await send(club, first, 10, 0)
    if not organiser_stays:
        succeeded(await club.organiser.post("/api/me/deletion", {"password": PASSWORD}))
    for seconds, expected in (days * DAY - 60, [None, None]), (120, [[1, 0], [0.5, 0.5]]):
        clock.advance(seconds)
        await sqlite_node.site.community.tournaments.director.advance(club.id)
        seen = await read(sqlite_node.nobody, club.path)
        assert [each["points"] for each in seen["pairings"]] == expected
    assert seen["status"] == "over"


async def test_cancelling_frees_the_tables(sqlite_node):
    club, (first, second) = await one_table(sqlite_node)
    path = "/parts/real-tables/lost-cities"
    (table,) = (await read(first, path))["tables"]
    assert (table["title"], table["names"]) == ("Club night · Table 1", [first.name, second.name])
    assert (await club.do("cancel"))["pairings"][0]["state"] == "void"
    assert (await read(first, path))["tables"] == []
    late = await club.attempt("report", first, round=1, scores=[1, 0])
    assert refusal(late) == (409, "tournament-over")
