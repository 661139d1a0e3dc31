"""The search's deals, against the hands that bots really hold."""

import numpy as np
import pytest

import tablee
from tablee.ai.compiled.decisions import new_memory
from tablee.ai.rng import generator
from tablee.games.schotten_totten.ai import beliefs, codec
from tablee.games.schotten_totten.ai import kernel as at

pytestmark = pytest.mark.slow

GAME = tablee.load("schotten-totten")


def positions(games):
    for seed in range(games):
        state, bot = GAME.new(seed), tablee.bot(GAME, "strong", seed)
        while state.winners is None:
            yield state, (view := state.view(state.turn))
            state.play(bot.choose(view))


def worlds(view, count):
    kit, rng = GAME.brain().kit, generator(0)
    seen, (net, levels, _budget, workspace, race) = kit.encode(GAME, view), new_memory(kit)
    kit.from_python(beliefs.prepare, "beliefs")(net, seen, workspace)
    for _world in range(count):
        kit.from_python(beliefs.determinize, "beliefs")(
            seen, race.world, workspace, levels[-1], rng
        )
        yield race.world


def cards_in(hand):
    return [card for card, code in codec.CODES.items() if (hand >> code) & 1]


def test_every_world_fits_the_view():
    for _state, view in positions(3):
        for world in worlds(view, 2):
            hand, deck = (
                cards_in(world[at.HANDS + 1 - view.turn]),
                world[at.DECK :][: view.deck_size],
            )
            assert (len(hand), world[at.DECK_SIZE]) == (view.hand_sizes[1 - view.turn], len(deck))
            dealt = [*map(codec.CODES.get, hand), *deck]
            assert sorted(dealt) == sorted(map(codec.CODES.get, view.unseen()))


def test_the_cards_that_are_seldom_dealt_to_the_rival_are_as_seldom_there():
    rows = []
    for state, view in positions(150):
        if view.deck_size > 8 and state.ply % 7 == 6:
            hands = np.array([world[at.HANDS + 1 - view.turn] for world in worlds(view, 150)])
            held, evenly = state.view(1 - view.turn).hand, 6 / (6 + view.deck_size)
            for card in view.unseen():
                rows.append((((hands >> codec.CODES[card]) & 1).mean(), card in held, evenly))
    rows = np.array(rows)
    dealt, held, evenly = rows[rows[:, 0] < 0.55 * rows[:, 2]].mean(axis=0)
    assert held < 0.7 * evenly
    assert dealt == pytest.approx(held, abs=0.03)
