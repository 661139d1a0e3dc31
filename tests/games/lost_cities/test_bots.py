"""Lost Cities' bots: the order of their strength, their search and their chances."""

import numpy as np
import pytest

import tablee
from tablee.ai.compiled.decisions import EXPERT, decide_of, new_memory
from tablee.ai.compiled.search import TRIALS
from tablee.games.lost_cities.ai.codec import CARD_CODES, encode
from tablee.games.lost_cities.ai.layout import DECK, DECK_SIZE, HANDS
from tests.support.games.chances import chances_by_move

pytestmark = pytest.mark.slow

GAME = tablee.load("lost-cities")
VARIANTS = [{}, {"rules": "two-to-ten", "rounds": 3}, {"expeditions": 6, "take_back": True}]


def positions(game, seed, level="medium"):
    state, bot = game.new(seed), tablee.bot(game, level, seed, budget=0.01)
    while state.winners is None:
        yield state
        state.play(bot.choose(state.view(state.turn)))


@pytest.mark.parametrize("options", VARIANTS, ids=str)
@pytest.mark.parametrize(("stronger", "weaker"), [("easy", "random"), ("medium", "easy")])
def test_each_level_beats_the_one_below(options, stronger, weaker):
    scores = tablee.simulate(tablee.load("lost-cities", **options), [weaker, stronger], 800).scores
    assert np.mean(scores[:, 1] > scores[:, 0]) > 0.6


def test_even_a_hurried_expert_outscores_medium():
    margins = []
    for seed in range(200):
        state, seat = GAME.new(seed // 2), seed % 2
        bots = tablee.bot(GAME, "expert", seed, budget=0.001), tablee.bot(GAME, "medium", seed)
        while state.winners is None:
            state.play(bots[state.turn != seat].choose(state.view(state.turn)))
        margins.append(state.scores()[seat] - state.scores()[1 - seat])
    assert np.mean(margins) > 5


@pytest.mark.parametrize("options", VARIANTS, ids=str)
@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_bots_finish_without_leaning_on_the_stall_rule(options, level):
    game = tablee.load("lost-cities", **options)
    stalls = [state.view(0).stall for seed in range(3) for state in positions(game, seed, level)]
    assert max(stalls) < 30


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_the_stand_in_beats_random(options):
    game = tablee.load("lost-cities", **options)
    brain, bot, wins = game.brain(), tablee.bot(game, "random", 0), 0
    for seed in range(10):
        state = game.new(seed)
        while state.winners is None:
            view = state.view(state.turn)
            state.play(bot.choose(view) if state.turn else brain.stand_in(view, seed))
        wins += state.winners == [0]
    assert wins >= 9


def test_search_deals_exactly_the_hidden_cards_and_never_reads_them():
    kit, rng = GAME.brain().kit, np.random.default_rng(0)
    evaluator = new_memory(kit, 0.01)
    race = evaluator.race
    searched = 0
    for state in positions(GAME, 5):
        view = state.view(state.turn)
        values = []
        for _deal in range(2):
            row = encode(GAME, view)
            row[HANDS + 1 - view.seat], row[DECK:] = rng.integers(2**62), rng.integers(11)
            decide_of(kit)(row, EXPERT, evaluator, np.zeros(1, np.int64))
            values.append(race.values[: len(view.legal)].tolist())
        assert values[0] == values[1]
        if race.statistics[: len(view.legal), TRIALS].any():
            searched += 1
            hand = list(race.world[HANDS + 1 - view.seat].tobytes())
            deck = race.world[DECK : DECK + row[DECK_SIZE]].tolist()
            known = [CARD_CODES[card] for card in view.known[1 - view.seat]]
            unseen = [CARD_CODES[card] for card in view.unseen(GAME.deck())]
            assert sorted(hand + deck) == sorted(known + unseen)
            assert all(hand.count(card) >= known.count(card) for card in known)
    assert searched > 10


def test_a_move_that_ends_the_game_is_assessed_exactly():
    checked = 0
    for seed in range(10):
        last = next(state for state in positions(GAME, seed) if state.view(0).deck_size == 1)
        for move, chance in chances_by_move(GAME.brain(), last.view(last.turn), 0.1).items():
            after = last.copy()
            after.play(move)
            if after.winners:
                checked += 1
                share = (last.turn in after.winners) / len(after.winners)
                assert chance == pytest.approx(share, abs=1e-6)
    assert checked > 50


@pytest.mark.parametrize("rounds", [1, 3])
def test_chances_are_calibrated(rounds):
    game = tablee.load("lost-cities", rounds=rounds)
    forecasts, hits = [], []
    for seed in range(150):
        chances = []
        for state in positions(game, seed):
            if state.ply % (10 * rounds) == 9:
                chances.append(game.brain().chances([state.view(0), state.view(1)]))
        forecasts += map(max, chances)
        hits += [int(np.argmax(pair)) in state.winners for pair in chances]
    assert np.mean(forecasts) > 0.65
    assert np.mean(hits) == pytest.approx(np.mean(forecasts), abs=0.06)
