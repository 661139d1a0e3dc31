"""Reasons come from where paired playouts differ, and lessons' exercises hold on fresh deals."""

import json
import re
from itertools import permutations
from statistics import fmean

import numpy as np
import pytest

import tablee
from tablee.ai.bots.brain import MoveValue
from tablee.ai.review import deepening, hints, reasons
from tablee.ai.review.lessons import EXERCISES, shipped_cases
from tablee.coaching.exercises import Exercise
from tablee.core.languages import translate
from tests.support.games.questions import CITIES
from tests.support.paths import ROOT

pytestmark = pytest.mark.slow

GAMES = "lost-cities", "schotten-totten", "time-splicers"
FRESH = 9_000_000


def position(name):
    state = tablee.replay(json.loads((ROOT / "tests/positions" / f"{name}.json").read_text()))
    return state.game, state.view(state.turn)


def reason_against(name, worse):
    game, view = position(name)
    best = tablee.evaluate(game, view, moves=[worse])[0].move
    return reasons.why(game, view, best, worse)


def test_a_number_played_too_soon_is_blamed_for_the_wagers_and_only_for_their_share():
    found = reason_against("cities-wait-for-a-wager", "play B2 draw deck")
    text = str(found.text)
    assert found.kind == "early-number" and found.marks[0].part == "0B"
    gap, share = re.search(r"Oceania ends (\d+).* 3 wagers .* about (\d+) of", text).groups()
    assert int(gap) / 2 < int(share) <= int(gap) and "the 1" not in text


def test_a_strong_colour_started_too_late_is_blamed_on_the_turns_left():
    text = str(hints.hint(*position("cities-points-in-hand")).reason)
    assert "Americas wager commits you to that colour with only 1 turn left." in text


def test_a_wrong_card_on_the_last_turn_is_not_blamed_on_the_draw():
    game = tablee.load("lost-cities")
    kinds = set()
    for seed in range(40):
        state, player = game.new(seed), tablee.bot(game, "casual", seed)
        while (view := state.view(state.turn)).deck_size > 1:
            state.play(str(player.choose(view)))
        ending = [move for move in view.legal if move.endswith("deck")]
        leads = {}
        for move in ending:
            (trial := state.copy()).play(move)
            leads[move] = trial.scores()[view.turn] - trial.scores()[1 - view.turn]
        for good, bad in permutations(ending, 2):
            if cause := game.comparison(view, good, bad).decisive_cause():
                assert f"scores {leads[good] - leads[bad]} point" in str(cause.fact)
                kinds.add(cause.kind)
    assert kinds == {"missed-play"}


def test_a_fifth_card_beside_a_13_is_not_blamed_on_close_numbers():
    text = "time-splicers_hand.B3R10VF_table.B9B11B13G3_meeples.B9.G3_crystals.5.5"
    game, view = tablee.parse_position(text)
    assert "with the 13" in str(game.compare_moves(view, "move B11", "play B3").text)


def test_a_reason_names_its_move():
    text = str(reason_against("stones-the-other-move", "play R1 at 3").text)
    assert "“Play red 1 at stone 3”" in text and "other move" not in text


@pytest.mark.parametrize("name", GAMES)
def test_the_worst_move_has_a_reason_with_advice(name):
    game = tablee.load(name)
    state, player, found = game.new(3), tablee.bot(game, "medium", 3), []
    while len(found) < 6:
        view = state.view(state.turn)
        best, *_others, worst = [*(values := tablee.evaluate(game, view, 0.02)), values[-1]]
        if best.chance - worst.chance > 0.15:
            found.append(game.compare_moves(view, best.move, worst.move))
        state.play(player.choose(view))
    assert all(reason and reason.kind in game.mistake_kinds for reason in found)


def test_a_hint_is_compared_with_the_move_that_comes_to_mind():
    game, view = tablee.parse_position(CITIES)
    obvious = game.brain().stand_in(view, 0)
    others = [move for move in view.legal if move != obvious]
    values = [MoveValue(move, 0.6 - n / 50, 0) for n, move in enumerate([*others, obvious])]
    assert hints.rival_of(game, view, values).move == obvious


def test_the_expeditions_add_up_to_the_lead():
    game, view = tablee.parse_position(CITIES)
    moves, brain = ["discard Yx draw deck", "play R10 draw deck"], game.brain()
    scores = brain.measure_parts(view, moves, 0, 600)[0][..., 0]
    by_parts = (scores[..., :6].sum(-1) - scores[..., 6:].sum(-1)).mean(0)
    # Playouts take the luck of the draw out of a lead, which leaves its mean as it is.
    assert by_parts == pytest.approx(brain.play_out_moves(view, moves, 0, 600)[1].mean(0), abs=3)


def test_a_deeper_look_shrinks_each_error_and_nears_the_playouts():
    game, view = tablee.parse_position(CITIES)
    values = tablee.evaluate(game, view)
    values, tally, errors = [values[0], values[-1]], deepening.Tally(), []
    for _slice in range(3):
        tally = deepening.deepen(game, view, values, tally)
        errors.append(deepening.deepened(values, tally)[1].error)
    assert values[1].error > errors[0] > errors[1] > errors[2] > 0
    chances = game.brain().play_out_moves(view, [each.move for each in values], FRESH, 800)[0]
    best, worst = deepening.deepened(values, tally)
    assert best.chance - worst.chance == pytest.approx(
        np.mean(chances[:, 0] - chances[:, 1]), abs=0.05
    )


@pytest.mark.parametrize("name", GAMES)
def test_every_kind_has_one_lesson_whose_exercises_hold_on_fresh_deals(name):
    game = tablee.load(name)
    assert 5 <= len(game.lessons) <= 6
    assert sorted(kind for lesson in game.lessons for kind in lesson.kinds) == sorted(
        game.mistake_kinds
    )
    for lesson in game.lessons:
        cases, gaps = shipped_cases(type(game))[lesson.name], []
        assert len({case.position for case in cases}) == 1 + EXERCISES
        assert all(
            translate(text, "fr") != str(text) for text in (lesson.idea, lesson.figure, lesson.rule)
        )
        for case in cases:
            state, best = game.new(0, position=case.position), case.values[0].move
            exercise = Exercise(state, case.values, case.made)
            assert [exercise.is_right(each.move) for each in case.values[::-1]] == [False] + [
                True
            ] * (len(case.values) - 1)
            assert (
                reasons.explain(game, exercise.view, best, case.made, case.evidence).kind
                in lesson.kinds
            )
            chances = game.brain().play_out_moves(exercise.view, [best, case.made], FRESH, 100)[0]
            gaps.append(fmean(chances[:, 0] - chances[:, 1]))
        assert fmean(gaps) > 0.04 and min(gaps) > 0, lesson.name
