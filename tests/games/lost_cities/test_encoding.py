"""Lost Cities' observations and batches, held against the manual and the rules."""

import numpy as np
import pytest

import tablee
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.codec import CARD_CODES

NAMES = {code: card for card, code in CARD_CODES.items()}


def plane(game, cards):
    values = np.zeros((len(game.colours), 11), np.float32)
    for card in cards:
        values[divmod(CARD_CODES[card], 16)] += 1 / 3 if card[1] == "x" else 1
    return values.ravel()


def documented(game, view):
    """The observation as its docstring describes it."""
    me, other = view.seat, 1 - view.seat
    order = np.zeros((len(game.colours), 11), np.float32)
    for pile in view.piles:
        for index, card in enumerate(pile[-4:]):
            order[divmod(CARD_CODES[card], 16)] = 1 / (len(pile[-4:]) - index)
    groups = [view.hand, sum(view.columns[me], ()), sum(view.columns[other], ())]
    groups += [view.known[other], sum(view.piles, ())]
    earlier = [view.scores[seat] - sum(view.column_scores[seat]) for seat in (me, other)]
    figures = [view.deck_size / 64, view.stall / 30, (game.rounds - 1 - len(view.past_rounds)) / 2]
    figures += [earlier[0] / 1000, earlier[1] / 1000, view.turn == me]
    return np.concatenate([*(plane(game, cards) for cards in groups), order.ravel(), figures])


def test_observations_are_as_documented():
    game = tablee.load("lost-cities", rounds=3, take_back=True)
    state, bot, encoding = game.new(3), tablee.bot(game, "random", 3), game.encoding()
    while state.winners is None:
        state.play(bot.choose(state.view(state.turn)))
        view = state.view(state.ply // 2 % 2)
        np.testing.assert_allclose(encoding.observe(view), documented(game, view), atol=1e-6)


@pytest.mark.parametrize(
    "options", [{}, {"rules": "two-to-ten", "take_back": True}, {"expeditions": 6}], ids=str
)
def test_a_batch_follows_the_readable_rules(options):
    game, rng = tablee.load("lost-cities", **options), np.random.default_rng(0)
    encoding, moves = game.encoding(), np.array(game.all_moves())
    states = encoding.start(1, seed=0)
    turns, masks = np.zeros(1, np.int8), np.zeros((1, len(moves)), np.int8)
    observations = np.zeros((1, encoding.observation_size), np.float32)
    done, scores = np.zeros(1, np.bool_), np.zeros((1, 2), np.int32)
    for _game in range(3):
        hands = states[0, at.HANDS : at.HANDS + 2].tobytes()
        deck = states[0, at.DECK :][: states[0, at.DECK_SIZE]]
        readable = game.new(shuffles=[[NAMES[card] for card in (*hands, *deck[::-1])]])
        while readable.winners is None:
            encoding.look(states, turns, observations, masks)
            view = readable.view(readable.turn)
            assert (turns[0], tuple(moves[masks[0] == 1])) == (view.turn, view.legal)
            assert np.array_equal(observations[0], encoding.observe(view))
            actions = rng.choice(np.flatnonzero(masks), 1)
            encoding.step(states, actions, done, scores)
            readable.play(moves[actions[0]])
            assert (done[0], scores[0].tolist()) == (bool(readable.winners), readable.scores())
