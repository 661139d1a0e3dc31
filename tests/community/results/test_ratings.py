"""Ratings: the model, which games count, and the leaderboards."""

import asyncio
import random
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee.community.results.ratings import Skill, rate
from tablee.core.result import rank
from tablee.storage.errors import StorageUnavailable
from tablee.web.community.social.presenting import Chart
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    beat,
    bot_of,
    game_between,
    operator,
    read,
)
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import play_to_the_end, seen_when

skills = st.builds(Skill, st.floats(0, 50), st.floats(1, 25 / 3))


async def standing(player):
    (found,) = (await read(player, f"/api/players/{player.id}"))["standings"]
    return found


async def changes(player, table):
    found = (await read(player, f"/api/tables/{table['id']}/ratings"))["changes"]
    return {change["player"]["name"]: (change["before"], change["after"]) for change in found}


def every_result(seats):
    """Best first, with every pattern of ties."""
    for steps in product((0, 1), repeat=seats - 1):
        yield rank([-sum(steps[:seat]) for seat in range(seats)])


@pytest.mark.parametrize("seats", range(2, 7))
def test_among_equals_a_better_place_earns_more_and_the_same_place_the_same(seats):
    rng = random.Random(seats)
    for places, kinds in product(every_result(seats), (1, 2, 2, 3)):
        pool = [Skill(rng.uniform(5, 45), rng.uniform(1, 25 / 3)) for _kind in range(kinds)]
        before = rng.choices(pool, k=seats)
        rng.shuffle(places)
        after = rate(before, places)
        for one, other in combinations(sorted(range(seats), key=places.__getitem__), 2):
            if before[one] == before[other] and places[one] == places[other]:
                assert after[one] == after[other]
            elif before[one] == before[other]:
                assert after[one].mu > after[other].mu
        for old, new, place in zip(before, after, places, strict=True):
            if places.count(place) == 1 and place in (0, seats - 1):
                assert (new.mu > old.mu) == (place == 0)


def test_six_newcomers_with_a_tie_for_second():
    after = rate([Skill()] * 6, rank([7, 2, 2, 2, 1, 0]))
    assert [skill.rating - 1500 for skill in after] == [79, 16, 16, 16, -47, -79]


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([0, 1], [31.263752, 2.991947, 20.564921, 6.722727]),
        ([1, 0], [30.328447, 2.991947, 25.65393, 6.722727]),
        ([0, 0], [30.7961, 2.991947, 23.109425, 6.722727]),
    ],
)
def test_two_players_are_rated_by_the_plackett_luce_model(places, expected):
    one, other = rate([Skill(31, 3), Skill(22, 7)], places)
    assert [*one, *other] == pytest.approx(expected, abs=1e-6)


@given(st.lists(skills, min_size=2, max_size=6))
def test_the_winner_never_loses_points_and_the_last_never_gains(before):
    after = rate(before, range(len(before)))
    assert after[0].mu >= before[0].mu
    assert after[-1].mu <= before[-1].mu


def test_a_shared_win_gives_both_the_same():
    first, second, third = (skill.rating for skill in rate([Skill()] * 3, [0, 0, 2]))
    assert first == second > 1500 > third
    assert [skill.rating for skill in rate([Skill()] * 2, [0, 0])] == [1500, 1500]


@given(st.lists(st.integers(-500, 4000), min_size=2, max_size=20))
def test_a_chart_stays_in_its_box(ratings):
    chart = Chart.of(ratings)
    assert chart.grid[0] >= max(ratings) and chart.grid[-1] <= min(ratings)
    assert all(0 <= float(part) <= 100 for part in chart.line.replace(",", " ").split())


async def test_a_result_counts_once_however_the_endings_race(node, clock):
    ada, ben = await accounts(node, "Ada", "Ben")
    table = await game_between(ada, ben, rated=True, pace={"bank": 60})
    clock.advance(60)
    await asyncio.gather(*(player.attempt(table, "resign") for player in (ada, ben, ada, ben)))
    assert await changes(ada, table) == {"Ada": (1500, 1421), "Ben": (1500, 1579)}
    mine = await standing(ada)
    assert (mine["rating"], mine["rated_games"], mine["losses"]) == (1421, 1, 1)
    assert mine["provisional"]


async def test_ratings_and_the_ending_are_one_transaction(node):
    ada, ben = await accounts(node, "Ada", "Ben")
    table = await game_between(ada, ben, rated=True)

    def fail(_connection, _table):
        raise StorageUnavailable

    node.site.tables.hooks.ended.append(fail)
    assert (await ben.attempt(table, "resign")).status_code == 503
    assert await changes(ada, table) == {}
    node.site.tables.hooks.ended.remove(fail)
    await ben.do(table, "resign")
    assert (await standing(ada))["wins"] == (await standing(ben))["rated_games"] == 1


