"""Whole duplicate tournaments of any size, with random withdrawals, against the written rule."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from tablee.community.tournaments.duplicate.comparing import matchpoints
from tablee.community.tournaments.scoring import POINT, Pairing
from tablee.community.tournaments.standings import Crosstable
from tablee.games.lost_cities.rules import LostCitiesState
from tests.support.servers.duplicate import play_out, points_by_the_rule
from tests.support.servers.tournaments import evening

SIZES = [
    *(("swiss", players) for players in (2, 3, 4, 5, 9, 22)),
    *(("round-robin", players) for players in (2, 3, 4, 7)),
    pytest.param("swiss", 256, marks=pytest.mark.slow),
    pytest.param("round-robin", 32, marks=pytest.mark.slow),
]


def test_a_worked_example_has_the_matchpoints_of_bridge():
    """On a top of 4, margins of 30, 10, 10, −5 and −40 earn 4, 2½, 2½, 1 and 0."""
    earned = matchpoints([(50, 20), (10, 0), (-10, -20), (35, 40), (0, 40)])
    assert [4 * first / POINT for first, _second in earned] == [4, 2.5, 2.5, 1, 0]
    assert [4 * second / POINT for _first, second in earned] == [0, 1.5, 1.5, 3, 4]


@pytest.mark.parametrize(("scores", "points"), [((9, 3), 1), ((3, 9), 0), ((4, 4), 0.5)])
def test_the_only_table_has_the_usual_points(scores, points):
    assert matchpoints([scores]) == [(POINT * points, POINT * (1 - points))]


def test_any_number_of_tables_shares_out_one_point_each_in_the_order_of_their_margins():
    for count in range(1, 129):
        rng = random.Random(count)
        tables = [(rng.randint(-9, 9), rng.randint(-9, 9)) for _table in range(count)]
        earned = matchpoints(tables)
        assert [sum(each) for each in earned] == pytest.approx([POINT] * count)
        by_margin = sorted({(a - b, it[0]) for (a, b), it in zip(tables, earned, strict=True)})
        margins, points = zip(*by_margin, strict=True)
        assert len(set(margins)) == len(margins) and list(points) == sorted(set(points))


def test_equal_sums_of_fractions_share_a_place():
    shares = {"Ada": (1, 2, 10), "Ben": (3, 4, 6)}
    sevenths = {id: [POINT * share / 14 for share in own] for id, own in shares.items()}
    assert sum(sevenths["Ada"]) != sum(sevenths["Ben"])
    rounds = [
        Pairing(round, 1, (id,), "bye", points=(points,))
        for id, own in sevenths.items()
        for round, points in enumerate(own, 1)
    ]
    assert [each.place for each in Crosstable(list(shares), rounds, 2).ranked()] == [1, 1]


@pytest.mark.parametrize(("format", "players"), SIZES)
async def test_a_tournament_ends_with_the_points_of_the_rule(
    sqlite_node, monkeypatch, format, players
):
    # Games of three moves are quick, and their margins often tie.
    monkeypatch.setattr(LostCitiesState, "_finished", lambda state: state.ply == 3)
    rng, rounds = random.Random(players), 2 if players > 100 else 4
    club = await evening(sqlite_node, players, format=format, duplicate=True, rounds=rounds)
    expected, deals = Counter[str](), []
    seen = await club.see()
    while seen["status"] != "over":
        round = seen["round"]
        games = [each for each in seen["pairings"] if each["state"] == "playing"]
        states = []
        for game in rng.sample(games, len(games)):
            if rng.random() < 0.15:
                await club.do("leave", rng.choice(club.seated(game)))
            states.append((game, await play_out(sqlite_node, game, rng.random())))
            if rng.random() < 0.05:
                await club.attempt("leave", rng.choice(club.seated(game)))
        by_rule = points_by_the_rule([state for _game, state in states])
        for (game, _state), points in zip(states, by_rule, strict=True):
            expected.update(dict(zip(game["players"], points, strict=True)))
        deals += {state.shuffles for _game, state in states}
        assert len(deals) == len(set(deals)) <= round
        seen = await club.until(
            lambda now, round=round: (
                now["status"] == "over"
                or any(it["state"] == "playing" and it["round"] > round for it in now["pairings"])
            )
        )

    for pairing in seen["pairings"]:
        if pairing["table"] is None:
            assert pairing["state"] in ("bye", "forfeit") and set(pairing["points"]) <= {0, 1}
            points = map(Fraction, pairing["points"])
            expected.update(dict(zip(pairing["players"], points, strict=True)))
    seated = Counter((each["round"], id) for each in seen["pairings"] for id in each["players"])
    assert set(seated.values()) == {1}
    assert await club.points() == pytest.approx({id: float(expected[id]) for id in club.players})
    exact = [expected[each["id"]] for each in seen["standings"]]
    assert exact == sorted(exact, reverse=True)
