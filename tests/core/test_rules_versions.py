"""A game plays under its own version of the rules, wherever it goes."""

import copy
import pickle

import pytest

import tablee
from tablee.core.options import Option
from tablee.core.registry import make_game
from tablee.core.text import Text
from tablee.games.lost_cities import LostCities
from tablee.games.time_splicers import TimeSplicers
from tablee.tables.thinking import jobs
from tests.support.games.records import reference_record


def test_new_games_use_the_newest_and_the_version_is_no_option():
    old, new = tablee.load("time-splicers", rules_version=1), tablee.load("time-splicers")
    assert (old.rules_version, new.rules_version, TimeSplicers.rules_version) == (1, 2, 2)
    assert old.options == new.options
    assert old.preset == new.preset == TimeSplicers.presets[0]
    assert old.new(seed=5).shuffles == new.new(seed=5).shuffles
    with pytest.raises(tablee.InvalidOption, match="no option “rules_version”"):
        TimeSplicers.for_players(2, {"rules_version": 1})


@pytest.mark.parametrize("version", [1, 2])
def test_the_version_goes_wherever_the_game_does(version):
    game = TimeSplicers.for_players(3, {"goal": 4}, version)
    twins = [
        eval(repr(game)),
        copy.deepcopy(game),
        pickle.loads(pickle.dumps(game.new(0))).game,
        tablee.replay(game.new(0).record()).game,
        jobs._game(jobs.recipe(game)),
    ]
    assert all((twin.rules_version, twin.options) == (version, game.options) for twin in twins)


def test_a_record_with_no_version_has_the_first():
    record = reference_record("time-splicers-3-players")
    record.pop("rules_version", None)
    assert tablee.replay(record).record()["rules_version"] == 1


@pytest.mark.parametrize("version", [0, 3, "1", True, 1.0])
def test_an_unknown_version_is_refused_with_the_known_ones(version):
    with pytest.raises(tablee.InvalidOption, match=r"no rules version .* plays: 1, 2\."):
        tablee.load("time-splicers", rules_version=version)


def test_older_versions_are_played_only_by_a_game_that_lists_them():
    class Revised(LostCities):
        rules_version = 2

    assert Revised.for_players(2, {}).new(0).record()["rules_version"] == 2
    with pytest.raises(tablee.InvalidOption, match=r"plays: 2\."):
        Revised.for_players(2, {}, 1)


def test_a_game_can_read_its_version_while_it_is_made():
    class Revised(LostCities):
        rules_version, older_rules_versions = 2, (1,)

        def __init__(self, /, **options):
            self.given = self.rules_version, options
            super().__init__(**options)

    assert make_game(Revised, {"rules_version": 1, "rounds": 3}).given == (1, {"rounds": 3})


def test_a_game_may_have_an_option_by_that_name():
    class Editions(LostCities):
        declared_options = (
            *LostCities.declared_options,
            Option("rules_version", 4, (4, 5), Text("")),
        )

    game = make_game(Editions, {"rules_version": 5})
    assert (game.options["rules_version"], game.rules_version) == (5, 1)
