"""Previews say what playing the move does, and the tutorial teaches what it promises."""

import random

import pytest

import tablee
from tablee.games.schotten_totten.formations import FormationKind
from tests.support.games.schotten_totten_deals import played

GAME = tablee.load("schotten-totten")


@pytest.mark.parametrize("claims", ["after-play", "before-play"])
def test_a_preview_names_the_stones_that_the_move_wins(claims):
    game, rng, won = tablee.load("schotten-totten", claims=claims), random.Random(0), 0
    for seed in range(4):
        state = game.new(seed)
        while legal := state.view(state.turn).legal:
            seat, move = state.turn, rng.choice(legal)
            preview = game.previews(state.view(seat))["moves"].get(move)
            before = state.view(None).owners
            state.play(move)
            if not preview:
                continue
            later = state.copy()
            if game.claims_wait and later.winners is None:
                later.play(rng.choice(later.legal_moves()))
            owners = later.view(None).owners
            gained = {s for s in range(9) if owners[s] == seat and before[s] is None}
            if not game.claims_wait:
                assert (gained, later.winners == [seat]) == (
                    {*preview["wins"]},
                    preview["wins_round"],
                )
            elif later.winners != [1 - seat]:
                assert gained >= {*preview["wins"]}
                assert all(owners[stone] == 1 - seat for stone in preview["loses"])
            assert later.winners == [seat] or not preview["wins_round"]
            won += len(preview["wins"])
    assert won > 8


def test_a_preview_names_what_a_card_keeps_open_and_what_the_hand_makes():
    view = played("G4@4 G3@1", ("G5 G9 R4 O1 P8 Y7", "")).view(0)
    moves = GAME.previews(view)["moves"]
    assert moves["play G5 at 4"]["prospect"] == {
        "best": [FormationKind.COLOUR_RUN, 15],
        "ways": [["G6"]],
        "in_hand": [FormationKind.COLOUR, 18],
    }
    assert moves["play R4 at 4"]["prospect"]["ways"] == [["B4"], ["O4"], ["P4"], ["Y4"]]
    assert moves["play O1 at 4"]["prospect"]["best"] == [FormationKind.SUM, 14]


def test_the_other_side_cannot_count_on_my_hand_though_a_proof_must():
    state = played("B5@1 R1@1 G5@1 R2@1 Y5@1 O9@9", ("R3", ""))
    aids = GAME.previews(state.view(0))
    contest = aids["tracker"]["stones"][0]
    assert (contest["outs"], contest["won_by"]) == (["R3"], None)
    assert contest["prospects"][1]["best"][0] == FormationKind.COLOUR
    assert aids["moves"]["play R3 at 5"]["wins"] == [0]
    assert GAME.previews(state.view(None))["tracker"]["stones"][0]["prospects"][1]["ways"] == [
        ["R3"]
    ]


def test_the_tutorial_shows_every_formation_a_tie_and_a_proof():
    tutorial = GAME.tutorial()
    state = GAME.new(shuffles=tutorial.shuffles)
    for move in filter(None, (step.move for step in tutorial.steps)):
        state.play(move)
    claims = state.view(0).claims
    assert {kind for claim in claims for kind, _total in (claim.formation, claim.against)} == {
        *FormationKind
    }
    assert [claim.stone for claim in claims if claim.formation == claim.against] == [4]
    assert [claim.proof for claim in claims if claim.is_early] == [("Y1", "Y4")]
    assert (state.winners, state.ending.reason) == ([0], "neighbours")


@pytest.mark.parametrize("claims", ["after-play", "before-play"])
def test_late_aids_promise_no_card_out_of_reach_and_warn_of_a_lost_round(claims):
    game, rng, late, doomed = tablee.load("schotten-totten", claims=claims), random.Random(1), 0, 0
    for seed in range(12):
        state = game.new(seed)
        while legal := (view := state.view(state.turn)).legal:
            move = rng.choice(legal)
            state.play(move)
            if view.deck_size > 8 or move == "pass":
                continue
            aids, draws = game.previews(view), (view.deck_size + 1) // 2
            ways = [way for play in aids["moves"].values() for way in play["prospect"]["ways"]]
            for stone, contest in enumerate(aids["tracker"]["stones"]):
                if contest and contest["outs"] and len(view.sides[view.seat][stone]) == 2:
                    ways += [[card] for card in contest["outs"]]
            assert all(len({*way} - {*view.hand}) <= draws for way in ways)
            late += bool(ways) and draws < 2
            if (preview := aids["moves"][move])["loses_round"]:
                later, doomed = state.copy(), doomed + 1
                if later.winners is None:
                    later.play(rng.choice(later.legal_moves()))
                assert later.winners == [1 - view.seat]
                assert not (game.claims_wait and preview["wins"])
    assert late and doomed


@pytest.mark.slow
def test_points_that_no_round_gives_are_refused():
    game, rng = tablee.load("schotten-totten", rounds=3), random.Random(0)
    state = game.new(0)
    while not state.view(None).past_rounds:
        state.play(rng.choice(state.legal_moves()))
    data = state.view(state.turn).to_dict()
    data["past_rounds"][0]["points"] = [600, 0]
    with pytest.raises(tablee.TableeError, match="can reach its position"):
        tablee.evaluate(game, game.view_from_dict(data))
