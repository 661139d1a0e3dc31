"""The knockout: its bracket, its seeds, its matches, and all that can go wrong in one."""

import random

import pytest
from msgspec.structs import replace

from tablee.community.people.players import Player
from tablee.community.tournaments import rounds
from tablee.community.tournaments.formats.bracket import seed_order
from tablee.community.tournaments.formats.registry import FORMATS
from tablee.community.tournaments.model import Entrant, Tournament
from tablee.community.tournaments.scoring import POINT
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    beat,
    bot_of,
    operator,
    read,
    register,
)
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import play_turn
from tests.support.servers.tournaments import IN_PERSON, PLAN, evening

NCAA_REGION = 1, 16, 8, 9, 5, 12, 4, 13, 6, 11, 3, 14, 7, 10, 2, 15
"""The seeds of a region of the NCAA's basketball tournament, from the top of its bracket down."""


def branches(order, size):
    return {frozenset(order[first : first + size]) for first in range(0, len(order), size)}


def test_the_bracket_is_the_standard_one():
    for size in 2, 4, 8:
        assert branches(seed_order(4), size) == branches(NCAA_REGION, size)


def cup_of(count, rng):
    """Play a cup in memory. The better seed wins each match, unless they alone have withdrawn."""
    knockout, people = FORMATS["knockout"], {}
    for seed in range(1, count + 1):
        people[str(seed)] = Entrant(Player(str(seed), "", "guest"), "in", 0, False, seed)
    cup = Tournament(
        "", "", "", "lost-cities", None, None, "knockout", 2, None, False, False, 0, None, 0
    )
    cup, played = replace(cup, status="playing", rounds=knockout.usual_rounds(count)), []
    while (
        seen := TournamentSnapshot(cup, None, False, people, played, knockout)
    ) and cup.has_rounds_to_pair:
        for game in rounds.plan(seen, (), ()):
            if game.state == "planned":
                points = [POINT * (not rng or rng.random() > 0.2) for _seat in game.players]
                state = "played" if all(points) else "forfeit"
                game = replace(game, state=state, points=(POINT, 0) if all(points) else points)
            played = [*played, game]
        cup = replace(cup, round=cup.round + 1)
    return seen


def test_with_no_upset_each_round_pairs_the_best_with_the_worst_for_2_to_256_players():
    for count in range(2, 257):
        seen = cup_of(count, None)
        for game in seen.pairings:
            lines, seeds = 2 ** (seen.round - game.round + 1), [int(id) for id in game.players]
            assert seeds == [it for it in (seeds[0], lines + 1 - seeds[0]) if it <= count]
        expected = [1, *(2 ** (seed - 1).bit_length() // 2 + 1 for seed in range(2, count + 1))]
        assert [(int(it.player), it.place) for it in seen.standings] == list(enumerate(expected, 1))


def test_forfeits_leave_one_winner_and_no_later_bye_for_2_to_256_players():
    for count in range(2, 257):
        seen = cup_of(count, random.Random(count))
        matches = [each for each in seen.pairings if each.state != "bye"]
        assert len(matches) == count - 1
        assert all(each.round == 1 for each in seen.pairings if each.state == "bye")
        for game in matches:
            assert seen.eliminated[game.players[game.points[1] <= game.points[0]]] == game.round
        assert [each.place for each in seen.standings[:2]] == [1, 2]


def seeds_in(seen):
    return [each["id"] for each in sorted(seen["standings"], key=lambda each: each["seed"])]


def places_in(seen):
    return {each["id"]: each["place"] for each in seen["standings"]}


async def lose(club, player_id):
    """Return the game, once whatever follows it has begun."""
    (game,) = [each for each in await club.games() if player_id in each["players"]]
    await club.open_game(game)
    await club.players[player_id].do({"id": game["table"]}, "resign")
    await club.director.advance(club.id)
    return game


async def cup(node, guests, **plan):
    """A knockout, and its players' ids from the first seed down."""
    club = await evening(node, guests, **plan | {"format": "knockout"})
    club.director = node.site.community.tournaments.director
    return club, guests and seeds_in(await club.see())


async def test_seeds_go_by_an_earlier_tournament_then_by_rating_and_the_unrated_come_last(node):
    new, weak, strong = await accounts(node, "Newcomer", "Weak", "Strong")
    await beat(strong, weak, rated=True)
    first, _none = await cup(node, 0)
    await first.enter(new, weak, strong)
    seen = await first.do("start")
    assert seeds_in(seen) == [strong.id, weak.id, new.id]
    assert [each["players"] for each in seen["pairings"]] == [[weak.id, new.id], [strong.id]]
    await lose(first, weak.id)
    await lose(first, strong.id)

    second, _none = await cup(node, 0, organiser=first.organiser, seeded_by=first.id)
    await second.enter(first.organiser, weak, strong, new)
    assert seeds_in(await second.do("start")) == [new.id, strong.id, weak.id, first.organiser.id]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"games": 2}, "odd number"),
        ({"games": -1}, "odd number"),
        ({"games": 11}, "odd number"),
        ({"game": "time-splicers", "players": 3}, "tables of two"),
        ({"seeded_by": "nosuchid"}, "no such tournament"),
        ({"format": "swiss", "games": 3}, "no matches"),
        ({"format": "swiss", "seeded_by": "nosuchid"}, "no seeds"),
    ],
)
async def test_a_plan_that_cannot_be_run_is_refused_with_its_cause(sqlite_node, plan, cause):
    olga = await register(sqlite_node.nobody, "Olga")
    answer = await olga.post("/api/tournaments", PLAN | {"format": "knockout"} | plan)
    assert refusal(answer) == (422, "bad-tournament") and cause in answer.json()["message"]


