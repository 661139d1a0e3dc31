"""A seat that has left: what its moves do, and what the aids and the bots make of it."""

import random

import pytest

import tablee
from tablee.ai.bots.generic import GenericBrain
from tablee.ai.bots.loading import brain_of
from tablee.ai.review import analysis
from tablee.ai.review.hints import hint
from tablee.games.time_splicers.ai.greedy import GreedyPlayer, prospects
from tablee.games.time_splicers.view import Earnings
from tests.support.games.chances import chances_by_move
from tests.support.games.time_splicers_positions import after, position, table_of, wander

LEVELS = ("stand-in", "easy", "medium", "expert")
each_version = pytest.mark.parametrize("version", [1, 2])
each_level = pytest.mark.parametrize("level", LEVELS)


def without(seat, state):
    state.leave(seat)
    return state


def with_crystals(state, *crystals):
    twin = state.copy()
    twin._board.crystals = list(crystals)
    return twin


def choice(state, level):
    brain, view = brain_of(state.game), state.view(state.turn)
    return brain.stand_in(view, 0) if level == "stand-in" else brain.choose(view, level, 0, 0.03)


def on_the_brink(version):
    """Seat 0 has left with 6 crystals, and its B6 would make a run."""
    table, meeples = "B4 B5 B9 G2", "B5 G2 B9"
    return without(0, position(table, meeples, "B6 R1", crystals=6, rules_version=version))


@pytest.mark.parametrize(
    ("table", "meeples", "move", "kind", "remains"),
    [
        ("B1 B4 B8 G4", "B4 G4 G4", "move G4", "empty", "G4"),
        ("B4 B5 B9", "B5 B9 B9", "play B6", "partial", "B9"),
        ("B1 B4 B9 B13 G4", "B4 G4 G4", "play B6", "complete", "G4"),
    ],
)
def test_its_collapses_give_it_nothing(table, meeples, move, kind, remains):
    state = without(0, position(table, meeples, "B6", crystals=6))
    preview = state.game.previews(state.view(0))["moves"][move]
    sampled = state.game.sample_state(state.view(0), 0)
    view = after(state, move)
    assert (table_of(view), view.scores[0], view.earnings[0]) == (remains, 6, Earnings())
    assert [(event.kind, event.crystals) for event in view.events] == [(kind, 0)]
    assert view.winners is None
    assert (preview["crystals"], preview["wins"]) == (0, False)
    assert preview["events"] == view.to_dict()["events"]
    assert after(sampled, move).scores == view.scores


def test_it_still_gains_tokens_and_loses_by_an_overflow():
    state = without(0, position("B4 G4", "B4 B4 G4", "R4", tokens=0))
    assert after(state, "play R4").tokens[0] == 1
    hand = "R1 R3 R5 R7 R9 R11"
    state = without(0, position("B4", "B4 B4 B4", hand, tokens=0, crystals=3))
    assert after(state, "portal").scores[0] == 2


def test_under_version_1_it_ends_the_game_at_the_goal_and_is_last():
    state = on_the_brink(1)
    assert not state.game.previews(state.view(0))["moves"]["play B6"]["wins"]
    state.play("play B6")
    assert (state.scores(), state.places(), state.ending.reason) == ([7, 0, 0], [2, 0, 0], "goal")
    assert "who was no longer in the game reached" in str(state.ending.text)


def test_the_aids_promise_it_no_crystal():
    state = on_the_brink(2)
    view = state.view(0)
    assert state.game.previews(view)["tracker"]["collapsing"] == {"B6": 0, "B3": 1}


def test_a_bad_shuffle_does_not_give_it_back_its_crystals():
    def leaves_at_once(version, shuffles):
        game = tablee.load("time-splicers", players=3, goal=15, rules_version=version)
        return without(0, game.new(3, shuffles))

    paid = leaves_at_once(1, None)
    state = leaves_at_once(2, [*paid.shuffles, ["B1"]])
    with pytest.raises(tablee.InvalidShuffle):
        while True:
            before, move = state.view(0), choice(paid, "stand-in")
            state.play(move)
            paid.play(move)
    assert paid.scores()[0] > 0
    assert state.view(0) == before


