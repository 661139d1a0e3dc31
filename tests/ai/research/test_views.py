"""Observing and playing out from a view, and refusing one that is not of the game."""

import copy
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import tablee
from tablee.ai.bots.generic import GenericBrain
from tablee.batch import Batch
from tablee.core.view import Departure

pytestmark = pytest.mark.slow

GAMES = [tablee.load("lost-cities"), tablee.load("time-splicers", players=3, max_rounds=30)]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def position(game, moves, seed=1):
    state, rng = game.new(seed), random.Random(seed)
    while state.ply < moves and (legal := state.legal_moves()):
        state.play(rng.choice(legal))
    return state


def movers_view(game, moves):
    """The first from this ply on that has a choice."""
    state = position(game, moves)
    while len(legal := state.legal_moves()) == 1:
        state.play(legal[0])
    return state.view(state.turn)


@each_game
def test_rollouts_agree_with_the_readable_rules(game, monkeypatch):
    view, bots = movers_view(game, 40), ["random"] * game.players
    fast = tablee.rollouts(game, view, bots, 4000, move=view.legal[0])
    monkeypatch.setattr(game, "brain", lambda: GenericBrain(game))
    slow = tablee.rollouts(game, view, bots, 150, move=view.legal[0])
    errors = 4 * fast.scores.std(axis=0) / 150**0.5
    assert (abs(fast.scores.mean(axis=0) - slow.scores.mean(axis=0)) < errors).all()
    assert fast.moves / 4000 == pytest.approx(slow.moves / 150, rel=0.05)


@each_game
@pytest.mark.parametrize("level", ["random", "easy"])
def test_rollouts_repeat_from_a_seed_on_any_threads(game, level):
    view, bots = position(game, 10).view(None), [level] * game.players
    one, two, other = (
        tablee.rollouts(game, view, bots, 60, seed, threads).scores
        for seed, threads in ((1, 1), (1, 2), (2, 1))
    )
    assert np.array_equal(one, two)
    assert not np.array_equal(one, other)


def test_a_last_move_has_its_exact_result_and_bad_ones_are_refused():
    game, bots = GAMES[0], ["random"] * 2
    finished = position(game, 10_000)
    view, move = movers_view(game, finished.ply - 1), finished.view(None).moves[-1]
    result = tablee.rollouts(game, view, bots, 5, move=move.upper())
    assert (result.scores.tolist(), result.moves) == ([finished.scores()] * 5, 5)
    with pytest.raises(tablee.IllegalMove, match="not among"):
        tablee.rollouts(game, finished.game.new(0).view(1), bots, 5, move=move)
    with pytest.raises(tablee.TableeError, match="over"):
        tablee.rollouts(game, finished.view(0), bots, 5)


@each_game
def test_a_batch_starts_and_starts_again_from_a_view(game):
    view, rng = movers_view(game, 30), np.random.default_rng(0)
    batch, expected, endings = Batch(game, 8, 0, view=view), tablee.observe(game, view), 0
    assert (batch.observations == expected).all()
    while endings < 8:
        batch.step((rng.random(batch.masks.shape) * batch.masks).argmax(axis=1))
        assert (batch.observations[batch.done] == expected).all()
        endings += batch.done.sum()


@each_game
def test_a_batchs_opponent_plays_the_other_seats_and_beats_random(game):
    batch, rng, rewards = Batch(game, 12, 0, opponent="easy"), np.random.default_rng(0), []
    seats = np.arange(12) % game.players
    while len(rewards) < 60:
        assert np.array_equal(batch.turns, seats)
        batch.step((rng.random(batch.masks.shape) * batch.masks).argmax(axis=1))
        rewards += batch.rewards[np.arange(12), seats][batch.done].tolist()
    assert np.mean(rewards) < -0.8 / (game.players - 1)


def test_a_copy_of_a_batch_keeps_its_opponent_and_its_view():
    batch = Batch(GAMES[0], 4, 0, "easy", movers_view(GAMES[0], 30))
    twin = copy.deepcopy(batch)
    for _step in range(120):
        for each in batch, twin:
            each.step(each.masks.argmax(axis=1))
        assert np.array_equal(batch.observations, twin.observations)


