"""Reviews of whole games: blunders, accuracy, hints and `tablee analyse`."""

import gc
import json
from itertools import count

import pytest

import tablee
from tablee.ai.review import analysis, judging
from tablee.ai.review.analysis import review
from tablee.ai.review.commentary import commentary
from tablee.ai.review.hints import hint, why_best
from tablee.core.records import positions
from tests.support.commands import tablee_command
from tests.support.games.blunders import game_with_a_blunder
from tests.support.games.chances import errors_in
from tests.support.games.records import reference_record

pytestmark = pytest.mark.slow

each_game = pytest.mark.parametrize("name", tablee.game_names())


def opening(record, moves):
    return record | {"moves": record["moves"][:moves], "scores": None, "winners": None}


def check_figures(record, result):
    """No figure of a review contradicts its neighbour, nor the hint for the same position."""
    comments = {comment.ply: comment for comment in commentary(record, result).comments}
    for state in positions(record):
        view = state.view(state.turn)
        assert (state.ply in comments) == (len(view.legal) > 1)
        if state.ply % 7 == 0 and state.ply in comments:
            decision = next(each for each in result["decisions"] if each["ply"] == state.ply)
            advice = hint(state.game, view)
            assert (advice.chance in (0, 1)) == (decision["before"] in (0, 1))
            if advice.move == decision["move"]:
                assert (decision["grade"], decision["before"]) == ("best", advice.chance)
                later = why_best(state.game, view, judging.values_of(decision))
                assert str(later.reason) == str(advice.reason)
    for each in result["decisions"]:
        shown = comments[each["ply"]]
        assert each["cost"] == pytest.approx(each["before"] - each["after"]) and each["cost"] >= 0
        made = next(choice for choice in shown.choices if choice.move == each["move"])
        assert (shown.before, shown.after) == (shown.choices[0].chance, made.chance)
        if "counted_at" in each:
            assert comments[each["counted_at"]].is_slip and shown.grade == "put-off"
        is_charged = "counted_at" not in each and "unchecked" not in each
        assert shown.is_slip == (is_charged and shown.before - shown.after >= 3)
        first = shown.choices[0]
        assert (each["grade"] == "best") == (made is first)
        assert (made.rank == 1) == (made.chance >= first.chance and made.lead >= first.lead)
    assert all(0 < accuracy <= 100 for accuracy in result["accuracy"])


@each_game
def test_a_planted_blunder_is_found_and_the_swings_add_up(name):
    games = (game_with_a_blunder(tablee.load(name), seed) for seed in count())
    state, ply = next((state, ply) for state, ply in games if ply is not None and ply < 40)
    # A review's work grows with the game, so only one game is reviewed at full length.
    if name != "lost-cities":
        state = tablee.replay(opening(state.record(), ply + 1))
        state.leave(0)
    steps = []
    result = review(state.record(), lambda done, total: steps.append(done / total))

    assert ply in [mistake["ply"] for mistake in errors_in(result)]
    assert steps == sorted(steps)
    check_figures(state.record(), result)
    assert steps[-1] == 1
    assert len(result["chances"]) == state.ply + 1
    assert all(sum(row) == pytest.approx(1, abs=0.001) for row in result["chances"])
    for seat, swing in enumerate(result["seats"]):
        share = (seat in state.winners) / len(state.winners)
        assert -1 <= swing["choices"] <= 0 <= swing["gifts"] <= 1 and abs(swing["luck"]) <= 1
        assert sum(swing.values()) == pytest.approx(share - 0.5, abs=0.001)


def test_a_move_is_judged_only_by_what_its_player_could_know():
    record = opening(reference_record("lost-cities-random"), 10)
    (order,) = record["shuffles"]
    other_future = record | {"shuffles": [order[:30] + order[:29:-1]]}
    found, other = (errors_in(review(each, budget=0.3)) for each in (record, other_future))
    assert found == other != []


def test_a_review_keeps_no_view_of_each_move(monkeypatch):
    """Each holds all the moves before it, so memory would grow with the square of the length."""
    alive, judge = [], judging.Judge.consider

    def counting(self, view, *more):
        if len(view.moves) == 39:
            alive.append(sum(type(each) is type(view) for each in gc.get_objects()) - before)
        return judge(self, view, *more)

    kind = type(tablee.load("lost-cities").new().view(0))
    before = sum(type(each) is kind for each in gc.get_objects())
    monkeypatch.setattr(judging.Judge, "consider", counting)
    monkeypatch.setattr(judging, "MOST_SUSPECTS", 1)
    review(opening(reference_record("lost-cities-default"), 40), budget=0.02)
    assert 1 <= alive[0] <= 4


