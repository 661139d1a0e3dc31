"""Previews, the tracker, hint reasons, the tutorial and the drawings."""

from xml.etree import ElementTree

import pytest

import tablee
from tests.support.games.time_splicers_positions import after, position, wander


def comparable(event):
    """An event without what only the deck can tell."""
    if event["kind"] == "reveal":
        return {"kind": "reveal"}
    return event | {"cards": None} if event["kind"] == "overflow" else event


def test_every_preview_is_what_then_happens():
    met = set()
    for players in range(2, 7):
        for state in wander(seed=players, plies=300, players=players, goal=5):
            seat, before = state.turn, state.view(state.turn)
            previews = state.game.previews(before)["moves"]
            assert tuple(previews) == before.legal
            for move, preview in previews.items():
                trial = state.copy()
                trial.play(move)
                view = trial.view(seat).to_dict()
                events = [
                    comparable(event)
                    for event in view["events"]
                    if event["ply"] == state.ply and event["kind"] != "reshuffle"
                ]
                assert [comparable(event) for event in preview["events"]] == events
                assert preview["crystals"] == view["scores"][seat] - before.scores[seat]
                assert preview["tokens"] == view["tokens"][seat] - before.tokens[seat]
                assert preview["wins"] == (view["winners"] == [seat])
                met |= {event["kind"] for event in events}
    assert met == {"fixed-point", "lifted", "empty", "partial", "complete", "reveal", "overflow"}


@pytest.mark.parametrize(("deck", "draws", "warned"), [("G1", 1, False), ("G1 G2", 2, True)])
def test_the_overflow_warning_counts_only_cards_that_can_be_drawn(deck, draws, warned):
    state = position("B1", "B1 B1", "Y1 Y3 Y5 Y7 Y9 Y11", deck=deck, rest="hand")
    preview = state.game.previews(state.view(0))["moves"]["portal"]
    assert (preview["draws"], bool(preview["events"])) == (draws, warned)
    assert (after(state, "portal").tokens[0] == 1) == warned


def test_the_tracker_knows_the_hidden_cards_and_which_are_surely_held():
    surely_held = 0
    for state in wander(seed=3, plies=400, players=3, goal=15):
        view = state.view(0)
        tracker = state.game.previews(view)["tracker"]
        for real in (state, state.game.sample_state(view, seed=1)):
            others = [*real.view(1).hand, *real.view(2).hand]
            assert sorted(tracker["unseen"]) == sorted(others + real._deck)
            assert set(tracker["held"]) <= set(others)
        surely_held += len(tracker["held"])
    assert surely_held


def test_the_tracker_lists_the_cards_that_would_collapse_a_timeline():
    state = position("G4 G5 R1 R4 R7 R9", "G4 R1", "G3", discards="G6", max_rounds=9)
    tracker = state.game.previews(state.view(0))["tracker"]
    assert (tracker["collapsing"], tracker["turns_left"]) == ({"G3": 1, "R8": 1, "R13": 2}, 9)
    assert state.game.previews(after(state, "portal"))["tracker"]["turns_left"] == 8


def test_every_move_can_be_described():
    for state in wander(seed=8, plies=120, players=3):
        view = state.view(state.turn)
        assert len({str(state.game.describe(move)) for move in view.legal}) == len(view.legal)


@pytest.mark.parametrize(
    ("move", "shown"), [("jump B5", False), ("move B5", True), ("play B2", True)]
)
def test_drawing_or_putting_down_a_card_reveals_it(move, shown):
    state = position("B1 B5", "B1 B1", "B2")
    before = state.view(None)
    state.play(move)
    assert state.game.reveals(before, state.view(None)) == shown


def test_in_the_tutorial_the_learner_causes_each_collapse_and_wins():
    tutorial = tablee.load("time-splicers").tutorial()
    state = tablee.load("time-splicers", **tutorial.options).new(shuffles=tutorial.shuffles)
    view = after(state, *[step.move for step in tutorial.steps if step.move])
    paid = [event.kind for event in view.events if event.crystals]
    assert paid == ["partial", "empty", "complete", "partial"]
    assert (view.winners, view.scores) == ((0,), (5, 0))


def test_a_state_prints_as_a_board():
    state = position("B1 B10 R3", "B10 portal", "G2 vortex", freezes={"R": [1]})
    assert str(state).splitlines() == [
        "    1   2   3   4   5   6   7   8   9  10  11  12  13",
        "B  B1   .   .   .   .   .   .   .   . B10   .   .   .",
        "G   .   .   .   .   .   .   .   .   .   .   .   .   .",
        "R   .   .  R3   .   .   .   .   .   .   .   .   .   .  frozen by seat 1",
        "Y   .   .   .   .   .   .   .   .   .   .   .   .   .",
        "",
        "Seat 0: B10     crystals 0  tokens 2  hand G2 vortex",
        "Seat 1: portal  crystals 0  tokens 2  hand -",
        "Deck 54, discards 0. Seat 0 to move.",
    ]


def test_a_state_draws_itself_with_no_outside_file():
    state = position("B1 B10 R3", "B10 portal", freezes={"R": [1]})
    elements = list(ElementTree.fromstring(state._repr_svg_()).iter())
    used = {element.get("href") for element in elements} - {None}
    assert used == {f"#ts-{name}" for name in ("B", "R", "freeze", "meeple", "mark-0", "mark-1")}
    assert used <= {f"#{element.get('id')}" for element in elements}