def test_an_unfinished_game_with_an_empty_table_is_refused():
    game, view = GAMES[1], GAMES[1].new(0).view(None)
    discards = view.discards + view.timelines[0].cards
    empty = replace(view, timelines=(), discards=discards, meeples=("displaced",) * 3)
    with pytest.raises(tablee.TableeError, match="no game can reach"):
        tablee.rollouts(game, empty, ["random"] * 3, 1)


def uses(game, view):
    yield lambda: tablee.bot(game, "expert", 0, 0.01).choose(view)
    yield lambda: tablee.observe(game, view)
    yield lambda: tablee.rollouts(game, view, ["easy"] * game.players, 2)
    yield lambda: Batch(game, 2, 0, view=view)


@pytest.mark.parametrize(
    ("name", "options", "moves", "cause"),
    [
        ("lost-cities", {"rounds": 3}, 200, "in round 2"),
        ("lost-cities", {"expeditions": 6}, 10, "6 expeditions"),
        ("lost-cities", {"rules": "two-to-ten"}, 10, "not this game's deck"),
        ("lost-cities", {"take_back": True}, 0, "legal moves"),
        ("time-splicers", {"players": 4}, 0, "4 players"),
        ("time-splicers", {"vortex": 8}, 0, "not this game's deck"),
        ("time-splicers", {"max_rounds": 500, "goal": 15}, 500, "would be over"),
    ],
)
def test_a_view_of_other_options_is_refused_with_the_mismatch(name, options, moves, cause):
    view = movers_view(tablee.load(name, **options), moves)
    for use in uses(tablee.load(name), view):
        with pytest.raises(tablee.TableeError, match=cause):
            use()


def test_a_view_that_goes_on_with_no_rival_is_refused():
    game = tablee.load("time-splicers")
    view = replace(game.new(seed=0).view(0), left=(Departure(1, 0, "resign"),))
    with pytest.raises(tablee.TableeError, match="no rival left"):
        tablee.bot(game, "medium").choose(view)


def test_numpy_numbers_are_welcome_and_other_things_are_named():
    game, bots = GAMES[0], ["random"] * 2
    view = game.new(seed=0).view(0)
    plain = tablee.rollouts(game, view, bots, 5, seed=3).scores
    again = tablee.rollouts(game, view, bots, np.int64(5), np.int64(3), threads=10**6).scores
    assert (again == plain).all()
    assert (Batch(game, 2, np.int64(3)).observations == Batch(game, 2, 3).observations).all()
    for call, cause in [
        (lambda: tablee.simulate(game, bots, 1e3), "whole number"),
        (lambda: tablee.simulate(game, bots, 10**12), "at most"),
        (lambda: tablee.observe("lost-cities", view), "tablee.load"),
        (lambda: tablee.rollouts(game, view.to_dict(), bots, 1), "view_from_dict"),
    ]:
        with pytest.raises(tablee.TableeError, match=cause):
            call()


def test_a_view_of_another_game_is_refused():
    for use in uses(GAMES[0], GAMES[1].new(0).view(0)):
        with pytest.raises(tablee.TableeError, match="it is a TimeSplicersView"):
            use()


def forged(value, rng, donor):
    """One thing changed, somewhere inside."""
    if isinstance(value, dict):
        key = rng.choice(sorted(value))
        return value | {key: forged(value[key], rng, donor)}
    if isinstance(value, list):
        place = rng.randrange(len(value) + 1)
        inner = [forged(each, rng, donor) for each in value[place : place + 1]]
        middle = rng.choice([inner, inner, [], value[:1] * 2, value * 20])
        return value[:place] + middle + value[place + 1 :]
    if isinstance(value, str):
        return rng.choice(donor.all_moves() if " " in value else [*donor.deck(), "?"])
    return rng.choice([-1, 0, 1, 7, 200, 2**70]) if type(value) is int else value


@each_game
@settings(max_examples=400)
@given(st.randoms(use_true_random=False))
def test_a_forged_view_gives_an_answer_or_a_refusal(game, rng):
    data = movers_view(game, 25).to_dict()
    # The log of events is typed, and no bot reads it.
    events = {"events": data.pop("events")} if "events" in data else {}
    view = game.view_from_dict(forged(data, rng, game) | events)
    for use in uses(game, view):
        try:
            assert use() is not None
        except tablee.TableeError as refusal:
            assert str(refusal)
