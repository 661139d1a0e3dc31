"""The arena: rotated seats, intervals, forfeits and saved records."""

import json
import random
import statistics

import pytest

import tablee
from tablee.ai.research.arena import ArenaGame, Match, standings
from tablee.ai.research.intervals import estimate_mean, estimate_rate
from tests.support.commands import assert_refused, tablee_command

FAULTY = "tests.support.games.faulty_bots"


def test_each_deal_is_played_from_every_seat():
    match = Match(tablee.load("time-splicers", players=3, max_rounds=2), ["random"] * 3)
    first, second = match.play(deals=2, jobs=1)
    assert [game.entrants for game in first] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    assert len({tuple(game.record["shuffles"][0]) for game in first}) == 1
    assert first[0].record["shuffles"] != second[0].record["shuffles"]


def test_results_do_not_depend_on_the_number_of_processes():
    match = Match(tablee.load("lost-cities"), ["random", "random"], seed=3)
    assert list(match.play(deals=4, jobs=2)) == list(match.play(deals=4, jobs=1))


def test_standings_follow_a_bot_through_the_seats_and_split_ties():
    deal = [
        ArenaGame([0, 1], {"scores": [30, 10], "winners": [0]}, {}),
        ArenaGame([1, 0], {"scores": [5, 5], "winners": [0, 1]}, {}),
    ]
    ahead, behind = standings(["a", "b"], [deal])
    assert (ahead.win_rate.mean, ahead.margin.mean) == (0.75, 10)
    assert (behind.win_rate.mean, behind.margin.mean) == (0.25, -10)


def test_intervals_hold_the_truth_about_19_times_in_20():
    rng = random.Random(0)
    rates = means = 0
    for _match in range(400):
        # A deal's two games always agree, so counting games would make intervals too narrow.
        deals = [float(rng.random() < 0.7) for _deal in range(60)]
        rate, mean = estimate_rate(deals, 2), estimate_mean(deals)
        rates += rate.low <= 0.7 <= rate.high
        means += mean.low <= 0.7 <= mean.high
    assert 0.92 < rates / 400 < 0.98
    assert 0.91 < means / 400 < 0.98


def test_a_clean_sweep_still_has_an_interval():
    assert estimate_rate([1.0] * 5, 2).low == pytest.approx(0.722, abs=0.001)


def test_a_bot_that_raises_forfeits_and_the_others_play_on():
    game = tablee.load("time-splicers", players=3, max_rounds=5)
    (games,) = Match(game, [f"{FAULTY}:Crash", "random", "random"]).play(deals=1, jobs=1)
    for outcome in games:
        assert outcome.forfeits == {0: "raised KeyError: 'lost my notes'"}
        assert outcome.entrants.index(0) not in tablee.replay(outcome.record).winners


def test_an_illegal_move_forfeits_with_its_reason_shown():
    arguments = "arena", "lost-cities", f"{FAULTY}:Cheat", "random", "--games=3", "--jobs=1"
    assert "forfeited 4×: illegal move “play [bold]R99”" in tablee_command(*arguments).stdout
    cheat, honest = json.loads(tablee_command(*arguments, "--json").stdout)["bots"]
    assert (cheat["win_rate"]["mean"], honest["win_rate"]["mean"]) == (0, 1)


def test_saved_records_replay_and_are_never_overwritten(tmp_path):
    arguments = "arena", "lost-cities", "random", "random", "--games=2", "--save", tmp_path
    assert tablee_command(*arguments, "-o", "take-back=True").returncode == 0
    saved = [tablee.replay(json.loads(path.read_text())) for path in tmp_path.iterdir()]
    assert [state.game.options["take_back"] for state in saved] == [True, True]
    assert [state.game.options["draws"] for state in saved] == ["own-end", "own-end"]
    assert_refused(tablee_command(*arguments), "already saved")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("lost-cities random genius", "random, beginner, easy, casual, medium, strong, expert"),
        ("lost-cities random nowhere:bot", "No module named 'nowhere'"),
        ("lost-cities random random random", "cannot be played by 3"),
        ("lost-cities random random -o rounds=2", "1, 3"),
    ],
)
def test_a_bad_match_is_refused(arguments, cause):
    assert_refused(tablee_command("arena", *arguments.split()), cause)


def test_few_deals_get_a_wide_interval_and_equal_ones_none():
    assert estimate_mean([-14.0] * 3).low is None
    for samples, quantile in ([1, -1], 12.706), ([1, 0, -1], 4.303), ([1, -1] * 2, 3.182):
        error = statistics.stdev(samples) / len(samples) ** 0.5
        assert estimate_mean(samples).high == pytest.approx(quantile * error, rel=0.01)
