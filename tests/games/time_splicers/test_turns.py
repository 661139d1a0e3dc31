"""Set-up, actions, drawing and the end: a test for each rule and house ruling."""

from collections import Counter

import pytest

import tablee
from tests.support.games.time_splicers_positions import after, position, table_of

FOUR = "Y1 Y3 Y5 Y7"
SIX = FOUR + " Y9 Y11"


def legal(state, verb):
    return [move.card for move in state.legal_moves() if move.verb == verb]


def test_the_deck_has_each_numbered_card_once_and_the_chosen_special_cards():
    deck = Counter(tablee.load("time-splicers", vortex=1, freeze=8).deck())
    assert (deck.pop("vortex"), deck.pop("freeze")) == (1, 8)
    assert deck == {f"{colour}{number}": 1 for colour in "BGRY" for number in range(1, 14)}


def test_set_up_deals_by_fours_then_reveals_past_special_cards():
    game = tablee.load("time-splicers")
    top = ["B1", "B2", "B3", "B4", "G1", "G2", "G3", "G4", "vortex", "freeze", "R9"]
    state = game.new(shuffles=[top + list((Counter(game.deck()) - Counter(top)).elements())])
    view = state.view(1)
    assert view.hand == ("G1", "G2", "G3", "G4")
    assert (table_of(view), view.meeples, view.turn) == ("R9", ("R9", "R9"), 0)
    assert view.discards == ("vortex", "freeze")
    assert (view.tokens, view.scores) == ((2, 2), (0, 0))


def test_move_reaches_neighbours_and_parallel_cards_and_draws_one():
    state = position("B1 B3 B7 B11 B13 R7 R8", "B7 B1", FOUR, deck="G2")
    assert legal(state, "move") == ["B3", "B11", "R7"]
    view = after(state, "move R7")
    assert (view.meeples[0], view.hand) == ("R7", ("G2", *FOUR.split()))


def test_a_card_is_played_beside_the_meeple_on_either_side_or_starts_a_parallel_timeline():
    state = position("G2 G6 G11 R1", "G6 G2", "G1 G4 G9 G13 R6 Y6 Y7")
    assert legal(state, "play") == ["G4", "G9", "Y6"]
    view = after(state, "play G4")
    assert (table_of(view), view.meeples[0], len(view.hand)) == ("G2 G4 G6 G11 R1", "G4", 6)


def test_a_vortex_is_a_main_action_that_goes_anywhere_and_draws_nothing():
    state = position("B1 B5 R9", "B1 B1", "vortex")
    assert legal(state, "vortex") == ["B5", "R9"]
    view = after(state, "vortex R9")
    assert (view.meeples[0], view.hand, view.discards, view.acted) == ("R9", (), ("vortex",), True)


@pytest.mark.parametrize(("hand", "size"), [("", 4), ("Y1", 4), (FOUR, 6)])
def test_the_portal_draws_two_and_ends_the_turn(hand, size):
    view = after(position("B1", "B1 B1", hand), "portal")
    assert (view.meeples[0], len(view.hand), view.turn) == ("portal", size, 1)


def test_from_the_portal_any_card_is_reached_or_played_and_nothing_else_is_allowed():
    state = position("B1 B5 B9", "portal B1", "B13 R4 vortex freeze")
    assert state.view(0).legal == ("move B1", "move B5", "move B9", "play B13", "play R4")


def test_leaving_the_portal_draws_nothing_and_allows_free_actions():
    view = after(position("B1 B5", "portal B1", "freeze"), "move B5")
    assert (view.hand, view.legal) == (("freeze",), ("jump B1", "freeze", "end"))


def test_free_actions_come_before_and_after_the_main_action():
    state = position("B1 B5 B9", "B1 B1", "freeze")
    view = after(state, "jump B9", "freeze", "move B5", "jump B1")
    assert (view.tokens[0], view.meeples[0], view.legal) == (0, "B1", ("end",))


@pytest.mark.parametrize(("hand", "size"), [("B5", 4), (f"B5 {SIX}", 6)])
def test_ending_the_turn_draws_up_to_four(hand, size):
    view = after(position("B1", "B1 B1 B1", hand), "play B5", "end")
    assert (len(view.hand), view.turn, view.acted) == (size, 1, False)


def test_a_freeze_stays_while_its_owner_moves_within_the_timeline():
    view = after(position("B1 B5", "B1 B1", "freeze"), "freeze", "move B5")
    assert (view.timelines[0].freezes, view.discards) == ((0,), ())


