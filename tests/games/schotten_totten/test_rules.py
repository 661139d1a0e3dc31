"""The rules, case by case."""

import random
from itertools import combinations

import pytest

import tablee
from tablee.games.schotten_totten.cards import DECK
from tablee.games.schotten_totten.formations import FormationKind, formation
from tests.support.games.schotten_totten_deals import game_by, played


@pytest.mark.parametrize(
    ("cards", "kind", "total"),
    [
        ("G6 G4 G5", FormationKind.COLOUR_RUN, 15),
        ("B1 R1 Y1", FormationKind.THREE_OF_A_KIND, 3),
        ("G9 G1 G2", FormationKind.COLOUR, 12),
        ("R3 G2 G4", FormationKind.RUN, 9),
        ("B9 G1 G2", FormationKind.SUM, 12),
        ("B3 G3 G4", FormationKind.SUM, 10),
    ],
)
def test_formations(cards, kind, total):
    assert formation(tuple(cards.split())) == (kind, total)


FIVES = "B5@1 R1@1 G5@1 R2@1 Y5@1"
ALL_FIVES = "B5@7 G5@7 O5@8 P5@8 R5@9 Y5@9"


@pytest.mark.parametrize(
    ("script", "hand", "proof"),
    [
        ("R7@1 B1@2 R8@1 B2@3 R9@1", "", ()),
        (FIVES, "", None),
        (FIVES, "R3", None),
        (f"{FIVES} R3@2 O1@3", "", ("R3",)),
        (f"{ALL_FIVES} B2@1 R3@1 G3@1 O4@1 Y4@1", "", ("B5", "G5", "O5", "P5", "R5", "Y5")),
    ],
)
def test_proofs_rest_on_the_table_alone(script, hand, proof):
    claims = played(script, (hand, "")).view(None).claims
    assert [(claim.stone, claim.is_early, claim.proof) for claim in claims] == (
        [] if proof is None else [(0, True, proof)]
    )


def test_a_tie_goes_to_the_side_that_was_complete_first():
    state = played("B2@1 R3@1 G3@1 O4@1 Y4@1 P2@1")
    assert state.view(None).owners[0] is None
    state.play(state.legal_moves()[0])
    assert state.view(None).owners[0] == 0


def test_a_claim_that_waits_is_made_as_the_next_turn_begins():
    state = played("R7@1 B1@2 R8@1 B2@3 R9@1", claims="before-play")
    assert (state.scores(), "at 1" in str(state.legal_moves()[0])) == ([0, 0], True)
    state.play(state.legal_moves()[0])
    assert state.scores() == [1, 0]


@pytest.mark.parametrize(
    ("move", "rule", "words"),
    [
        ("play B9 at 1", "claimed", "Stone 1 has been claimed"),
        ("play B9 at 2", "full", "three cards at stone 2"),
        ("play R7 at 5", "not-in-hand", "no red 7"),
        ("pass", "must-play", "nowhere to play"),
        ("play Z1 at 5", "notation", "“z1” is not a card"),
        ("play B9", "notation", "names a stone"),
        ("play B9 at 10", "notation", "no stone “10”"),
        ("play B9 at 3 now", "notation", "is not a move"),
    ],
)
def test_refusals_name_the_rule(move, rule, words):
    state = played("R7@1 B1@2 R8@1 G1@2 R9@1 O3@2 Y1@5", ("", "B9"))
    with pytest.raises(tablee.IllegalMove, match=words) as refusal:
        state.play(move)
    assert refusal.value.rule == rule


def test_the_loser_starts_the_next_round_and_the_points_add_up():
    state = game_by("random", 3, rounds=3)
    view = state.view(None)
    starters = [each.starter for each in view.past_rounds] + [view.starter]
    assert starters == [0, *(1 - each.winner for each in view.past_rounds)]
    assert all(each.points[each.winner] == 5 > min(each.points) for each in view.past_rounds)
    last = [view.scores[s] - sum(each.points[s] for each in view.past_rounds) for s in (0, 1)]
    assert (max(last), min(last)) == (5, view.owners.count(last.index(min(last))))
    assert state.ending.reason == "rounds"


def test_each_claim_holds_against_every_filling_and_its_proof_is_enough():
    rng, early = random.Random(0), 0
    for seed in range(12):
        state, made = tablee.load("schotten-totten").new(seed), 0
        while moves := state.legal_moves():
            state.play(rng.choice(moves))
            view = state.view(None)
            for claim in view.claims[made:]:
                side = view.sides[1 - claim.seat][claim.stone]

                def best(gone, side=side):
                    free = [card for card in DECK if card not in (*gone, *side)]
                    return max(formation(side + way) for way in combinations(free, 3 - len(side)))

                assert best(view.on_the_table()) == claim.against <= claim.formation
                assert {*claim.proof} <= view.on_the_table()
                assert best(claim.proof) <= claim.formation
                early += claim.is_early
            made = len(view.claims)
    assert early > 10


def test_a_position_prints_with_each_stone_pointing_at_its_owner():
    state = played("R7@1 B1@2 R8@1 B2@3 R9@1")
    lines = str(state).splitlines()
    assert lines[0] == "Schotten Totten, round 1 of 1, deck 37, seat 1 to move"
    assert [line[:14] for line in lines[4:7]] == ["     B1   B2", "(1)v (2)  (3) ", "R7"]
    assert ">R9</text>" in state._repr_svg_()
