"""A loss is stated by fresh deals, whatever the evaluation suspected."""

import json
from pathlib import Path

import numpy as np
import pytest

import tablee
from tablee.ai.bots.brain import MoveValue
from tablee.ai.review import judging, puzzles
from tablee.ai.review.commentary import commentary_so_far
from tablee.ai.review.grades import percent_in_words, shown_percent
from tablee.ai.review.reasons import Explanation
from tablee.coaching.exercises import Exercise
from tablee.core.text import _

POSITIONS = Path(__file__).parents[2] / "positions"


def position(name):
    state = tablee.replay(json.loads((POSITIONS / f"{name}.json").read_text()))
    return state, state.view(state.turn)


class NoisyBrain:
    """Every move but the first loses the same on average."""

    point_worth = 0.01

    def __init__(self, loss, spread):
        self.loss, self.spread, self.deals = loss, spread, []

    def playout_cost(self, _view):
        return 0.001

    def play_out_moves(self, view, _moves, first, deals):
        self.deals += range(first, first + deals)
        gaps = np.random.default_rng([len(view.moves), first]).normal(self.loss, self.spread, deals)
        return np.stack([gaps, 0 * gaps], axis=1), np.zeros((deals, 2))


def judged(monkeypatch, brain, turns=1, work=100, reason=None, best_changes=False):
    """Seat 0 keeps a card for some turns, and the evaluation charges 20 points each time."""
    game = tablee.load("lost-cities")
    state = game.new(0)
    kept = state.view(0).hand[0]

    def evaluate(_game, view, _budget, _moves):
        verb = "discard" if best_changes and len(view.moves) % 4 else "play"
        best = f"{verb} {kept} draw deck"
        others = [MoveValue(move, 0.4, 0, 0.05) for move in view.legal if move != best]
        return [MoveValue(best, 0.6, 0), *others]

    monkeypatch.setattr(judging, "evaluate", evaluate)
    monkeypatch.setattr(judging, "brain_of", lambda _game: brain)
    monkeypatch.setattr(judging, "measure", lambda *_arguments: [])
    monkeypatch.setattr(judging, "explain", lambda *_arguments: reason)
    judge = judging.Judge(game, 1)
    for _ply in range(2 * turns):
        view = state.view(state.turn)
        move = f"discard {view.hand[-1]} draw deck"
        if state.turn == 0:
            judge.consider(view, move)
        state.play(move)
    assert judge.decisions() == []
    list(judge.confirm(work))
    return judge.decisions()


@pytest.mark.parametrize(("loss", "grade"), [(0, "good"), (0.09, "mistake"), (0.3, "blunder")])
def test_the_cost_is_that_of_the_fresh_deals(monkeypatch, loss, grade):
    brain = NoisyBrain(loss, 0.05)
    (decision,) = judged(monkeypatch, brain)
    assert (decision["grade"], decision["cost"]) == (grade, pytest.approx(loss, abs=0.025))
    assert brain.deals == list(range(len(brain.deals)))


def test_a_loss_that_the_work_cannot_tell_from_luck_is_no_mistake(monkeypatch):
    brain = NoisyBrain(0.1, 3)
    (decision,) = judged(monkeypatch, brain, work=0.1)
    assert (decision["grade"], decision["cost"], len(brain.deals)) == ("good", 0, 64)
    assert decision["unchecked"]


def first_comment(decision):
    state = tablee.load("lost-cities").new(0)
    state.play(decision["move"])
    return commentary_so_far(state.record(), [decision]).comments[0]


def test_an_uncharged_move_is_not_shown_as_good_and_its_figures_agree(monkeypatch):
    (unchecked,) = judged(monkeypatch, NoisyBrain(0.2, 0.01), work=0)
    put_off = {key: value for key, value in unchecked.items() if key != "unchecked"}
    for decision, grade in (unchecked, "unchecked"), (put_off | {"counted_at": 2}, "put-off"):
        shown = first_comment(decision)
        assert (shown.grade, shown.is_slip, shown.before, shown.after) == (grade, False, 60, 40)
        assert [each.chance for each in shown.choices if each.move == shown.move] == [40]


def test_a_move_that_nothing_beats_shares_the_first_place(monkeypatch):
    (decision,) = judged(monkeypatch, NoisyBrain(0, 0.01))
    shown = first_comment(decision)
    assert [each.rank for each in shown.choices] == [1, 1, 3, 4]
    assert (shown.grade, shown.choices[1].move) == ("good", shown.move)


