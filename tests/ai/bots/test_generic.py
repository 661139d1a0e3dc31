"""The bots of a game that brings only its rules, and perhaps a rule of thumb."""

import sys

import pytest

import tablee
from tablee.ai.bots import ismcts, loading
from tablee.ai.bots.generic import GenericBrain
from tablee.ai.bots.loading import brain_of
from tablee.authoring import Layout
from tests.support.games.plain_games import BareStones, PlainStones
from tests.support.paths import ROOT

sys.path.append(str(ROOT / "examples" / "high-tide"))
from high_tide import HighTide


def share_of_wins(game, first, second, deals):
    """Each deal is played from both seats. A player is a function of a view and a seed."""
    wins = 0
    for number in range(2 * deals):
        state, seat = game.new(number // 2), number % 2
        while state.winners is None:
            state.play((first if state.turn == seat else second)(state.view(state.turn), number))
        wins += (seat in state.winners) / len(state.winners)
    return wins / (2 * deals)


def level(game, name, budget=1.0):
    return lambda view, seed: tablee.bot(game, name, seed, budget).choose(view)


@pytest.mark.slow
def test_the_search_beats_its_rule_of_thumb_played_alone():
    game = HighTide()
    assert share_of_wins(game, level(game, "medium"), brain_of(game).stand_in, 25) > 0.66


@pytest.mark.slow
def test_a_rule_of_thumb_makes_a_wide_game_playable():
    game = PlainStones()
    assert share_of_wins(game, level(game, "easy"), level(BareStones(), "easy"), 3) == 1


@pytest.mark.parametrize("game", [BareStones(), PlainStones()], ids=["no rule", "a rule"])
def test_every_move_of_a_wide_turn_gets_a_value_and_the_same_each_time(game):
    view = game.new(1).view(0)
    values = tablee.evaluate(game, view, 0.02)
    assert sorted(each.move for each in values) == sorted(view.legal)
    assert all(0 <= each.chance <= values[0].chance <= 1 for each in values)
    assert values == tablee.evaluate(game, view, 0.02)
    assert values[0].move == str(tablee.bot(game, "expert", budget=0.02).choose(view))


def test_a_state_prints_its_fields_and_each_hand():
    state = HighTide().new(shuffles=[[*"449588112233566779"]])
    state.play("pour 4")
    assert str(state).splitlines() == [
        "High Tide, move 1, seat 1 to move",
        "water: 4",
        "poured: 4",
        "deck size: 11",
        "hand sizes: 3 3",
        "seat 0, score 0, hand: 1 4 9",
        "seat 1, score 0, hand: 5 8 8",
    ]
    assert repr(state) == "<tablee.load('high-tide', players=2, wall=13) at move 1>"


def test_a_win_on_the_spot_is_found_though_the_rule_overlooks_it(monkeypatch):
    def after(state, move):
        (state := state.copy()).play(move)
        return state

    game, winning = PlainStones(), []
    state, rule = game.new(3), brain_of(game).stand_in
    while not winning:
        state.play(rule(state.view(state.turn), 0))
        view = state.view(state.turn)
        winning = [move for move in view.legal if after(state, move).winners == [view.turn]]
    assert len(winning) < len(view.legal)
    monkeypatch.setattr(ismcts, "CANDIDATES", 1)
    monkeypatch.setattr(PlainStones, "rule_of_thumb", lambda _game, _view, it: it not in winning)
    best = tablee.evaluate(game, view, 0.1)[0]
    # It only samples the hidden cards, so it proves nothing.
    assert best.move in winning and (best.chance, best.exact) == (0.999, False)


def test_a_layout_forgives_numbers_and_names_a_missing_comma():
    assert Layout(places=range(1, 3)).places == ("1", "2")
    with pytest.raises(TypeError, match=r"rows must be a sequence, such as \('hand_sizes',\)"):
        Layout(rows="hand_sizes")


def test_a_level_that_is_added_to_the_list_plays_with_no_settings(monkeypatch):
    monkeypatch.setattr(loading, "LEVELS", (*loading.LEVELS[:-1], "master", "expert"))
    game, asked = tablee.load("lost-cities"), set()

    class Recording(GenericBrain):
        def choose(self, view, level, seed, budget):
            asked.add(level)
            return view.legal[0]

    for seed, level in enumerate(["strong", "master"] * 10):
        loading.BuiltInBot(game, level, seed, 1.0, Recording(game)).choose(game.new(0).view(0))
    assert asked == {"medium", "expert"}
