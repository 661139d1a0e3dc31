"""One evaluation, six levels, and the puzzles that the games bring."""

from itertools import pairwise

import numpy as np
import pytest

import tablee
from tablee.ai.bots.generic import GenericBrain
from tablee.ai.bots.levels import LADDER
from tablee.ai.review import puzzles
from tablee.core.registry import game_class

pytestmark = pytest.mark.slow

each_game = pytest.mark.parametrize("name", tablee.game_names())


def views(game, seed, level="easy"):
    state, bot = game.new(seed), tablee.bot(game, level, seed, budget=0.02)
    while state.winners is None:
        view = state.view(state.turn)
        move = str(bot.choose(view))
        yield state, view, move
        state.play(move)


@each_game
def test_every_move_is_ranked_and_the_first_is_the_experts(name):
    game = tablee.load(name)
    for state, view, _move in views(game, 1):
        values = tablee.evaluate(game, view, 0.05)
        assert sorted(value.move for value in values) == sorted(view.legal)
        assert values == tablee.evaluate(game, game.view_from_dict(view.to_dict()), 0.05)
        assert values[0].move == str(tablee.bot(game, "expert", state.ply, 0.05).choose(view))
        assert 1 >= values[0].chance == max(value.chance for value in values)
        for one, other in pairwise(values):
            assert one.chance >= other.chance or (
                other.chance - one.chance <= 0.02 and one.lead > other.lead
            )


def test_what_cannot_be_evaluated_is_refused():
    game = tablee.load("lost-cities")
    state = game.new(0)
    with pytest.raises(tablee.TableeError, match="not this seat's turn"):
        tablee.evaluate(game, state.view(1))
    with pytest.raises(tablee.TableeError, match="above 0"):
        tablee.evaluate(game, state.view(0), budget=float("nan"))


@each_game
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LADDER[:-1])))
def test_each_level_beats_the_one_below_but_not_always(name, weaker, stronger):
    game, games = tablee.load(name), 1000 if name == "lost-cities" else 150
    first, second = (
        tablee.simulate(game, pair, games).scores
        for pair in ([stronger, weaker], [weaker, stronger])
    )
    margins = np.concatenate([first[:, 0] - first[:, 1], second[:, 1] - second[:, 0]])
    assert 0.57 <= (np.sign(margins).mean() + 1) / 2 <= 0.8


@pytest.mark.parametrize("level", LADDER)
def test_a_lost_cities_bot_neither_puts_off_a_win_nor_dawdles(level):
    game, wins = tablee.load("lost-cities"), 0
    for seed in range(20):
        idle = [0, 0]
        for state, view, move in views(game, seed, level):
            dawdles = move.startswith("discard") and not move.endswith("deck")
            idle[view.turn] = idle[view.turn] + 1 if dawdles else 0
            assert idle[view.turn] < 6
            if view.deck_size == 1:
                winning = [each for each in view.legal if after(state, each).winners == [view.turn]]
                wins += bool(winning)
                assert move in winning or not winning
    assert wins > 5


def after(state, move):
    twin = state.copy()
    twin.play(move)
    return twin


def test_a_brain_of_three_levels_plays_the_others_too(monkeypatch):
    asked = []

    class ThreeLevels(GenericBrain):
        def choose(self, view, level, seed, budget):
            asked.append(level)
            return view.legal[0]

    game = tablee.load("lost-cities")
    monkeypatch.setattr(type(game), "brain", lambda self: ThreeLevels(self))
    assert tablee.simulate(game, ["beginner", "strong"], 1).moves > 40
    assert set(asked) == {"easy", "medium", "expert"}


@each_game
def test_the_puzzles_that_a_game_brings_are_still_puzzles(name):
    brought = puzzles.shipped(game_class(name))
    assert len({puzzle.id for puzzle in brought}) >= 10
    presets = {puzzle.position().game.preset.name for puzzle in brought}
    assert presets == {preset.name for preset in game_class(name).presets}
    for number, puzzle in enumerate(brought):
        state = puzzle.position()
        best, second, *_others = puzzle.values
        assert puzzle.confirmed and best.chance - second.chance >= puzzles.SURE_GAP
        if number < 2:
            assert tablee.evaluate(state.game, state.view(state.turn), 10)[0].move == best.move
