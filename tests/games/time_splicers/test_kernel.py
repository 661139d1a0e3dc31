"""The compiled rules against the readable ones, move by move."""

import json
import random
from collections import Counter
from pathlib import Path

import numba
import numpy as np
import pytest

import tablee
from tablee.core.records import positions
from tablee.games.time_splicers.ai import codec
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.codec import determinize, hide
from tablee.games.time_splicers.ai.kernel import deal, legal_moves, play
from tablee.games.time_splicers.ai.playouts import random_move
from tablee.games.time_splicers.moves import ALL_MOVES

pytestmark = pytest.mark.slow

RECORDS = sorted((Path(__file__).parents[2] / "records").glob("time-splicers-*.json"))
CODES = {move: codec.move_code(text) for text, move in ALL_MOVES.items()}


@numba.njit
def trace(state, moves, departures, seen, legal, counts):
    deal(state)
    for ply in range(len(moves) + 1):
        state[at.LEFT], state[at.UNPAID] = departures[ply]
        hide(state, state[at.TURN], seen[ply])
        counts[ply] = legal_moves(state, legal[ply])
        if ply < len(moves):
            play(state, moves[ply])


@numba.njit
def sample(seen, rng, worlds, moves):
    for row in range(len(worlds)):
        determinize(seen, worlds[row], rng)
        moves[row] = random_move(seen, rng)


def kernel_trace(finished):
    """What the mover sees and may do before each move and at the end, dealt the same cards."""
    state = codec.stacked(finished.game, finished.shuffles)
    moves = np.array([CODES[ALL_MOVES[move]] for move in finished.record()["moves"]])
    seen = np.zeros((len(moves) + 1, at.SIZE), np.int64)
    legal = np.zeros((len(seen), at.MAX_MOVES), np.int64)
    counts = np.zeros(len(seen), np.int64)
    departures = np.zeros((len(seen), 2), np.int64)
    for gone in finished.view(None).left:
        departures[gone.ply :] += 1 << gone.seat, (finished.game.rules_version > 1) << gone.seat
    trace(state, moves, departures, seen, legal, counts)
    return seen, [sorted(row[:count].tolist()) for row, count in zip(legal, counts, strict=True)]


def any_game(rng, **fixed):
    return tablee.load(
        "time-splicers",
        players=rng.randint(2, 6),
        goal=rng.choice([1, 2, 3, 7, 15]),
        vortex=rng.randint(0, 8),
        freeze=rng.randint(0, 8),
        max_rounds=rng.choice([1, 3, 6, 12, 25]),
        **fixed,
    )


def lively_move(moves, rng):
    """Uniform play seldom builds a timeline, so it would meet few collapses."""
    plays = [move for move in moves if move.verb == "play"]
    return rng.choice(plays if plays and rng.random() < 0.8 else moves)


def assert_same_positions(record):
    seen, legal = kernel_trace(tablee.replay(record))
    for state in positions(record):
        expected = codec.encode(state.game, state.view(state.turn))
        assert seen[state.ply].tolist() == expected.tolist(), f"ply {state.ply}"
        assert legal[state.ply] == sorted(CODES[move] for move in state.legal_moves())


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_reference_records(path):
    assert_same_positions(json.loads(path.read_text()))


def test_thousands_of_games_under_any_options():
    rng = random.Random(1)
    events = Counter()
    for seed in range(2000):
        state = any_game(rng).new(seed)
        steps = []
        while True:
            moves = state.legal_moves()
            steps.append((sorted(map(CODES.get, moves)), state.scores(), state.turn))
            if not moves:
                break
            state.play(lively_move(moves, rng))
        seen, legal = kernel_trace(state)
        scores = seen[:, at.CRYSTALS : at.CRYSTALS + state.game.players].tolist()
        assert list(zip(legal, scores, seen[:, at.TURN].tolist(), strict=True)) == steps, seed
        last = state.view(state.turn)
        assert seen[-1].tolist() == codec.encode(state.game, last).tolist(), seed
        events.update(event.kind for event in last.events)
        if seed % 20 == 0:
            assert_same_positions(state.record())
    assert len(events) == 8, "some kind of event was never met"


@pytest.mark.parametrize("version", [1, 2])
def test_games_in_which_seats_leave(version):
    rng, collapses = random.Random(version), Counter()
    for seed in range(150):
        state = any_game(rng, rules_version=version).new(seed)
        stayed = list(range(state.game.players))
        while moves := state.legal_moves():
            if len(stayed) > 2 and rng.random() < 0.1:
                state.leave(stayed.pop(rng.randrange(len(stayed))))
            seat = state.turn
            state.play(lively_move(moves, rng))
            if seat not in stayed:
                events = state.view(None).events
                collapses.update(
                    event.crystals
                    for event in events
                    if event.ply == state.ply - 1 and event.kind in ("partial", "complete")
                )
        assert_same_positions(state.record())
    assert set(collapses) == ({1, 2} if version == 1 else {0})


def late_view():
    """A position after a reshuffle, with a card known to be in another hand."""
    rng = random.Random(2)
    state = tablee.load("time-splicers", players=3).new(2)
    while True:
        view = state.view(state.turn)
        known = set(view.kept) & set(state.game.unseen(view))
        if 0 < len(known) < 4 and len(view.legal) > 5 and view.deck_size > 10:
            return state.game, view, known
        state.play(lively_move(state.legal_moves(), rng))


def samples(game, view, count):
    worlds, moves = np.zeros((count, at.SIZE), np.int64), np.zeros(count, np.int64)
    sample(codec.encode(game, view), np.ones(1, np.int64), worlds, moves)
    return worlds, moves


def test_random_moves_are_uniform():
    game, view, _known = late_view()
    drawn = Counter(samples(game, view, 2000 * len(view.legal))[1].tolist())
    assert set(drawn) == set(map(codec.move_code, view.legal))
    assert all(1800 < count < 2200 for count in drawn.values())


def test_determinizations_fit_the_view_and_vary():
    game, view, known = late_view()
    worlds, _moves = samples(game, view, 300)
    others = [at.HAND + seat for seat in range(game.players) if seat != view.seat]
    assert (
        worlds[:, others].sum(axis=1) + worlds[:, at.DECK] == codec.set_of(game.unseen(view))
    ).all()
    assert not (worlds[:, at.DECK] & codec.set_of(known)).any()
    assert (worlds[:, at.HAND + view.seat] == codec.set_of(view.hand)).all()
    assert len(set(worlds[:, others[0]])) > 250
