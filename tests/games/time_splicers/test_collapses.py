"""What follows a move: a test for each step, and for their order."""

import pytest

from tablee.games.time_splicers.view import Earnings, GameEvent
from tests.support.games.time_splicers_positions import after, position, table_of, wander


def kinds(view):
    return [event.kind for event in view.events]


@pytest.mark.parametrize(("table", "tokens"), [("B5", 9), ("B5 G5", 10), ("B5 G5 R5", 10)])
def test_a_third_or_fourth_card_of_a_number_gives_a_token_without_limit(table, tokens):
    assert after(position(table, "B5 B5", "Y5", tokens=9), "play Y5").tokens[0] == tokens


def test_the_fixed_point_counts_a_card_that_then_collapses():
    view = after(position("B5 G5", "B5 G5", "Y5"), "play Y5")
    assert (kinds(view), view.tokens[0]) == (["fixed-point", "empty"], 3)


@pytest.mark.parametrize("move", ["move R5", "vortex R5", "jump R5", "portal", "play G5"])
@pytest.mark.parametrize(("blue", "crystals"), [("B1 B5", 0), ("B1 B5 B9", 1)])
def test_a_deserted_timeline_collapses_and_pays_from_three_cards(move, blue, crystals):
    view = after(position(f"{blue} R5", "B5 R5", "G5 vortex"), move)
    assert "B" not in table_of(view)
    assert set(blue.split()) <= set(view.discards)
    assert view.scores == (crystals, 0)


@pytest.mark.parametrize(
    ("meeples", "freezes"), [("B5 B1", {}), ("B5 R5", {"B": [0]}), ("B5 R5", {"B": [1]})]
)
def test_a_meeple_or_anyones_freeze_holds_a_timeline(meeples, freezes):
    view = after(position("B1 B5 B9 R5", meeples, freezes=freezes), "move R5")
    assert (table_of(view), view.scores) == ("B1 B5 B9 R5", (0, 0))


def test_a_timeline_with_nobody_on_it_stays_until_someone_leaves_it():
    state = position("B1 B5 B9 R2 R5", "R5 R5")
    assert table_of(after(state, "move R2")) == "B1 B5 B9 R2 R5"
    assert after(state, "jump B1", "jump R5").scores == (1, 0)


@pytest.mark.parametrize(("table", "card"), [("R1 R4 R7 R9", "R13"), ("R1 R4 R9 R13", "R11")])
def test_five_cards_with_a_singularity_collapse_completely_even_if_frozen(table, card):
    view = after(position(f"{table} B2", "R9 R1 B2", card, freezes={"R": [2]}), f"play {card}")
    assert (table_of(view), view.scores[0]) == ("B2", 2)
    assert view.meeples == ("displaced", "displaced", "B2")
    assert "freeze" in view.discards


@pytest.mark.parametrize(("table", "card"), [("R1 R4 R9", "R13"), ("R1 R4 R7 R9", "R12")])
def test_four_cards_or_no_singularity_is_not_complete_and_a_freeze_is_no_card(table, card):
    view = after(position(table, "R9 R1", card, freezes={"R": [1]}), f"play {card}")
    assert view.events == ()


def test_a_complete_collapse_skips_the_partial_one():
    view = after(position("R1 R4 R11 R13 B2", "R11 B2", "R12"), "play R12")
    assert (kinds(view), view.scores[0]) == (["complete"], 2)


@pytest.mark.parametrize("run", ["G4 G6", "G4 G6 G7", "G3 G4 G6 G7"])
def test_a_run_of_any_length_gives_one_crystal_and_meeples_fall_to_the_left(run):
    view = after(position(f"G1 {run} G10", "G4 G6 G10", "G5", freezes={"G": [1]}), "play G5")
    assert (table_of(view), view.scores[0]) == ("G1 G10", 1)
    assert (view.meeples, view.timelines[0].freezes) == (("G1", "G1", "G10"), (1,))


def test_with_nothing_on_the_left_meeples_fall_to_the_right():
    assert after(position("G4 G6 G9 G12", "G4 G6", "G5"), "play G5").meeples == ("G9", "G9")


def test_two_in_a_row_is_no_run():
    assert after(position("G4 G7 G8", "G4 G4", "G5"), "play G5").events == ()


def test_displaced_meeples_land_together_and_lift_their_freezes():
    state = position("G4 G6 B2", "G4 G6 portal", "G5", freezes={"B": [1, 2], "G": [2]})
    assert after(state, "play G5").legal == ("land B2",)
    view = after(state, "land B2")
    assert (view.meeples, view.timelines[0].freezes) == (("B2", "B2", "portal"), (2,))
    assert (view.discards.count("freeze"), view.turn, view.legal) == (2, 0, ("end",))


def test_an_empty_table_gets_a_new_timeline_for_the_displaced_only():
    view = after(position("G4 G6", "G4 G6 portal", "G5", deck="vortex Y2"), "play G5")
    assert (table_of(view), view.meeples) == ("Y2", ("Y2", "Y2", "portal"))
    assert view.discards == ("G4", "G5", "G6", "vortex")


def test_the_reveal_comes_before_the_draw_and_may_leave_nobody_on_the_table():
    view = after(position("G4", "G4 portal", deck="Y2 B1 B2 B3 B4"), "portal")
    assert (table_of(view), view.hand) == ("Y2", ("B1", "B2", "B3", "B4"))


def test_a_win_is_immediate_with_no_reveal_and_no_overflow():
    hand = "Y1 Y2 Y3 Y4 Y5 Y6 Y7"
    view = after(position("G1 G4 G9", "G4 portal", hand, tokens=0, crystals=6), "portal")
    assert (view.winners, view.timelines, view.hand) == ((0,), (), tuple(hand.split()))


def test_events_say_what_happened_and_to_whom():
    view = after(position("G1 G4 G6", "G4 G6", "G5"), "jump G6", "play G5")
    assert view.events == (GameEvent(1, "partial", ("G4", "G5", "G6"), (0, 1), "G1", crystals=1),)
    assert view.earnings == (Earnings(partial=1), Earnings())


def test_earnings_add_up_to_the_score_and_old_events_go_a_whole_move_at_a_time(monkeypatch):
    kept = 24
    monkeypatch.setattr("tablee.games.time_splicers.board.EVENTS_KEPT", kept)
    told = {}
    for state in wander(seed=5, plies=600, players=4, goal=15):
        view = state.view(None)
        sums = [row.empty + row.partial + row.complete + row.overflow for row in view.earnings]
        assert sums == state.scores()
        assert len(view.events) <= kept
        for ply in {event.ply for event in view.events}:
            events = [event for event in view.events if event.ply == ply]
            assert told.setdefault(ply, events) == events
    assert sum(map(len, told.values())) > 2 * kept
