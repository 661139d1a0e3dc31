"""The last cards: known positions, and the solvers against a plain search on the readable rules."""

import json
import random
from itertools import islice

import pytest

import tablee
from tests.support.paths import ROOT

pytestmark = pytest.mark.slow

ALL_BUT_LOST, ALL_BUT_WON = 0.001, 0.999


def evaluated(name):
    state = tablee.replay(json.loads((ROOT / "tests/positions" / f"{name}.json").read_text()))
    view = state.view(state.turn)
    return state.game, view, {value.move: value for value in tablee.evaluate(state.game, view)}


def test_a_position_that_is_lost_in_every_deal_reads_under_one_percent():
    _game, _view, values = evaluated("cities-lost-in-every-deal")
    assert all(0 < value.chance < 0.01 and not value.exact for value in values.values())


def test_every_way_to_force_a_tie_is_worth_a_half():
    _game, _view, values = evaluated("cities-forced-tie")
    ties = [values[f"play G10 draw {source}"] for source in ("deck", "B", "W")]
    assert [(value.chance, value.lead) for value in ties] == [(0.5, 0)] * 3
    assert max(value.chance for value in values.values()) == 0.5


def test_a_win_in_all_seven_deals_is_certain_and_is_played():
    game, view, values = evaluated("stones-forced-win")
    assert (values["play R2 at 4"].chance, values["play R2 at 4"].exact) == (1, True)
    assert values[str(tablee.bot(game, "expert").choose(view))].chance == 1
    assert all(value.exact == (value.chance in (0, 1)) for value in values.values())


def test_when_every_move_loses_none_gives_up_any_chance():
    _game, _view, values = evaluated("stones-every-move-loses")
    assert "play Y2 at 1" in values
    assert {(value.chance, value.error, value.exact) for value in values.values()} == {(0, 0, True)}


def test_a_last_card_with_too_many_lines_is_sampled_and_says_how_far_off_it_may_be():
    game, view, sampled = evaluated("stones-too-wide-to-count")
    best, *others = sampled.values()
    assert all(value.error > 0 for value in others)
    assert not any(value.exact for value in sampled.values())
    solved = {value.move: value for value in tablee.evaluate(game, view, 10)}
    assert (solved[best.move].chance, solved[best.move].exact) == (1, True)
    for value in others:
        loss = 1 - solved[value.move].chance
        assert best.chance - value.chance == pytest.approx(loss, abs=2 * value.error)


@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("cities-one-lucky-rollout", "play G6 draw deck"),
        ("cities-clear-move-misjudged", "play Y2 draw Y"),
    ],
)
def test_just_before_the_solver_a_chance_is_what_the_move_wins_when_played_out(name, move):
    game, view, values = evaluated(name)
    scores = tablee.rollouts(game, view, ["strong"] * 2, 500, move=move).scores
    won = (scores[:, view.turn] > scores[:, 1 - view.turn]).mean()
    assert values[move].chance == pytest.approx(won, abs=0.1)


def after(state, move):
    (twin := state.copy()).play(move)
    return twin


def can_force(state, seat, lead, waits):
    """Whether a seat can end that far ahead, with open hands. `waits` limit draws from piles."""
    if state.winners is not None:
        return state.scores()[seat] - state.scores()[1 - seat] >= lead

    def is_wait(move):
        return " draw " in move and not move.endswith("deck")

    moves = sorted(map(str, state.legal_moves()), key=lambda m: (is_wait(m), "discard" in m))
    fewer = [left - (each == state.turn) for each, left in enumerate(waits)]
    results = (
        can_force(after(state, move), seat, lead, fewer if is_wait(move) else waits)
        for move in moves
        if waits[state.turn] or not is_wait(move)
    )
    return any(results) if state.turn == seat else all(results)


def plain_share(deal, move, waits=(0, 0)):
    return sum(can_force(after(deal, move), deal.turn, lead, waits) for lead in (0, 1)) / 2


def endings(game, deck_size, level="easy"):
    for seed in range(1000):
        state, bot = game.new(seed), tablee.bot(game, level, seed)
        while state.winners is None and state.view(None).deck_size > deck_size:
            state.play(bot.choose(state.view(state.turn)))
        if state.winners is None:
            yield state.view(state.turn)


def every_deal(game, view):
    deals = (game.sample_state(view, seed) for seed in range(100))
    return list({str(sorted(deal.view(1 - view.turn).hand)): deal for deal in deals}.values())


@pytest.mark.parametrize("claims", ["after-play", "before-play"])
def test_with_one_card_left_a_stones_move_is_worth_the_deals_that_it_wins(claims):
    game, mixed = tablee.load("schotten-totten", claims=claims), 0
    narrow = (view for view in endings(game, 1, "medium") if len(view.legal) == 6)
    while mixed < 2:
        values = tablee.evaluate(game, view := next(narrow))
        if len({value.chance for value in values}) > 1:
            deals = every_deal(game, view)
            for value in values[0], values[-1]:
                wins = sum(plain_share(deal, value.move) for deal in deals)
                assert value.chance == pytest.approx(wins / 7, abs=1e-4)
                assert value.exact == (wins in (0, 7))
                mixed += 0 < wins < 7


@pytest.mark.parametrize("options", [{}, {"rules": "two-to-ten", "take_back": True}], ids=str)
@pytest.mark.parametrize("deck_size", [1, 2, 3])
def test_a_cities_move_that_reads_decided_is_so_in_a_plain_search(options, deck_size):
    game, rng, checked = tablee.load("lost-cities", **options), random.Random(0), 0
    # A plain search cannot afford the solver's three waits each, and seldom needs them.
    waits = (2, 2) if deck_size < 3 else (1, 1)
    close = (view for view in endings(game, deck_size) if abs(view.scores[0] - view.scores[1]) < 15)
    while checked < 6:
        values = tablee.evaluate(game, view := next(close))
        if values[0].chance >= ALL_BUT_WON and values[-1].chance <= ALL_BUT_LOST:
            for share, wanted in (1, ALL_BUT_WON), (0, ALL_BUT_LOST):
                value = rng.choice([each for each in values if abs(each.chance - wanted) < 0.002])
                deal = game.sample_state(view, checked)
                assert plain_share(deal, value.move, waits) == share, value
                assert value.exact == (deck_size == 1) == (value.chance == share)
                checked += 1


@pytest.mark.parametrize(("name", "deck_size"), [("lost-cities", 1), ("schotten-totten", 0)])
def test_nothing_is_certain_with_rounds_to_come(name, deck_size):
    game = tablee.load(name, rounds=3)
    for view in islice((view for view in endings(game, deck_size) if not view.past_rounds), 8):
        assert all(0 < each.chance < 1 and not each.exact for each in tablee.evaluate(game, view))
