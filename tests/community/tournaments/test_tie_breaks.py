"""Tie-breaks, against FIDE's regulations C.07 of March 2026."""

import re
from types import SimpleNamespace

from tablee.community.tournaments.formats.registry import FORMATS
from tablee.community.tournaments.scoring import HALF, POINT, Pairing, points_for
from tablee.community.tournaments.standings import VERSION

OUTCOMES = {
    ">": ("played", (POINT, 0)),
    "=": ("played", (HALF, HALF)),
    "!": ("forfeit", (POINT, 0)),
    "~": ("void", (HALF, HALF)),
    "?": ("playing", None),
    "+": ("bye", (POINT,)),
    "/": ("bye", (HALF,)),
    "-": ("bye", (0,)),
}
FIDE_EXERCISE = (
    "1>9 2>10 3=11 4>12 13>5 14>6 7>15 8=16",
    "1=13 2>7 3>6 4/ 15>5 8>14 10>9 16>11 12+",
    "1=2 3>8 4>13 5>11 6+ 16>7 9/ 15>10 12>14",
    "1>15 2>16 3=4 5=7 6>10 8>13 11>9",
    "1=4 2=3 5>10 6>8 11>7 9+ 14>13 16>15",
)
"""The Swiss of FIDE's tie-break exercises of 2023, with its forfeits taken as games."""


def pairings_of(*rounds):
    pairings = []
    for round, games in enumerate(rounds, 1):
        for number, game in enumerate(games.split()):
            one, mark, other = re.split(r"(\W)", game)
            state, points = OUTCOMES[mark]
            players = (one, other) if other else (one,)
            pairings.append(Pairing(round, number, players, state, points=points))
    return pairings


def table_of(pairings, format="swiss", version=VERSION):
    """Each player's place, points and tie-breaks."""
    players = sorted({id for each in pairings for id in each.players})
    tournament = SimpleNamespace(scoring_version=version)
    state = SimpleNamespace(tournament=tournament, field=players, shown_pairings=pairings)
    return {
        each.player: (each.place, each.points, *each.tie_breaks)
        for each in FORMATS[format].standings(state)
    }


def test_a_published_swiss():
    table = table_of(pairings_of(*FIDE_EXERCISE))
    assert list(table)[:5] == ["2", "3", "4", "1", "16"]
    assert table["4"][:3] == (3, 3.5, 14)


def test_a_tournament_that_ended_under_the_first_version_keeps_its_figures():
    assert table_of(pairings_of(*FIDE_EXERCISE), version=1)["4"][:3] == (5, 3.5, 10.5)


def test_a_swiss_breaks_ties_by_buchholz_and_then_by_sonneborn_berger():
    assert table_of(pairings_of("a>b c>d e+", "a>c b>e d+")) == {
        "a": (1, 2, 2, 2),
        "b": (2, 1, 3, 1),
        "c": (2, 1, 3, 1),
        "d": (4, 1, 2, 1),
        "e": (4, 1, 2, 1),
    }


def test_a_bye_counts_as_ones_own_points_up_to_half_the_rounds():
    table = table_of(pairings_of("a+ b>c", "a>b c+", "a>c b+"))
    assert table["a"] == (1, 3, 1.5 + 2 + 1, 4.5)
    assert table["c"] == (3, 1, 2 + 1 + 3, 1)


def test_a_forfeit_counts_as_ones_own_points_up_to_the_opponents():
    table = table_of(pairings_of("a!b c>d", "a>c b>d", "a>d c>b"))
    assert table["a"] == (1, 3, 1 + 2 + 0, 3)
    assert table["b"] == (3, 1, 1 + 0 + 2, 0)


def test_the_rounds_after_a_withdrawal_are_draws_to_opponents_but_a_forfeit_is_not():
    withdrew = table_of(pairings_of("a>x b>c", "b!x a>c", "a>b c+"))
    assert withdrew["a"][2] == 0.5 + 1 + 2
    came_back = table_of(pairings_of("a>x b>c", "a>c b+", "a>b c>x"))
    assert came_back["a"][2] == 0 + 1 + 2


def test_an_opponent_counts_as_soon_as_the_game_begins():
    assert table_of(pairings_of("a>b c>d", "a?c b?d"))["a"] == (1, 1, 1, 0)


def test_a_larger_table_counts_as_its_average_and_a_no_show_there_as_a_forfeit():
    table = Pairing(1, 1, tuple("abc"), "played", "t", points_for([0, 1, 2]), None, ("c",))
    assert table_of([table, Pairing(1, 2, ("d",), "bye", points=(POINT,))]) == {
        "d": (1, 1, 0.5, 0.5),
        "a": (2, 1, (0.5 + 0) / 2, 0.25),
        "b": (3, 0.5, (1 + 0) / 2, 0.25),
        "c": (4, 0, 0, 0),
    }


def test_a_corrected_forfeit_counts_as_a_game():
    corrected = Pairing(1, 1, ("a", "b"), "forfeit", "t", (POINT, 0), (0, POINT), ("a",))
    assert table_of([corrected]) == {"a": (1, 1, 0, 0), "b": (2, 0, 1, 0)}


def test_a_round_robin_breaks_ties_by_the_games_between_equals_forfeits_included():
    table = table_of(pairings_of("b!a d>c", "a>c b>d", "a>d c>b"), "round-robin")
    assert [(id, line[0]) for id, line in table.items()] == [("b", 1), ("a", 2), ("d", 3), ("c", 4)]


def test_head_to_head_is_applied_again_among_those_whom_it_leaves_level():
    among_the_four = "b>a", "a>c", "a>d", "c>b", "b>d", "d>c"
    against_the_rest = "a>x y>b", "a>z c>x d>y", "y>a b>z", "b>x c>y d>z", "c>z d>x"
    table = table_of(pairings_of(*among_the_four, *against_the_rest, "z>x"), "round-robin")
    assert {table[id][1] for id in "abcd"} == {4}
    assert [table[id][0] for id in "badc"] == [1, 2, 3, 4]
