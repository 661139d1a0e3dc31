"""`tablee replay`, and the one-line errors that every command gives."""

import json

from tests.support.commands import assert_refused, tablee_command
from tests.support.games.records import RECORDS, reference_record


def test_it_prints_the_result():
    result = tablee_command("replay", RECORDS / "lost-cities-default.json")
    assert result.stdout.splitlines() == [
        "Lost Cities: 98 moves, finished",
        "  seat 0:   61",
        "  seat 1:  115  wins",
        "The last card of the deck was drawn.",
    ]


def test_json_from_standard_input():
    record = json.dumps(reference_record("time-splicers-3-players"))
    result = tablee_command("replay", "-", "--json", input=record)
    assert json.loads(result.stdout) == {
        "scores": [4, 7, 5],
        "winners": [1],
        "places": [2, 0, 1],
        "ending": "goal",
    }


def test_a_wrong_move_is_named():
    record = reference_record("lost-cities-default")
    record["moves"][4] = "play\nR99"
    assert_refused(tablee_command("replay", "-", input=json.dumps(record)), "Move 5")


def test_a_missing_file_is_named(tmp_path):
    assert_refused(tablee_command("replay", tmp_path / "lost.json"), "lost.json")


def test_a_wrong_flag_is_one_line_too():
    assert_refused(tablee_command("replay", "x", "--jsn"), "--jsn")


def test_version():
    assert tablee_command("--version").stdout.startswith("tablee 1.")
