import pytest

import tablee
from tablee.ai.compiler import kernel
from tablee.games.lost_cities.ai import kernel as rules
from tablee.games.lost_cities.ai.codec import CARD_CODES, MOVE_CODES, encode
from tablee.games.lost_cities.ai.lines import Terms, play_line
from tablee.games.lost_cities.ai.network import shipped_desks
from tablee.games.lost_cities.ai.valuation import SUSPECT, suspicion

pytestmark = pytest.mark.slow

GAME = tablee.load("lost-cities", rules="two-to-ten")


@kernel
def played_line(line, desk, move):
    return play_line(line, desk, move, Terms(0.0, 0.0))[0]


@kernel
def suspects(state, desk):
    return suspicion(state, desk) > SUSPECT


def world_at(seed, deck_size):
    """A position between medium bots, and a world that fits the mover's view."""
    state, bot = GAME.new(seed), tablee.bot(GAME, "medium", seed)
    while (view := state.view(state.turn)).deck_size > deck_size:
        state.play(bot.choose(view))
    world = encode(GAME, view)
    hidden = [CARD_CODES[card] for card in [*view.known[1 - view.seat], *view.unseen(GAME.deck())]]
    world[rules.HANDS + 1 - view.seat] = rules.pack_hand(hidden, 0)
    world[rules.DECK : rules.DECK + deck_size] = hidden[rules.HAND_SIZE :]
    return state, world


def test_each_side_draws_from_its_own_end_of_the_deck_whatever_the_move():
    state, world = world_at(seed=1, deck_size=30)
    view = state.view(state.turn)
    deck = world[rules.DECK : rules.DECK + 30].tobytes()
    assert {move.endswith("deck") for move in view.legal} == {True, False}
    for move in view.legal:
        line = world.copy()
        played_line(line, shipped_desks().careful, MOVE_CODES[move])
        left = line[rules.DECK : rules.DECK + line[rules.DECK_SIZE]].tobytes()
        assert left in deck[line.itemsize : -line.itemsize]


def test_a_line_that_ends_the_round_at_once_is_worth_its_outcome():
    outcomes = set()
    for seed in range(8):
        state, world = world_at(seed, deck_size=1)
        view = state.view(state.turn)
        move = next(move for move in view.legal if move.endswith("deck"))
        worth = played_line(world, shipped_desks().careful, MOVE_CODES[move])
        state.play(move)
        outcome = (view.seat in state.winners) / len(state.winners)
        assert worth == pytest.approx(outcome, abs=1e-6)
        outcomes.add(outcome)
    assert outcomes >= {0, 1}


def reckless_move(view):
    """The lowest card that fits, whatever it opens."""
    moves = [move for move in view.legal if move.endswith("deck")]
    return min(moves, key=lambda move: (move.startswith("discard"), MOVE_CODES[move] & 15))


@pytest.mark.parametrize("reckless", [True, False])
def test_the_network_tells_a_reckless_player_from_a_careful_one(reckless):
    desk, right = shipped_desks().reckless, 0
    for seed in range(20):
        state, bot = GAME.new(seed), tablee.bot(GAME, "medium", seed)
        while state.ply < 24:
            view = state.view(state.turn)
            state.play(reckless_move(view) if reckless and state.turn else bot.choose(view))
        right += suspects(encode(GAME, state.view(0)), desk) == reckless
    assert right >= 16