async def test_a_match_goes_on_without_waiting_for_the_others_and_through_a_restart(start_node):
    node = await start_node()
    club, (one, two, three, four) = await cup(node, 4, games=3)
    await club.director.stop()
    game = (await club.games())[0]
    await club.players[one].do({"id": game["table"]}, "resign")
    await node.stop()

    node = await start_node()
    club.organiser, club.director = (
        club.organiser.at(node),
        node.site.community.tournaments.director,
    )
    club.players = {id: each.at(node) for id, each in club.players.items()}
    assert (await club.see())["round"] == 1
    await club.director.advance(club.id)
    games = [await lose(club, id) for id in (four, four, two, two)]
    assert [(each["round"], each["number"], each["players"]) for each in games] == [
        (1, 1, [four, one]),
        (1, 1, [one, four]),
        (1, 2, [two, three]),
        (1, 2, [three, two]),
    ]
    assert [(each["round"], each["players"]) for each in await club.games()] == [(2, [one, three])]
    assert "round 1 of 2, game 3" in (await club.organiser.get(f"/t/{games[1]['table']}")).text
    assert "You are out." in (await club.players[two].get(f"/tournaments/{club.id}")).text


async def test_a_no_show_at_a_later_game_forfeits_the_match_within_its_minute(sqlite_node, clock):
    club, (one, two, three, four) = await cup(sqlite_node, 4, games=5)
    for game in await club.games():
        await club.open_game(game)
    clock.advance(61)
    await club.director.advance(club.id)
    await club.players[one].do({"id": (await club.games())[0]["table"]}, "resign")
    await club.director.advance(club.id)
    began = clock.now()
    async with club.players[one].watch({"id": (await club.games())[-1]["table"]}):
        seen = await club.after(clock, lambda seen: places_in(seen)[four] == 3)
    assert clock.now() - began < 120
    states = [each["state"] for each in seen["pairings"] if four in each["players"]]
    assert states == ["played", "forfeit", "forfeit", "forfeit"]
    assert [each["players"] for each in await club.games()] == [[two, three]]
    assert (await read(club.players[four], "/parts/inbox"))["missed"] == []


async def test_no_shows_who_all_lost_to_someone_who_came_do_not_pause_it(sqlite_node, clock):
    club, (one, two, _three, _four) = await cup(sqlite_node, 4)
    for game in await club.games():
        await play_turn(club.seated(game)[0], {"id": game["table"]})
    seen = await club.after(clock, lambda seen: seen["round"] == 2)
    assert (seen["paused"], seen["pairings"][-1]["players"]) == (False, [one, two])


async def test_a_final_that_nobody_came_to_is_played_again_or_left_to_the_better_seed(
    sqlite_node, clock
):
    club, (one, two) = await cup(sqlite_node, 2, games=3)
    seen = await club.after(clock, lambda seen: seen["paused"])
    assert places_in(seen) == {one: 1, two: 1}
    await club.do("resume")
    await club.after(clock, lambda seen: [it["state"] for it in seen["pairings"]] == ["playing"])
    await club.after(clock, lambda seen: seen["paused"])
    seen = await club.do("keep-forfeits")
    assert (seen["status"], places_in(seen)) == ("over", {one: 1, two: 2})


