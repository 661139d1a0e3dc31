"""What holds of every format, online and in person, with random results and withdrawals."""

import random
from collections import Counter, defaultdict
from functools import partial
from itertools import combinations

import pytest

from tablee.community.people import naming
from tablee.community.tournaments import entries
from tablee.community.tournaments.formats.registry import FORMATS
from tablee.community.tournaments.in_person import results
from tablee.tables.model.referee import leaving
from tests.support.servers.community import register
from tests.support.servers.tournaments import IN_PERSON, PLAN, evening

SMALL_FIELDS = 2, 3, 4, 5, 6, 9


async def run(node, organiser, rng, count, plan):
    """Return the finished tournament, and for each who withdrew, the round in which they did."""
    site, club = node.site, await evening(node, organiser=organiser, **plan)
    tournaments, now = site.community.tournaments, site.community.clock.now()

    def enter_all(change):
        for number in range(count):
            guest = naming.add_player(site.db, change.connection, f"Guest {number}", "guest", now)
            entries.join(change, guest.id, now)

    def report_all(games, change):
        for game in games:
            # Close scores, so that some wins are shared.
            scores = [rng.randrange(5) for _seat in game.players]
            for id in game.players:
                results.report(change, id, game.round, scores, None)

    await tournaments.change(club.id, enter_all)
    await club.do("start")
    withdrew = {}
    while (seen := await tournaments.get(club.id)).status != "over":
        assert seen.in_play, "it has stalled"
        for id in seen.active:
            if rng.random() < min(0.1, 3 / count) and seen.status != "over":
                withdrew[id] = (await tournaments.get(club.id)).round
                seen = await tournaments.change(club.id, partial(entries.leave, player_id=id))
        if seen.tournament.in_person:
            await tournaments.director.write(club.id, partial(report_all, seen.in_play))
        else:
            for game in seen.in_play:
                resign = partial(leaving.resign, player=rng.choice(game.players))
                await site.tables.change(game.table_id, resign)
        await tournaments.director.advance(club.id)
    return await club.see(), withdrew


def check_any(seen, count, withdrew):
    points, meetings = Counter(), defaultdict(set)
    for game in seen["pairings"]:
        points.update(dict(zip(game["players"], game["points"], strict=True)))
        assert len(game["players"]) == 1 or sum(game["points"]) in (0, 1)
        assert not (seen["in_person"] and game["table"])
        for id in game["players"]:
            meetings[id, game["round"]].add((game["number"], frozenset(game["players"])))
            if game["round"] > withdrew.get(id, game["round"]):
                assert game["state"] in ("forfeit", "bye") and not game["table"]
    assert all(len(tables) == 1 for tables in meetings.values()), "someone was paired twice"
    for round in range(1, seen["round"] + 1):
        tables = {table for (_id, at), (table,) in meetings.items() if at == round}
        numbers = sorted(number for number, players in tables if len(players) > 1)
        assert numbers == list(range(1, len(numbers) + 1))
    standings = seen["standings"]
    assert len(standings) == count
    assert all(each["points"] == points[each["id"]] for each in standings)
    for each in standings:
        assert each["place"] == 1 + sum(other["place"] < each["place"] for other in standings)


def check_swiss(seen, withdrew):
    assert seen["round"] == seen["rounds"] or len(seen["standings"]) - len(withdrew) < 2
    for round in range(1, seen["round"] + 1):
        paired = {id for it in seen["pairings"] if it["round"] == round for id in it["players"]}
        assert paired == {
            it["id"] for it in seen["standings"] if withdrew.get(it["id"], round) >= round
        }
    points = [each["points"] for each in seen["standings"]]
    assert points == sorted(points, reverse=True)


def check_round_robin(seen, _withdrew):
    met = [sorted(each["players"]) for each in seen["pairings"] if len(each["players"]) > 1]
    everyone = sorted(each["id"] for each in seen["standings"])
    assert sorted(met) == [list(two) for two in combinations(everyone, 2)]


def check_knockout(seen, _withdrew):
    seeds = {each["id"]: each["seed"] for each in seen["standings"]}
    places = {each["id"]: each["place"] for each in seen["standings"]}
    byes = [each for each in seen["pairings"] if each["state"] == "bye"]
    assert {each["round"] for each in byes} <= {1}
    assert 2 ** (seen["round"] - 1) < len(seeds) == 2 ** seen["round"] - len(byes)
    assert sorted(seeds[each["players"][0]] for each in byes) == list(range(1, len(byes) + 1))
    still_in = set(seeds)
    for round in range(1, seen["round"] + 1):
        matches = defaultdict(list)
        for game in seen["pairings"]:
            if game["round"] == round:
                matches[frozenset(game["players"])].append(game)
        assert set().union(*matches) == still_in
        out = {loser_of(it, seen["games"], seeds) for two, it in matches.items() if len(two) > 1}
        still_in -= out
        assert {places[id] for id in out} == {len(still_in) + 1}
    assert [places[id] for id in still_in] == [1]


def loser_of(games, best_of, seeds):
    """A match stops as soon as it is won, or when both players forfeit a game."""
    seats = sorted(games[0]["players"], key=seeds.get)
    wins = dict.fromkeys(seats, 0)
    for number, game in enumerate(games):
        assert game["players"] == (seats[::-1] if number % 2 else seats)
        for id, points in zip(game["players"], game["points"], strict=True):
            wins[id] += points == 1
        has_ended = max(wins.values()) > best_of // 2 or not any(game["points"])
        assert has_ended == (game is games[-1])
    return seats[0] if wins[seats[0]] < wins[seats[1]] else seats[1]


CHECKS = {"swiss": check_swiss, "round-robin": check_round_robin, "knockout": check_knockout}


@pytest.mark.parametrize("venue", [PLAN, IN_PERSON], ids=["online", "in-person"])
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("size", ["small", pytest.param("largest", marks=pytest.mark.slow)])
async def test_a_tournament_ends_by_its_formats_rules(sqlite_node, size, format, venue):
    rng = random.Random(f"{size} {format} {bool(venue['pace'])}")
    organiser = await register(sqlite_node.nobody, "Olga")
    for count in SMALL_FIELDS if size == "small" else [FORMATS[format].most_entrants]:
        plan = venue | {"format": format}
        if size == "largest":
            plan["rounds"] = 3
        elif "games" in FORMATS[format].options:
            plan["games"] = rng.choice([1, 3, 5])
        seen, withdrew = await run(sqlite_node, organiser, rng, count, plan)
        check_any(seen, count, withdrew)
        CHECKS[format](seen, withdrew)
