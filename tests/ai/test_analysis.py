import gc
import json
from itertools import count

import pytest

import tablee
from tablee.ai import analysis
from tablee.ai.analysis import hint, review
from tests.support.blunders import game_with_a_blunder
from tests.support.commands import tablee_command
from tests.support.records import RECORDS, reference_record

pytestmark = pytest.mark.slow

each_game = pytest.mark.parametrize("name", tablee.game_names())


@pytest.fixture(autouse=True)
def short_survey(monkeypatch):
    monkeypatch.setattr(analysis, "SURVEY_BUDGET", 4.0)


def opening(record, moves):
    return record | {"moves": record["moves"][:moves], "scores": None, "winners": None}


@each_game
def test_a_planted_blunder_is_found_and_the_swings_add_up(name):
    games = (game_with_a_blunder(tablee.load(name), seed) for seed in count())
    state, ply = next((state, ply) for state, ply in games if ply is not None and ply < 40)
    steps = []
    result = review(state.record(), lambda done, total: steps.append(done / total))

    assert ply in [mistake["ply"] for mistake in result["mistakes"]]
    assert steps == sorted(steps)
    assert steps[-1] == 1
    assert len(result["chances"]) == state.ply + 1
    assert all(sum(row) == pytest.approx(1, abs=0.001) for row in result["chances"])
    for seat, swing in enumerate(result["seats"]):
        share = (seat in state.winners) / len(state.winners)
        assert swing["choices"] <= 0 <= swing["gifts"]
        assert sum(swing.values()) == pytest.approx(share - 0.5, abs=0.001)


def test_a_move_is_judged_only_by_what_its_player_could_know():
    record = opening(reference_record("lost-cities-random"), 10)
    (order,) = record["shuffles"]
    other_future = record | {"shuffles": [order[:30] + order[:29:-1]]}
    assert review(record)["mistakes"] == review(other_future)["mistakes"] != []


def test_a_review_keeps_no_view_of_each_move(monkeypatch):
    """Each holds all the moves before it, so memory would grow with the square of the length."""
    alive, judge = [], analysis._judge

    def counting(brain, view, *more, **look):
        if len(view.moves) == 39:
            alive.append(sum(type(each) is type(view) for each in gc.get_objects()) - before)
        return judge(brain, view, *more, **look)

    kind = type(tablee.load("lost-cities").new().view(0))
    before = sum(type(each) is kind for each in gc.get_objects())
    monkeypatch.setattr(analysis, "_judge", counting)
    review(opening(reference_record("lost-cities-default"), 40))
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


def test_the_command_shows_the_same_review_as_text_and_as_json():
    path = RECORDS / "time-splicers-rare-100.json"
    result = json.loads(tablee_command("analyse", path, "--json").stdout)
    text = tablee_command("analyse", path).stdout
    assert result["chances"][-1] == [0, 0, 1]
    assert result["mistakes"]
    assert all(mistake["better"] in text for mistake in result["mistakes"])