async def test_whoever_is_banned_or_deleted_forfeits_and_gives_nobody_a_bye(node):
    club, _none = await cup(node, 0, games=3)
    await club.enter(*await accounts(node, "Ada", "Ben", "Cy"))
    one, two, three = seeds_in(await club.do("start"))
    await operator(node).ban(one)
    succeeded(await club.players[two].post("/api/me/deletion", {"password": PASSWORD}))
    seen = await club.until(lambda seen: seen["status"] == "over")
    assert places_in(seen) == {three: 1, one: 2, two: 3}
    assert [each["state"] for each in seen["pairings"] if each["round"] == 2] == ["forfeit"] * 2


async def test_a_closed_table_is_played_again_but_an_account_never_meets_its_bot(sqlite_node):
    club, (one, two) = await cup(sqlite_node, 2)
    await operator(sqlite_node).close_table((await club.games())[0]["table"])
    seen = await club.until(lambda seen: len(seen["pairings"]) == 2)
    assert [each["players"] for each in seen["pairings"]] == [[one, two], [two, one]]

    rated, _none = await cup(sqlite_node, 0, organiser=club.organiser, rated=True, games=3)
    await rated.enter(club.organiser, await bot_of(club.organiser, "Olgabot"))
    seen = await rated.do("start")
    assert (seen["status"], [each["state"] for each in seen["pairings"]]) == ("over", ["void"])


async def test_a_correction_changes_who_goes_on_until_the_next_round_is_paired(sqlite_node):
    club, (one, two, three, four) = await cup(sqlite_node, 4, pause=300)
    await lose(club, four)
    await lose(club, three)
    assert (await club.do("correct", round=1, player=one, places=[1, 0]))["notice"] is None
    seen = await club.do("correct", round=1, player=two, places=None)
    assert (seen["next_round_in"], seen["pairings"][-1]["players"]) == (None, [three, two])
    await lose(club, three)
    await club.do("resume")

    seen = await club.do("correct", round=1, player=one, places=[0, 1])
    assert "can no longer change who went on" in seen["notice"]
    assert (seen["pairings"][0]["points"], places_in(seen)[one]) == ([1, 0], 3)
    assert [each["players"] for each in await club.games()] == [[two, four]]
    assert "had gone on before" in (await club.organiser.get(f"/tournaments/{club.id}")).text

    await lose(club, two)
    seen = await club.do("correct", round=2, player=two, places=None)
    assert "can no longer add a game" in seen["notice"] and places_in(seen)[four] == 1
    assert places_in(await club.do("correct", round=2, player=two, places=[0, 1]))[two] == 1


@pytest.mark.parametrize("venue", [PLAN, IN_PERSON], ids=["online", "in-person"])
async def test_a_correction_that_decides_a_match_calls_its_last_game_off(sqlite_node, venue):
    club, (one, two) = await cup(sqlite_node, 2, games=3, **venue)
    for loser in one, two:
        if venue is IN_PERSON:
            await club.do("correct", round=1, player=one, places=[1, 0])
        else:
            await lose(club, loser)
    assert len(await club.games()) == 1
    await club.do("correct", round=1, player=one, game=1, places=[0, 1])
    seen = await club.until(lambda seen: seen["status"] == "over")
    assert places_in(seen) == {one: 1, two: 2}
    assert [each["state"] for each in seen["pairings"][2:]] == ["void"] * (venue is PLAN)


async def test_only_those_who_may_know_of_an_unlisted_tournament_learn_that_it_gave_the_seeds(
    sqlite_node,
):
    olga, ada, ben = await accounts(sqlite_node, "Olga", "Ada", "Ben")
    secret = await evening(sqlite_node, organiser=ben, public=False)
    club, _none = await cup(sqlite_node, 0, organiser=olga, seeded_by=secret.id)

    async def shown_to(reader):
        paths = club.path, f"/tournaments/{club.id}"
        return [secret.id in (await reader.get(path)).text for path in paths]

    assert (await shown_to(olga), await shown_to(ada)) == ([True, True], [False, False])
    for answer in (
        await ada.get("/api/tournaments"),
        await ada.get(f"/tournaments/new?copy={club.id}"),
        await club.attempt("join", ada),
        await club.attempt("copy", ada),
    ):
        assert answer.status_code == 200 and secret.id not in answer.text
    await secret.enter(ada)
    assert await shown_to(ada) == [True, True]
