"""Time Splicers' observations, held against the manual and the view."""

import numpy as np
import pytest

import tablee
from tablee.games.time_splicers.ai import codec
from tablee.games.time_splicers.ai import layout as at


@pytest.mark.parametrize("players", [2, 6])
def test_a_batch_shows_what_the_view_shows(players):
    game = tablee.load("time-splicers", players=players, max_rounds=40)
    encoding, moves, state = game.encoding(), game.all_moves(), game.new(4)
    bot = tablee.bot(game, "random", 0)
    turns, masks = np.zeros(1, np.int8), np.zeros((1, len(moves)), np.int8)
    observations = np.zeros((1, encoding.observation_size), np.float32)
    while state.winners is None:
        view = state.view(state.turn)
        whole = codec.encode(game, view)
        for seat in range(players):
            whole[at.HAND + seat] = codec.set_of(state.view(seat).hand)
        encoding.look(whole[None], turns, observations, masks)
        assert turns[0] == state.turn
        assert {moves[action] for action in np.flatnonzero(masks)} == set(view.legal)
        assert np.array_equal(observations[0], encoding.observe(view))
        assert 0 <= observations.min() <= observations.max() <= 1
        state.play(bot.choose(view))


def test_the_layout_is_as_documented():
    game = tablee.load("time-splicers", vortex=2, freeze=1, goal=3)
    top = ["B1", "G2", "Y13", "vortex", "R1", "R2", "R3", "R4", "G7"]
    rest = list(game.deck())
    for card in top:
        rest.remove(card)
    seen = game.encoding().observe(game.new(shuffles=[top + rest]).view(0))
    assert len(seen) == 219 + 62 * 2
    assert np.flatnonzero(seen[:208]).tolist() == [0, 14, 51, 52 + 19]
    assert seen[208:219] == pytest.approx([1 / 8, 0, 0, 0, 2 / 8, 1 / 8, 46 / 68, 3 / 15, 1, 0, 0])
    mine, theirs = seen[219:].reshape(2, 62)
    assert np.flatnonzero(theirs[:52]).tolist() == [19]
    assert mine[52:] == pytest.approx([0, 0, 0, 0, 0, 1, 0, 2 / 16, 4 / 7, 0])
    assert theirs[52:] == pytest.approx([0, 0, 0, 0, 0, 0, 0, 2 / 16, 4 / 7, 1 / 5])
