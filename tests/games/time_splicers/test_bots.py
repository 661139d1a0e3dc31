"""What is particular to the bots of Time Splicers."""

import random

import numpy as np
import pytest

import tablee
from tablee.ai.bots.loading import brain_of
from tablee.core.records import positions
from tablee.games.time_splicers.ai.greedy import GreedyPlayer
from tests.support.games.chances import chances_by_move
from tests.support.games.records import reference_record

pytestmark = pytest.mark.slow

LEVELS = ("easy", "medium", "expert")


def game_of(**options):
    return tablee.load("time-splicers", **options)


def share_of_first(scores):
    won = scores == scores.max(axis=1, keepdims=True)
    return won[:, 0] / won.sum(axis=1)


def played_out(game, players, seed):
    state = game.new(seed)
    while state.winners is None:
        state.play(players[state.turn].choose(state.view(state.turn)))
    return state


def reference_views(name):
    return (state.view(state.turn) for state in positions(reference_record(name)))


@pytest.mark.parametrize("seed", range(12))
def test_every_level_finishes_a_game_under_any_options(seed):
    rng = random.Random(seed)
    game = game_of(
        players=2 + seed % 5,
        goal=rng.choice([1, 3, 15]),
        vortex=rng.choice([0, 8]),
        freeze=rng.choice([0, 8]),
        max_rounds=rng.choice([1, 2, 30]),
    )
    levels = rng.choices(LEVELS, k=game.players)
    state = played_out(game, [tablee.bot(game, level, seed, 0.02) for level in levels], seed)
    assert state.winners


def test_medium_beats_the_greedy_player():
    game = game_of()
    players = [GreedyPlayer(game, 0), tablee.bot(game, "medium", 0)]
    assert sum(played_out(game, players, seed).winners == [1] for seed in range(40)) >= 34


def test_medium_beats_easy():
    assert share_of_first(tablee.simulate(game_of(), ["medium", "easy"], 300).scores).mean() > 0.6


def test_the_expert_beats_medium():
    game = game_of()
    players = [tablee.bot(game, "medium", 0), tablee.bot(game, "expert", 0, budget=0.03)]
    assert sum(played_out(game, players, seed).winners == [1] for seed in range(50)) >= 30


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize("players", [2, 3])
def test_equal_bots_press_on(level, players):
    scores = tablee.simulate(game_of(players=players), [level] * players, 200).scores
    assert (scores.max(axis=1) < 7).mean() <= 0.05


@pytest.mark.parametrize("level", LEVELS)
def test_a_jump_is_never_undone_or_made_needless_by_the_next_move(level):
    game, jumps = game_of(players=4), 0
    for seed in range(6):
        record = played_out(game, [tablee.bot(game, level, seed, 0.02)] * 4, seed).record()
        crystals = [sum(state.scores()) for state in positions(record)]
        verbs = [move.split()[0] for move in record["moves"]]
        for ply in range(1, len(verbs)):
            jumps += verbs[ply] == "jump"
            if verbs[ply - 1] == "jump" and verbs[ply] in ("jump", "vortex", "portal"):
                assert crystals[ply + 1] > crystals[ply], (seed, ply)
    assert jumps > 20


@pytest.mark.parametrize("name", ["time-splicers-2-players", "time-splicers-rare-100"])
def test_a_win_is_taken_and_seen_as_certain(name):
    record = reference_record(name)
    before = tablee.replay(
        record | {"moves": record["moves"][:-1], "scores": None, "winners": None}
    )
    game, view = before.game, before.view(before.turn)
    assert chances_by_move(brain_of(game), view, 0.1)[record["moves"][-1]] == pytest.approx(
        1, abs=1e-3
    )
    for player in (GreedyPlayer(game, 0), *(tablee.bot(game, level, 0) for level in LEVELS)):
        state = before.copy()
        while state.winners is None and state.turn == view.seat:
            state.play(player.choose(state.view(state.turn)))
        assert state.winners == [view.seat]


def test_every_legal_move_is_assessed_even_after_careless_play():
    brain = brain_of(game_of(players=5))
    for view in reference_views("time-splicers-5-players"):
        if view.legal:
            chances = chances_by_move(brain, view, 0.02)
            assert sorted(chances) == sorted(view.legal)
            assert all(0 <= chance <= 1 for chance in chances.values())
            assert brain.stand_in(view, 0) in view.legal


def test_chances_are_roughly_calibrated():
    game, rng = game_of(players=3), random.Random(0)
    brain, bot = brain_of(game), tablee.bot(game, "medium", 0)
    forecasts, results = [], []
    for seed in range(60):
        last = played_out(game, [bot] * 3, seed)
        for state in positions(last.record()):
            if state.winners is None and rng.random() < 0.03:
                forecasts += brain.chances([state.view(seat) for seat in range(3)])
                results += [seat in last.winners for seat in range(3)]
    forecasts, results = np.array(forecasts), np.array(results)
    for band in (forecasts < 0.2, (forecasts >= 0.2) & (forecasts < 0.6), forecasts >= 0.6):
        assert results[band].mean() == pytest.approx(forecasts[band].mean(), abs=0.1)


def best_riches(state, seat, jumps):
    """By trying every line on the real rules."""
    view = state.view(seat)
    worth = 10 * view.scores[seat] + 4 * view.tokens[seat]
    if state.turn != seat or state.winners:
        return worth
    best = -1
    for move in state.legal_moves():
        if move.verb != "jump" or jumps:
            after = state.copy()
            after.play(move)
            best = max(best, best_riches(after, seat, jumps - (move.verb == "jump")))
    return best


def test_the_greedy_player_gets_the_most_out_of_its_turn():
    game, gains = game_of(goal=15), 0
    state, player = game.new(3), GreedyPlayer(game, 0)
    while state.winners is None:
        seat, before = state.turn, state.scores()[state.turn]
        possible = best_riches(state, seat, jumps=2)
        while state.turn == seat and state.winners is None:
            state.play(player.choose(state.view(seat)))
        view = state.view(seat)
        assert 10 * view.scores[seat] + 4 * view.tokens[seat] >= possible
        gains += view.scores[seat] > before
    assert gains > 10