@pytest.mark.slow
@each_level
def test_play_goes_on_until_someone_who_stayed_has_the_goal(level):
    for seed in range(3):
        state = without(seed, tablee.load("time-splicers", players=5, goal=3).new(seed))
        while state.winners is None:
            state.play(choice(state, level))
        assert state.ending.reason == "goal"
        # The last collapse may give two crystals, and so pass the goal.
        at_the_goal = [seat for seat, crystals in enumerate(state.scores()) if crystals >= 3]
        assert (state.scores()[seed], len(at_the_goal), at_the_goal) == (0, 1, state.winners)
        assert tablee.replay(state.record()).places() == state.places()


def positions_without(leaver, count, **options):
    seen = [state.copy() for state in wander(4, 120, players=4, goal=7, **options)]
    return [without(leaver, state) for state in random.Random(0).sample(seen, count)]


def test_its_crystals_are_nothing_to_those_who_stayed():
    for state in positions_without(1, 20):
        poor, rich = with_crystals(state, 2, 0, 3, 1), with_crystals(state, 2, 6, 3, 1)
        brain = brain_of(state.game)
        if state.turn != 1:
            assert all(choice(poor, level) == choice(rich, level) for level in LEVELS[1:])
            values = [chances_by_move(brain, each.view(state.turn), 0.03) for each in (poor, rich)]
            assert values[0] == values[1]
        chances = [brain.chances([each.view(seat) for seat in range(4)]) for each in (poor, rich)]
        assert chances[0] == chances[1]
        assert (chances[0][1], sum(chances[0])) == (0, pytest.approx(1))


@pytest.mark.parametrize("goal", [1, 7])
def test_hints_give_a_fair_share_among_those_who_stayed(goal):
    game, chances = tablee.load("time-splicers", players=6, goal=goal), []
    for seed in range(10):
        state = game.new(seed)
        for seat in range(2, 6):
            state.leave(seat)
        chances.append(hint(game, state.view(0)).chance)
    assert sum(chances) / len(chances) == pytest.approx(0.5, abs=0.1)


def test_the_stand_in_blocks_a_rival_but_not_a_seat_that_left():
    def blocks(state):
        players = [GreedyPlayer(state.game, seed, prospects) for seed in range(20)]
        return sum(player.choose(state.view(0)) == "move B4" for player in players)

    state = position("B1 B4 B8 G2 G4", "G4 B1 G2", tokens=0)
    assert blocks(state) == 20
    assert blocks(without(1, state)) < 20


@each_version
def test_a_lead_over_those_who_stayed_wins_at_the_turn_limit(version):
    state = position("B4", "B4 B4 B4", tokens=0, max_rounds=1, rules_version=version)
    state = without(1, with_crystals(state, 3, 5, 0))
    assert hint(state.game, state.view(0)).chance > 0.9
    assert min(chances_by_move(GenericBrain(state.game), state.view(0), 0.02).values()) > 0.9


@pytest.mark.parametrize("level", LEVELS[1:])
def test_the_bot_that_moves_for_it_is_blind_to_who_leads(level):
    turns = [state for state in positions_without(0, 60) if state.turn == 0]
    assert len(turns) > 8
    for state in turns:
        standings = (0, 6, 0, 0), (0, 0, 6, 5), (6, 1, 1, 6)
        assert len({choice(with_crystals(state, *each), level) for each in standings}) == 1
        assert set(chances_by_move(brain_of(state.game), state.view(0), 1).values()) == {0}


@each_level
def test_under_version_1_that_bot_does_not_end_the_game(level):
    state = on_the_brink(1)
    while state.turn == 0:
        state.play(choice(state, level))
        assert state.winners is None


def test_a_review_shares_the_chances_among_those_who_stayed():
    state = tablee.load("time-splicers", players=3, goal=2).new(1)
    while state.winners is None:
        if state.ply == 6:
            state.leave(2)
        state.play(choice(state, "medium"))
    review = analysis.review(state.record(), budget=0.01)
    assert review["chances"][5][2] > 0.1
    assert all(row[2] == 0 and sum(row) == pytest.approx(1) for row in review["chances"][6:])
    assert review["seats"][2]["choices"] < -0.1
    assert not [each for each in review["decisions"] if each["seat"] == 2 and each["ply"] >= 6]
