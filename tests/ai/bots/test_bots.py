"""What holds for every level of every game."""

import tracemalloc

import numpy as np
import pytest

import tablee
from tablee.ai.bots.generic import GenericBrain
from tablee.ai.bots.levels import LEVELS
from tests.support.games.chances import chances_by_move
from tests.support.games.records import reference_record

each_game = pytest.mark.parametrize("name", tablee.game_names())


@each_game
@pytest.mark.parametrize("level", LEVELS)
def test_a_move_depends_only_on_the_seed_and_the_view(name, level):
    game = tablee.load(name)
    state, veteran = game.new(seed=5), tablee.bot(game, level, seed=1, budget=0.1)
    while state.ply < 25 and state.winners is None:
        view = state.view(state.turn)
        move = veteran.choose(view)
        newcomer = tablee.bot(game, level, seed=1, budget=0.1)
        assert newcomer.choose(game.view_from_dict(view.to_dict())) == move
        assert move in state.legal_moves()
        state.play(move)


def test_random_is_uniform_over_the_legal_moves():
    game = tablee.load("lost-cities")
    view = game.new(seed=1).view(0)
    moves = [str(tablee.bot(game, "random", seed).choose(view)) for seed in range(3000)]
    shares = [moves.count(move) * len(view.legal) / len(moves) for move in view.legal]
    assert 0.75 < min(shares) < max(shares) < 1.25


def test_a_bot_says_so_when_it_is_not_its_turn():
    game = tablee.load("lost-cities")
    with pytest.raises(tablee.TableeError, match="not this seat's turn"):
        tablee.bot(game, "random").choose(game.new().view(1))


@each_game
@pytest.mark.slow
def test_medium_wins_nineteen_games_in_twenty_against_random(name):
    scores = tablee.simulate(tablee.load(name), ["random", "medium"], 100, seed=2).scores
    assert (scores[:, 1] > scores[:, 0]).mean() >= 0.95


@each_game
def test_simulations_depend_on_the_seed_and_not_on_threads(name):
    game, bots = tablee.load(name), ["easy", "random"]
    one, three = (tablee.simulate(game, bots, 101, seed=4, threads=n) for n in (1, 3))
    assert one.scores.shape == (101, 2)
    assert (one.scores.tolist(), one.moves) == (three.scores.tolist(), three.moves)
    assert not np.array_equal(one.scores, tablee.simulate(game, bots, 101, seed=5).scores)


def test_a_simulation_needs_little_memory_beyond_its_result():
    game = tablee.load("lost-cities")
    tablee.simulate(game, ["random", "random"], 1)
    tracemalloc.start()
    result = tablee.simulate(game, ["random", "random"], 50_000)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak - result.scores.nbytes < 100_000


@pytest.mark.parametrize(
    ("bots", "games", "threads", "cause"),
    [
        (["random"], 1, 1, "2 bot levels"),
        (["random", "genius"], 1, 1, "genius"),
        (["random", "random"], -1, 1, "negative"),
        (["random", "random"], 1, 0, "threads"),
    ],
)
def test_a_bad_simulation_is_refused(bots, games, threads, cause):
    with pytest.raises(tablee.TableeError, match=cause):
        tablee.simulate(tablee.load("lost-cities"), bots, games, threads=threads)


def test_the_generic_search_sees_a_winning_move():
    record = reference_record("time-splicers-rare-100")
    state = tablee.replay(record | {"moves": record["moves"][:-1], "scores": None, "winners": None})
    chances = chances_by_move(GenericBrain(state.game), state.view(state.turn), 0.2)
    assert chances[record["moves"][-1]] == 1 > min(chances.values())