async def test_only_a_rated_game_that_was_played_moves_ratings(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    abandoned = await ada.create(rated=True)
    guest = await sqlite_node.guest("Cy")
    assert refusal(await guest.attempt(abandoned, "join")) == (403, "account-needed")
    await ben.do(abandoned, "join")
    assert (await ben.do(abandoned, "resign"))["status"] == "aborted"
    await beat(ada, ben)
    alone = await ada.create(seats=["me", "me"])
    for _turn in range(2):
        await ada.move(alone)
    await ada.do(alone, "resign")

    mine = await standing(ada)
    assert (mine["rating"], mine["wins"], mine["losses"]) == (None, 1, 0)
    assert len((await read(ada, f"/api/players/{ada.id}/games"))["games"]) == 2
    assert "Pass and play" in (await ada.get(f"/players/{ada.id}")).text


async def test_nobody_is_rated_against_their_own_bots(node):
    ada, ben = await accounts(node, "Ada", "Ben")
    sherpa, porter = await bot_of(ada, "Sherpa"), await bot_of(ada, "Porter")
    for host, guest in (ada, sherpa), (sherpa, ada), (sherpa, porter):
        table = await host.create(rated=True)
        assert refusal(await guest.attempt(table, "join")) == (403, "own-bot")
    challenge = {"player": sherpa.id, "game": "lost-cities", "rated": True}
    assert refusal(await ada.post("/api/challenges", challenge)) == (403, "own-bot")
    await beat(ada, sherpa)
    assert set(await changes(ben, await beat(ben, sherpa, rated=True))) == {"Ben", "Sherpa"}


async def test_a_practice_game_counts_in_no_total(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    played = await beat(ada, ben)
    totals = await standing(ada)
    again = await play_to_the_end(ada, await ada.do(played, "retry", level="random"))
    assert (again["status"], await standing(ada)) == ("over", totals)


async def test_with_three_players_those_who_leave_rank_last_even_once_deleted(node):
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cy")
    table = await game_between(ada, ben, cy, rated=True)
    succeeded(await cy.post("/api/me/deletion", {"password": PASSWORD}))
    await ada.do(table, "resign")
    await seen_when(ben, table, lambda seen: seen["status"] == "over")
    found = await changes(ben, table)
    assert set(found) == {"Ada", "Ben"}
    assert found["Ada"][1] < 1500 < found["Ben"][1]


async def test_profiles_and_the_leaderboard_follow_the_games(node, clock, monkeypatch):
    monkeypatch.setattr("tablee.community.results.ratings.PROVISIONAL_GAMES", 2)
    monkeypatch.setattr("tablee.community.social.profiles.GAMES_A_PAGE", 2)
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cy")
    played = []
    for winner, loser in (ada, ben), (ada, ben), (cy, ada):
        played.append((await beat(winner, loser, rated=True, public=winner is cy))["id"])
        clock.advance(60)

    profile = await read(ben, f"/api/players/{ada.id}")
    start, first, second, third = (rating for _time, rating in profile["charts"]["lost-cities"])
    assert start < first < second > third == profile["standings"][0]["rating"]
    rivals = [(each["player"]["name"], each["wins"], each["losses"]) for each in profile["rivals"]]
    assert rivals == [("Cy", 0, 1), ("Ben", 2, 0)]
    assert profile["against_me"]["wins"] == 2

    async def page(reader, number):
        found = await read(reader, f"/api/players/{ada.id}/games?page={number}")
        return [game["table"] for game in found["games"]], found["more"]

    assert await page(ada, 1) == ([played[2], played[1]], True)
    assert await page(ada, 2) == ([played[0]], False)
    assert await page(node.nobody, 1) == ([played[2], None], True)
    assert played[1] not in (await cy.get(f"/players/{ada.id}")).text

    async def board():
        found = await read(node.nobody, "/api/leaderboards/lost-cities")
        return [
            [each["player"]["name"] for each in found[part]] for part in ("leaders", "newcomers")
        ]

    assert await board() == [["Ada", "Ben"], ["Cy"]]
    await operator(node).ban("Ada")
    assert await board() == [["Ben"], ["Cy"]]


async def test_games_that_end_at_once_on_two_nodes_all_count_once(two_nodes):
    here, there = two_nodes
    ada, ben = await accounts(here, "Ada", "Ben")
    tables = [await game_between(*pair, rated=True) for pair in [(ada, ben), (ben, ada)] * 2]
    await asyncio.gather(
        *(ben.at(node).do(table, "resign") for table in tables for node in two_nodes)
    )
    profile = await read(ada.at(there), f"/api/players/{ada.id}")
    ratings = [rating for _time, rating in profile["charts"]["lost-cities"]]
    assert len(ratings) == 5
    assert ratings == sorted(set(ratings))
    assert profile["standings"][0]["wins"] == profile["rivals"][0]["wins"] == 4
