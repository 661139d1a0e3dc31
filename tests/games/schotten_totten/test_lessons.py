"""What the tutorial and the rules page say beats what, against every three cards of the deck."""

from itertools import combinations

import tablee
from tablee.games.schotten_totten.cards import DECK
from tablee.games.schotten_totten.formations import FormationKind, formation
from tests.support.games.schotten_totten_deals import played

GAME = tablee.load("schotten-totten")


def beating(mine, theirs=""):
    """Every way to complete `theirs` that beats `mine`."""
    mine, theirs = tuple(mine.split()), tuple(theirs.split())
    ways = combinations([card for card in DECK if card not in mine + theirs], 3 - len(theirs))
    return {way: made for way in ways if (made := formation(theirs + way)) > formation(mine)}


def said(words):
    [text] = [str(step.say) for step in GAME.tutorial().steps if words in str(step.say)]
    return text


def test_the_tutorial_names_all_that_beats_three_eights():
    def name(made):
        return (
            "a colour run" if made.kind == FormationKind.COLOUR_RUN else f"three {made.total // 3}s"
        )

    names = set(map(name, beating("R8 B8 O8").values()))
    assert names == {"a colour run", "three 9s"}
    assert all(each in said("Three 8s") for each in names)


def test_the_tutorial_names_all_that_beats_its_run_and_its_colour():
    assert {way[0][1] for way in beating("B2 G3 Y4", "R3 O4")} == {"5"}
    assert "a 5 would beat you" in said("Between two runs")
    assert set(beating("B5 B7 B9", "Y2 Y3")) == {("Y1",), ("Y4",)}
    assert "yellow 1 and yellow 4 are on the table" in said("They hope")


def test_the_examples_of_the_rules_page_hold():
    assert not beating("R7 R8 R9")
    assert set(beating("B5 G5 Y5", "R1 R2")) == {("R3",)}
    # Red 3 is a proof anywhere but at that stone.
    owners = [
        played(f"B5@1 R1@1 G5@1 R2@1 Y5@1 R3@{stone} O1@5").view(None).owners[0] for stone in (9, 1)
    ]
    assert owners == [0, 1]