@pytest.mark.parametrize(
    ("start", "move"), [("R5", "move B5"), ("R5", "jump B1"), ("portal", "play B9")]
)
def test_coming_in_from_outside_lifts_ones_own_freeze_only(start, move):
    view = after(position("B1 B5 R5", f"{start} R5", "B9", freezes={"B": [0, 1]}), move)
    assert (view.timelines[0].freezes, view.discards) == ((1,), ("freeze",))


def test_an_empty_deck_is_remade_from_the_discards():
    state = position("B1", "B1 B1", FOUR, deck="G1", discards="R1 R2 R3", rest="hand")
    view = after(state, "portal")
    assert sorted(state.shuffles[-1]) == ["R1", "R2", "R3"]
    assert set(view.hand) == {"G1", state.shuffles[-1][0], *FOUR.split()}
    assert (view.deck_size, view.discards) == (2, ())


def test_with_no_deck_and_no_discards_nothing_is_drawn():
    assert after(position("B1", "B1 B1", "Y1", rest="hand"), "portal").hand == ("Y1",)


def test_a_reveal_reshuffles_without_the_cards_held_aside():
    state = position("B1", "B1 portal", FOUR, deck="vortex", rest="hand")
    view = after(state, "portal")
    assert (state.shuffles[1], table_of(view)) == (("B1",), "B1")


def test_seven_cards_do_not_overflow():
    view = after(position("B1 B5", "B1 B1", SIX), "move B5")
    assert (len(view.hand), view.tokens[0]) == (7, 2)


@pytest.mark.parametrize(
    ("tokens", "crystals", "left"), [(1, 3, (0, 3)), (0, 3, (0, 2)), (0, 0, (0, 0))]
)
def test_an_overflow_costs_the_hand_and_a_token_or_else_a_crystal(tokens, crystals, left):
    deck = "G1 G2 R1 R2 R3 R4"
    state = position("B1", "B1 B1", f"{SIX} Y13", deck=deck, tokens=tokens, crystals=crystals)
    view = after(state, "portal")
    assert (view.tokens[0], view.scores[0]) == left
    assert view.hand == ("R1", "R2", "R3", "R4")
    assert len(view.discards) == 9, "both cards are drawn before the hand is counted"


def test_the_limit_on_rounds_ends_the_game_after_the_last_draw_and_ties_share():
    state = position("B1", "B1 B1", max_rounds=1)
    assert after(state, "portal").winners is None
    view = after(state, "portal")
    assert (view.winners, view.hand_sizes) == ((0, 1), (4, 4))


def test_at_the_limit_on_rounds_the_most_crystals_win():
    state = position("B1", "B1 B1", max_rounds=1, crystals=1)
    assert after(state, "portal", "portal").winners == (0,)


REFUSALS = [
    ("move B9", "out-of-reach", {}),
    ("move R3", "out-of-reach", {}),
    ("move G1", "not-on-table", {}),
    ("jump B2", "not-on-table", {}),
    ("vortex B1", "already-there", {}),
    ("play B2", "not-in-hand", {}),
    ("play B7", "not-beside", {}),
    ("play R1", "colour-taken", {}),
    ("play G2", "other-number", {}),
    ("vortex B9", "no-vortex", {"hand": ""}),
    ("jump B9", "no-token", {"tokens": 0}),
    ("freeze", "no-freeze", {"hand": ""}),
    ("freeze", "already-frozen", {"freezes": {"B": [0]}}),
    ("freeze", "no-marker", {"freezes": {"R": [0], "Y": [0]}}),
    ("end", "main-action-needed", {}),
    ("land B5", "nobody-displaced", {}),
    ("move B5; portal", "one-main-action", {}),
    ("jump B5", "leave-portal", {"meeples": "portal B1"}),
    ("end", "must-land", {"meeples": "displaced B1"}),
    ("fly B5", "notation", {}),
    ("play vortex", "notation", {}),
    ("move B14", "notation", {}),
    ("portal B5", "notation", {}),
    ("", "notation", {}),
]


@pytest.mark.parametrize(("moves", "rule", "changes"), REFUSALS)
def test_a_refusal_names_its_rule(moves, rule, changes):
    usual = {"table": "B1 B5 B9 R3 Y8", "meeples": "B1 B1", "hand": "B7 G2 R1 vortex freeze"}
    state = position(**usual | changes)
    *earlier, last = moves.split("; ")
    before = after(state, *earlier)
    with pytest.raises(tablee.IllegalMove) as refusal:
        state.play(last)
    assert (refusal.value.rule, state.view(0)) == (rule, before)


@pytest.mark.parametrize(
    "typed", ["MOVE b5", "  move   B5\n", "Move b 5", "move\N{NO-BREAK SPACE}B5"]
)
def test_typed_moves_forgive_case_and_spaces(typed):
    assert after(position("B1 B5", "B1 B1"), typed).moves == ("move B5",)
