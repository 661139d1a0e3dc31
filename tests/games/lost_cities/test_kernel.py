"""The kernel against the readable rules."""

import itertools
import json
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import tablee
from tablee.ai.compiled import playouts
from tablee.ai.compiler import kernel
from tablee.games.lost_cities import habits
from tablee.games.lost_cities.ai import kernel as rules
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.codec import MOVE_CODES, blank_state, encode, restack

pytestmark = pytest.mark.slow

RECORDS = sorted((Path(__file__).parents[2] / "records").glob("lost-cities-*.json"))
OPTIONS = [
    {"rules": name, "expeditions": colours, "rounds": rounds, "take_back": take_back}
    for name, colours, rounds, take_back in itertools.product(
        ("one-to-ten", "two-to-ten"), (5, 6), (1, 3), (False, True)
    )
]
BEGIN, WAIT = -1, -2


def label(options):
    return "-".join(map(str, options.values()))


@kernel
def advance(state, move, legal):
    """Make the move, if any. Returns the number of legal moves, and the scores."""
    if move == BEGIN:
        rules.deal(state)
    elif move != WAIT:
        rules.play(state, move)
    return rules.legal_moves(state, legal), rules.score_of(state, 0), rules.score_of(state, 1)


def compare(readable, choose):
    """Play both to the end, or until `choose` gives None."""
    state, move, dealt = blank_state(readable.game), BEGIN, 0
    legal = np.zeros(at.MAX_MOVES, np.int64)
    while True:
        count, *scores = advance(state, move, legal)
        if len(readable.shuffles) > dealt:
            restack(state, readable.shuffles[dealt])
            dealt += 1
            count, *scores = advance(state, WAIT, legal)
        texts = readable.view(readable.turn).legal
        assert sorted(legal[:count].tolist()) == sorted(map(MOVE_CODES.get, texts))
        assert scores == readable.scores()
        assert (count == 0) == (readable.winners is not None)
        text = choose(texts) if count else None
        if text is None:
            return state
        assert state[at.TURN] == readable.turn
        readable.play(text)
        move = MOVE_CODES[text]


def taste(rng, liking):
    """A random player that draws from the deck this often. Near 0, it meets the stall rule."""

    def choose(legal):
        move = rng.choice(legal)
        return move.rsplit(" ", 1)[0] + " deck" if rng.random() < liking else move

    return choose


@pytest.mark.parametrize("options", OPTIONS, ids=label)
def test_seeded_games_agree_at_every_move(options):
    game = tablee.load("lost-cities", **options)
    for seed in range(220 if options["rounds"] == 1 else 30):
        compare(game.new(seed), taste(random.Random(seed), 0.8 if seed % 10 else 0))


@pytest.mark.parametrize("options", [{}, {"expeditions": 6, "rounds": 3}], ids=label)
def test_games_agree_when_each_seat_draws_from_its_own_end(options):
    game = tablee.load("lost-cities", draws="own-end", **options)
    for seed in range(20):
        compare(game.new(seed), taste(random.Random(seed), 0.8))


@pytest.mark.parametrize("take_back", [False, True])
def test_games_that_stall_agree(take_back):
    rng, forced = random.Random(0), []

    def choose(legal):
        from_piles = [move for move in legal if not move.endswith("deck")]
        forced.append(not from_piles)
        return rng.choice([move for move in from_piles if "discard" in move] or legal)

    compare(tablee.load("lost-cities", take_back=take_back).new(0), choose)
    assert sum(forced) > 20


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_the_reference_records_agree_at_every_move(path):
    record = json.loads(path.read_text())
    readable = tablee.load("lost-cities", **record["options"]).new(shuffles=record["shuffles"])
    moves = iter(record["moves"])
    compare(readable, lambda _legal: next(moves))
    assert (readable.scores(), readable.winners) == (record["scores"], record["winners"])


@pytest.mark.parametrize("options", [*OPTIONS, OPTIONS[-1] | {"draws": "own-end"}], ids=label)
def test_a_view_gives_back_all_that_is_public(options):
    readable, rng = tablee.load("lost-cities", **options).new(1), random.Random(1)
    stop = 70 * options["rounds"]
    true = compare(readable, lambda legal: rng.choice(legal) if readable.ply < stop else None)
    seen = encode(readable.game, readable.view(0))
    for public in (slice(at.COLOURS, at.HANDS), slice(at.STALL, at.DECK)):
        assert seen[public].tolist() == true[public].tolist()
    assert sorted(seen[at.HANDS].tobytes()) == sorted(true[at.HANDS].tobytes())


def test_a_state_remembers_how_each_seat_has_played():
    game = tablee.load("lost-cities", rules="two-to-ten")
    hands = ["Yx", "Y3", "Y7", "B2", "B3", "B4", "B5", "B6"]
    hands += ["Y5", "W2", "W3", "W4", "W5", "W6", "W7", "W8"]
    rest = list((Counter(game.deck()) - Counter(hands)).elements())
    readable = game.new(shuffles=[hands + rest])
    for put in ("play Yx", "discard Y5", "play Y3", "play W2", "play Y7", "discard W3"):
        readable.play(f"{put} draw deck")
    state = encode(game, readable.view(0))
    # Seat 0 passed over Y2, then Y4 and Y6. Y5 was on the pile, so it was not awaited.
    assert state[at.SKIPS : at.SKIPS + 2].tolist() == [3, 0]
    manners = [put >> 3 for put in state[at.RECENT].tobytes()[: habits.REMEMBERED]]
    assert manners == [habits.STEPPED + 2, habits.STEPPED + 1, habits.WAGERED, 0]


def test_random_play_has_its_known_averages():
    result = tablee.simulate(
        tablee.load("lost-cities", rules="two-to-ten"), ["random"] * 2, 100_000
    )
    assert result.scores.mean() == pytest.approx(-31.7, abs=0.3)
    assert result.moves / 100_000 == pytest.approx(143.4, abs=0.3)


@pytest.mark.parametrize("options", OPTIONS, ids=label)
def test_the_fast_playouts_play_like_plain_rejection_sampling(options):
    game, games = tablee.load("lost-cities", **options), 6000
    fast = tablee.simulate(game, ["random"] * 2, games)
    kit = game.brain().kit
    rows = playouts.start_rows(
        kit, playouts.StartingPoint(blank_state(game), playouts.FRESH_DEAL), games, 1
    )
    moves = playouts.play_on(kit, rows, np.full((games, 2), playouts.RANDOM))
    legal = np.zeros(at.MAX_MOVES, np.int64)
    scores = np.array([advance(row[: at.SIZE], WAIT, legal)[1:] for row in rows])
    assert fast.moves == pytest.approx(moves, rel=0.01)
    assert fast.scores.mean() == pytest.approx(scores.mean(), abs=4 * scores.std() / games**0.5)
