"""Places, and the reason for an ending."""

import random

import pytest

import tablee
from tablee.core.languages import translate
from tablee.core.result import rank
from tests.support.games.records import reference_record


def played_out(state, seed=0):
    rng = random.Random(seed)
    while moves := state.legal_moves():
        assert (state.places(), state.ending, state.winners) == (None, None, None)
        state.play(rng.choice(moves))
    return state


def test_equal_scores_share_a_place_and_those_who_left_come_last():
    assert rank([5, 9, 9, -3]) == [2, 0, 0, 3]
    assert rank([50, -20, 7, 3], left={0, 3}) == [2, 1, 0, 2]


def test_a_game_is_placed_by_score_and_ends_at_the_goal():
    state = tablee.replay(reference_record("time-splicers-3-players"))
    assert (state.scores(), state.places(), state.winners) == ([4, 7, 5], [2, 0, 1], [1])
    assert state.ending.reason == "goal"
    assert str(state.ending.text) == "The goal of 7 crystals was reached."


def test_the_turn_limit_is_told_with_its_figures():
    ending = played_out(tablee.load("time-splicers", players=3, max_rounds=2).new(0)).ending
    assert ending.reason == "turn-limit"
    assert str(ending.text).startswith("Nobody reached 7 crystals in 2 turns each, so the most")
    assert "7 cristaux en 2 tours" in translate(ending.text, "fr")


@pytest.mark.parametrize(("rounds", "words"), [(1, "of the deck"), (3, "of the final round")])
def test_lost_cities_ends_with_the_deck(rounds, words):
    ending = played_out(tablee.load("lost-cities", rounds=rounds).new(0)).ending
    assert ending.reason == "deck"
    assert words in str(ending.text)


@pytest.mark.parametrize(("players", "words"), [(2, "The other player has"), (4, "All the other")])
def test_the_last_to_stay_wins(players, words):
    state = tablee.load("time-splicers", players=players).new(0)
    for seat in range(1, players):
        assert state.ending is None
        state.leave(seat)
    assert state.places() == [0] + [1] * (players - 1)
    assert state.ending.reason == "left"
    assert str(state.ending.text).startswith(words)
