"""`tablee.openspiel`, under OpenSpiel's own test and ours."""

import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

import tablee
import tablee.openspiel
from tests.support.games.records import reference_record

GAMES = [
    "tablee_lost_cities",
    "tablee_lost_cities(rules=two-to-ten,expeditions=6,take_back=True)",
    "tablee_time_splicers(max_rounds=25)",
    "tablee_time_splicers(players=5,goal=2,freeze=0,max_rounds=12)",
]


def advanced(name, actions, rng):
    state = pyspiel.load_game(name).new_initial_state()
    while state.is_chance_node() or len(state.history()) < actions:
        state.apply_action(rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_own_simulation_test_passes(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    "name", ["time-splicers-4-players", "lost-cities-six-colours-three-rounds"]
)
def test_a_record_replays_through_chance_nodes(name):
    record = reference_record(name)
    short_name = f"tablee_{record['game'].replace('-', '_')}"
    state = pyspiel.load_game(short_name, record["options"]).new_initial_state()
    cards = iter(card for order in record["shuffles"] for card in order)
    moves = iter(record["moves"])
    while not state.is_terminal():
        text = f"shuffle {next(cards)}" if state.is_chance_node() else next(moves)
        state.apply_action(state.string_to_action(text))
    assert [seat for seat, gain in enumerate(state.returns()) if gain > 0] == record["winners"]


@pytest.mark.parametrize("name", GAMES)
def test_resampling_keeps_one_information_state_and_changes_the_rest(name):
    rng = np.random.RandomState(0)
    state = advanced(name, 85, rng)
    seat = state.current_player()
    other = (seat + 1) % state.num_players()
    twin = state.resample_from_infostate(seat, rng.rand)
    assert twin.information_state_string(seat) == state.information_state_string(seat)
    assert twin.observation_tensor(seat) == state.observation_tensor(seat)
    assert twin.legal_actions() == state.legal_actions()
    assert twin.observation_string(other) != state.observation_string(other)


def test_an_information_state_remembers_the_order_of_draws():
    order = list(tablee.load("lost-cities").new(seed=1).shuffles[0])
    swapped = [*order[:16], order[18], order[17], order[16], *order[19:]]
    assert order != swapped
    states = []
    for cards in (order, swapped):
        state = pyspiel.load_game("tablee_lost_cities").new_initial_state()
        discards = [f"discard {order[place]} draw deck" for place in (0, 8, 1)]
        for text in (*(f"shuffle {card}" for card in cards), *discards):
            state.apply_action(state.string_to_action(text))
        states.append(state)
    first, second = states
    assert first.observation_string(0) == second.observation_string(0)
    assert first.information_state_string(0) != second.information_state_string(0)
    assert first.information_state_string(1) == second.information_state_string(1)


@pytest.mark.parametrize("name", GAMES[::2])
def test_the_python_ismcts_bot_plays(name):
    rng = np.random.RandomState(0)
    state = advanced(name, 0, rng)
    bot = ismcts.ISMCTSBot(state.get_game(), mcts.RandomRolloutEvaluator(1, rng), 1.4, 4)
    for _move in range(4):
        action = bot.step(state)
        assert action in state.legal_actions()
        state.apply_action(action)


def test_games_and_states_can_be_pickled():
    state = advanced(GAMES[3], 70, np.random.RandomState(0))
    assert str(pickle.loads(pickle.dumps(state))) == str(state)
    assert pickle.loads(pickle.dumps(state.get_game())).num_players() == 5


@pytest.mark.parametrize("version", [1, 2])
def test_a_wrapped_state_keeps_its_rules_version_and_its_places(version):
    state = tablee.load("time-splicers", rules_version=version).new(0)
    state.leave(0)
    wrapped = tablee.openspiel.from_state(state)
    assert pyspiel.load_game(str(wrapped.get_game())).rules.rules_version == version
    assert wrapped.returns() == [-1, 1]