def test_a_resignation_ends_the_chart_and_is_not_called_luck():
    left = [{"seat": 0, "ply": 2, "reason": "resign"}]
    result = review(opening(reference_record("lost-cities-default"), 2) | {"left": left})
    assert result["chances"][-1] == [0, 1]
    assert result["seats"][0]["choices"] < -0.2


@each_game
def test_a_hint_is_a_legal_move_with_a_reason(name):
    game = tablee.load(name)
    view = game.new(seed=3).view(0)
    advice = hint(game, view)
    assert advice.move in view.legal
    assert 0.1 < advice.chance < 0.9
    assert len(str(advice.reason)) > 10


def test_the_command_shows_the_same_review_as_text_and_as_json(tmp_path):
    left = [{"seat": seat, "ply": 14, "reason": "resign"} for seat in (0, 1)]
    record = opening(reference_record("time-splicers-rare-100"), 14) | {"left": left}
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    result = json.loads(tablee_command("analyse", path, "--json").stdout)
    text = tablee_command("analyse", path).stdout
    assert result["chances"][-1] == [0, 0, 1]
    assert errors_in(result)
    assert sum(each["choices"] + each["gifts"] for each in result["seats"]) == pytest.approx(
        0, abs=1e-3
    )
    assert all(mistake["best"] in text for mistake in errors_in(result))
    assert ("but went unchecked" in text) == any("unchecked" in d for d in result["decisions"])


def test_a_review_with_no_work_for_playouts_does_not_pass_for_a_clean_one(monkeypatch):
    monkeypatch.setattr(analysis, "SHORT_GAME", float("inf"))
    record = reference_record("lost-cities-random")
    result = review(record, budget=0.02)
    shown = commentary(record, result)
    assert max(result["accuracy"]) < 80
    assert sum(comment.label == "Unchecked" for comment in shown.comments) > 10
    assert all("unchecked" in verdict for verdict in shown.verdicts)


def test_the_chart_of_an_unfinished_game_ends_on_the_seats_own_view():
    record = opening(reference_record("lost-cities-default"), 4)
    result = review(record, budget=0.02)
    result["chances"][-1] = [0.02, 0.98]
    shown = commentary(record, result)
    assert shown.last_chances == [comment.after / 100 for comment in shown.comments[-2:]]


def test_a_card_thrown_away_with_the_game_won_is_no_mistake():
    game = tablee.load("lost-cities")
    for seed in count():
        state, bots = (
            game.new(seed),
            [tablee.bot(game, level, seed) for level in ("strong", "random")],
        )
        while (view := state.view(state.turn)).deck_size > 4 or state.turn:
            if state.winners:
                break
            state.play(bots[state.turn].choose(view))
        if view.legal and view.scores[0] - view.scores[1] > 80:
            best = tablee.evaluate(game, view)[0].move
            waste = best.replace("play", "discard")
            if best != waste in view.legal and game.previews(view)["moves"][best]["change"] >= 7:
                break
    judge = judging.Judge(game, 1.0)
    judge.consider(view, waste)
    list(judge.confirm(3))
    (decision,) = judge.decisions()
    assert decision["cost"] < 0.01 < 5 < decision["points"]
    assert (decision["grade"], decision["kind"]) == ("good", None)


def test_a_very_long_record_gets_a_smaller_budget_and_says_so(monkeypatch):
    monkeypatch.setattr(analysis, "LONG_GAME", 2)
    record = opening(reference_record("lost-cities-default"), 8)
    result = tablee.review(record)
    assert result["budget"] == 0.25 and commentary(record, result).hurried


@pytest.mark.parametrize(
    ("winner", "loser", "verdict"),
    [
        ((-0.1, 0.12), (-0.12, 0.1), "the cards decided"),
        ((-0.48, 0.5), (-0.49, 0.47), "Every player made costly mistakes"),
        ((-0.4, 0.8), (-0.49, 0.09), "The choices decided"),
    ],
)
def test_the_cards_are_blamed_only_for_a_game_that_was_evenly_and_soundly_played(
    winner, loser, verdict
):
    review = {"decisions": [], "chances": [[1, 0]], "accuracy": [60, 50], "budget": 1}
    review["seats"] = [{"choices": choices, "gifts": gifts} for choices, gifts in (winner, loser)]
    record = reference_record("lost-cities-default")
    assert all(verdict in each for each in commentary(record, review).verdicts)
    assert all("not over" in each for each in commentary(opening(record, 9), review).verdicts)
