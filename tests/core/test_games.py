"""Loading a game, dealing it and typing its moves, with the refusals of each."""

import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tablee
from tests.support.games.records import reference_record


def test_the_three_games_are_installed():
    assert tablee.game_names() == ["lost-cities", "schotten-totten", "time-splicers"]


def test_importing_and_playing_load_no_server_or_compiler():
    program = (
        "import sys, tablee\n"
        "for name in tablee.game_names():\n"
        "    game = tablee.load(name); state = game.new()\n"
        "    state.play(tablee.bot(game, 'random').choose(state.view(0)))\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "tablee.games.time_splicers" in loaded
    assert not {"numba", "llvmlite", "fastapi", "uvicorn", "sqlalchemy", "jax"} & set(loaded)


@pytest.mark.parametrize(
    ("name", "options", "error", "choices"),
    [
        ("chess", {}, tablee.UnknownGame, "lost-cities, schotten-totten, time-splicers"),
        ("lost-cities", {"colour": 1}, tablee.InvalidOption, "rules, expeditions, rounds"),
        ("lost-cities", {"rules": "boxed"}, tablee.InvalidOption, "one-to-ten, two-to-ten"),
        ("lost-cities", {"rounds": True}, tablee.InvalidOption, "1, 3"),
        ("lost-cities", {"take_back": 1}, tablee.InvalidOption, "False, True"),
        ("time-splicers", {"players": 7}, tablee.InvalidOption, "2.*6"),
        ("time-splicers", {"goal": "7"}, tablee.InvalidOption, "1–15"),
    ],
)
def test_a_bad_choice_is_refused_with_the_good_ones(name, options, error, choices):
    with pytest.raises(error, match=choices) as caught:
        tablee.load(name, **options)
    assert isinstance(caught.value, ValueError)


def test_a_seed_repeats_a_deal_and_no_seed_does_not():
    game = tablee.load("lost-cities")
    assert game.new(seed=0).shuffles == game.new(seed=0).shuffles != game.new(seed=1).shuffles
    assert game.new().shuffles != game.new().shuffles


def test_a_bad_later_shuffle_leaves_the_state_as_it_was():
    record = reference_record("time-splicers-2-players")
    state = tablee.load("time-splicers").new(shuffles=[record["shuffles"][0], ["B1"]])
    with pytest.raises(tablee.InvalidShuffle, match="Shuffle 2"):
        for move in record["moves"]:
            before = state.copy()
            state.play(move)
    assert (state.record(), state.view(0)) == (before.record(), before.view(0))


def test_a_seat_must_exist():
    with pytest.raises(tablee.TableeError, match="0 to 1"):
        tablee.load("lost-cities").new().view(-1)


def test_a_refusal_crosses_between_processes_whole():
    with pytest.raises(tablee.IllegalMove) as caught:
        tablee.load("lost-cities").new().play("fly")
    again = pickle.loads(pickle.dumps(caught.value))
    assert (str(again), again.rule) == (str(caught.value), "notation")


WORDS = st.sampled_from(
    ["play", "discard", "draw", "deck", "move", "end", "R5", "gX", "B", "٣", "²"]
)
TYPED = st.lists(WORDS | st.text(st.characters(exclude_categories=()), max_size=4), max_size=5)


@settings(max_examples=300)
@given(st.sampled_from(tablee.game_names()), TYPED)
def test_any_typed_text_is_a_move_or_a_one_line_refusal(name, words):
    game = tablee.load(name)
    try:
        move = game.parse_move(" ".join(words))
    except tablee.IllegalMove as error:
        assert len(str(error).encode().splitlines()) == 1
    else:
        assert game.parse_move(str(move)) == move
