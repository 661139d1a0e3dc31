"""The rollouts of Lost Cities' search."""

import pytest

import tablee
from tablee.ai.compiled.afterstates import CHANCE
from tablee.ai.compiled.decisions import EXPERT, new_memory
from tablee.ai.compiled.rollouts import roll_out_of
from tablee.ai.compiler import kernel
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.codec import CARD_CODES, MOVE_CODES, encode
from tablee.games.lost_cities.ai.kernel import pack_hand
from tablee.games.lost_cities.ai.policy import advance

pytestmark = pytest.mark.slow

GAME = tablee.load("lost-cities", rules="two-to-ten")
KIT = GAME.brain().kit
roll_out = roll_out_of(KIT)


@kernel
def rolled_out(world, evaluator, move):
    net, levels, _budget, workspace, race = evaluator
    seat, experts = world[at.TURN], (levels[EXPERT], levels[EXPERT])
    advance(world, move, seat)
    return roll_out(net, world, race.seen, workspace, experts, seat, 4, seat)[CHANCE]


def world_at(seed, deck_size):
    """A position between medium bots, and a world that fits the mover's view."""
    state, bot = GAME.new(seed), tablee.bot(GAME, "medium", seed)
    while (view := state.view(state.turn)).deck_size > deck_size:
        state.play(bot.choose(view))
    world = encode(GAME, view)
    hidden = [CARD_CODES[card] for card in [*view.known[1 - view.seat], *view.unseen(GAME.deck())]]
    world[at.HANDS + 1 - view.seat] = pack_hand(hidden, 0)
    world[at.DECK : at.DECK + deck_size] = hidden[8:]
    return state, world


def test_each_side_draws_from_its_own_end_of_the_deck_whatever_the_move():
    state, world = world_at(seed=1, deck_size=30)
    view = state.view(state.turn)
    deck = world[at.DECK : at.DECK + 30].tobytes()
    assert {move.endswith("deck") for move in view.legal} == {True, False}
    for move in view.legal:
        rollout = world.copy()
        rolled_out(rollout, new_memory(KIT), MOVE_CODES[move])
        left = rollout[at.DECK : at.DECK + rollout[at.DECK_SIZE]].tobytes()
        assert left in deck[rollout.itemsize : -rollout.itemsize]


def test_a_rollout_that_ends_the_round_at_once_is_worth_its_outcome():
    outcomes = set()
    for seed in range(8):
        state, world = world_at(seed, deck_size=1)
        view = state.view(state.turn)
        move = next(move for move in view.legal if move.endswith("deck"))
        worth = rolled_out(world, new_memory(KIT), MOVE_CODES[move])
        state.play(move)
        outcome = (view.seat in state.winners) / len(state.winners)
        assert worth == pytest.approx(outcome, abs=1e-6)
        outcomes.add(outcome)
    assert outcomes >= {0, 1}