def test_a_rough_estimate_is_not_stated_even_if_it_looks_significant():
    values = [MoveValue("best", 0.6, 0), MoveValue("made", 0.55, 0, 0.05)]
    suspect = judging.Suspect(None, values, values[1])
    suspect.gap.add([1] * 9 + [0] * 23, [0] * 32)
    assert suspect.gap.least > 0.06 and not suspect.is_measured


def test_a_move_put_off_for_three_turns_is_one_mistake(monkeypatch):
    first, *later = judged(monkeypatch, NoisyBrain(0.2, 0.01), turns=3)
    assert first["grade"] == "blunder"
    assert [(each["kind"], each["cost"], each["counted_at"]) for each in later] == [
        (None, 0, 0)
    ] * 2


@pytest.mark.parametrize(
    ("reason", "slips"),
    [(Explanation("late", _("Late."), None, fact=_("It scores.")), 1), (None, 3)],
)
def test_an_oversight_repeated_for_the_same_reason_is_one_mistake(monkeypatch, reason, slips):
    brain = NoisyBrain(0.2, 0.01)
    decisions = judged(monkeypatch, brain, turns=3, reason=reason, best_changes=True)
    assert sum(each["grade"] == "blunder" for each in decisions) == slips


@pytest.mark.parametrize(
    ("chance", "exact", "words"),
    [
        (0, True, "0%"),
        (1, True, "100%"),
        (0, False, "under 1%"),
        (0.009, False, "under 1%"),
        (0.012, False, "1%"),
        (0.999, False, "over 99%"),
    ],
)
def test_only_what_is_exact_reads_as_certain(chance, exact, words):
    assert str(percent_in_words(shown_percent(MoveValue("", chance, 0, exact=exact)))) == words


@pytest.mark.slow
def test_no_move_is_a_mistake_where_every_move_loses():
    state, view = position("stones-every-move-loses")
    judge = judging.Judge(state.game, 1)
    judge.consider(view, "play Y2 at 1")
    list(judge.confirm(3))
    (decision,) = judge.decisions()
    assert (decision["before"], decision["cost"], decision["kind"]) == (0, 0, None)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cities-unsound-puzzle", "stones-unsound-puzzle"])
def test_a_position_with_no_clear_move_is_no_puzzle(name):
    state, view = position(name)
    assert puzzles.solution(state.game, view) is None


@pytest.mark.parametrize(
    ("made", "answer", "is_right"),
    [(0.49, 0.77, True), (0.49, 0.74, False), (0.74, 0.77, True), (0.74, 0.76, False)],
)
def test_an_answer_must_win_back_half_of_the_loss_and_be_no_mistake(made, answer, is_right):
    state = tablee.load("lost-cities").new(0)
    moves = state.view(state.turn).legal
    values = [
        MoveValue(move, chance, 0) for move, chance in zip(moves, (0.8, answer, made), strict=False)
    ]
    assert Exercise(state, values, made=moves[2]).is_right(moves[1]) == is_right


@pytest.mark.slow
def test_a_puzzle_states_the_chances_that_its_playouts_gave(monkeypatch):
    state, view = position("cities-clear-move-misjudged")
    values = tablee.evaluate(state.game, view)
    gloomy = [MoveValue(each.move, each.chance / 2, each.lead, each.error) for each in values]
    monkeypatch.setattr(puzzles, "evaluate", lambda *_arguments: gloomy)
    monkeypatch.setattr(puzzles, "_is_obvious", lambda *_arguments: False)
    best, *others = puzzles.solution(state.game, view)
    chances, _leads = state.game.brain().play_out_moves(
        view, [best.move, others[0].move], 5000, 300
    )
    assert [best.chance, others[0].chance] == pytest.approx(chances.mean(axis=0), abs=0.12)


@pytest.mark.slow
def test_moves_that_force_the_same_tie_are_all_right():
    state, view = position("cities-forced-tie")
    values = tablee.evaluate(state.game, view)
    ties = [value.move for value in values if value.chance == pytest.approx(0.5, abs=0.005)]
    assert len(ties) >= 3 and all(map(Exercise(state, values).is_right, ties))
    assert puzzles.solution(state.game, view) is None
