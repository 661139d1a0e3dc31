"""Moves typed in French."""

import re

import pytest

import tablee
from tablee.core.languages import translate

GAMES = {
    "lost-cities": tablee.load("lost-cities", expeditions=6),
    "schotten-totten": tablee.load("schotten-totten"),
    "time-splicers": tablee.load("time-splicers"),
}


@pytest.mark.parametrize("name", GAMES)
def test_every_move_can_be_typed_as_the_site_words_it_in_french(name):
    game = GAMES[name]
    for move in game.all_moves():
        assert str(game.parse_move(translate(game.describe(move), "fr"))) == move


@pytest.mark.parametrize(
    ("name", "typed", "move"),
    [
        ("lost-cities", "jouer R5 pioche", "play R5 draw deck"),
        ("lost-cities", "joue R5 piocher pioche", "play R5 draw deck"),
        ("lost-cities", "poser rouge 5 pioche bleu", "play R5 draw B"),
        ("lost-cities", "défausse Jx prends défausse blanche", "discard Yx draw W"),
        ("lost-cities", "DEFAUSSER 10 d'asie piocher B", "discard R10 draw B"),
        ("schotten-totten", "jouer G7 à 4", "play G7 at 4"),
        ("schotten-totten", "pose vert 7 sur 4", "play G7 at 4"),
        ("schotten-totten", "poser 4 violet borne 7", "play P4 at 7"),
        ("schotten-totten", "Passe", "pass"),
        ("time-splicers", "sauter V7", "jump G7"),
        ("time-splicers", "se déplacer J13", "move Y13"),
        ("time-splicers", "portail", "portal"),
        ("time-splicers", "gel", "freeze"),
        ("time-splicers", "fin du tour", "end"),
    ],
)
def test_short_french_is_read(name, typed, move):
    assert str(GAMES[name].parse_move(typed)) == move


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        # Vert or violet.
        ("lost-cities", "jouer V5 pioche", "“v5” is not a card"),
        ("schotten-totten", "jouer V7 à 4", "“v7” is not a card"),
        ("lost-cities", "jouer le 5 rouge", "where you draw"),
        ("lost-cities", "jouer R5 bleu vert", "is not a move"),
        ("schotten-totten", "jouer le 7 vert", "names a stone"),
        ("schotten-totten", "jouer le 7 vert à la borne 10", "no stone “10”"),
        # Not the green 4 at stone 7.
        ("schotten-totten", "jouer borne 4 vert 7", "is not a card"),
        ("time-splicers", "sauter", "needs a numbered card"),
        ("time-splicers", "le", "is not a move"),
    ],
)
def test_nothing_is_guessed(name, typed, cause):
    with pytest.raises(tablee.IllegalMove, match=cause):
        GAMES[name].parse_move(typed)


@pytest.mark.parametrize("name", GAMES)
def test_the_moves_that_a_french_refusal_gives_as_examples_are_french_moves(name):
    with pytest.raises(tablee.IllegalMove) as refusal:
        GAMES[name].parse_move("voler")
    _typed, *examples = re.findall(r"«\s(.+?)\s»", translate(refusal.value.text, "fr"))
    assert examples
    for example in examples:
        assert str(GAMES[name].parse_move(example)) != example


def test_a_stones_number_never_wraps_away_from_its_name_in_french():
    words = translate(GAMES["schotten-totten"].describe("play R7 at 8"), "fr")
    assert words.endswith("borne\N{NO-BREAK SPACE}8")
