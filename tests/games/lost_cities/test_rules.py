"""The rules of Lost Cities, sentence by sentence."""

import random
from collections import Counter
from xml.etree import ElementTree

import pytest

import tablee
from tablee.games.lost_cities.cards import RULE_SETS, Column
from tests.support.games.facts import causes
from tests.support.games.lost_cities_deals import cards_of, crowded, stacked


def play(state, *moves):
    for move in moves:
        state.play(move)
    return state


def legal(state):
    return [str(move) for move in state.legal_moves()]


def refused(state, move):
    before = state.view(state.turn)
    with pytest.raises(tablee.IllegalMove) as refusal:
        state.play(move)
    assert state.view(state.turn) == before
    assert move not in legal(state)
    return refusal.value


def finish_round(state):
    """Both seats discard and draw from the deck, so no score changes."""
    rounds = len(state.view(None).past_rounds)
    while state.winners is None and len(state.view(None).past_rounds) == rounds:
        state.play(f"discard {state.view(state.turn).hand[0]} draw deck")
    return state


@pytest.mark.parametrize(
    ("faces", "one_to_ten", "two_to_ten"),
    [
        ("", 0, 0),
        ("x", -40, -40),
        ("x x x", -80, -80),
        ("5 8 10", 3, 3),
        ("x 3 5 7", -10, -10),
        ("x x x 2 3 4 5 6", 0, 20),
        ("x x 2 3 5 7 8 10", 45, 65),
        ("x x x 2 3 4 5 6 7 8 9 10", 156, 156),
    ],
)
def test_a_column_scores(faces, one_to_ten, two_to_ten):
    column = Column(cards_of("R", faces))
    assert RULE_SETS["one-to-ten"].score(column) == one_to_ten
    assert RULE_SETS["two-to-ten"].score(column) == two_to_ten


def test_a_whole_colour_scores_160():
    assert crowded().view(None).column_scores[0][0] == 160


@pytest.mark.parametrize(
    ("options", "size"),
    [({}, 65), ({"rules": "two-to-ten"}, 60), ({"expeditions": 6}, 78)],
)
def test_seat_0_takes_the_top_eight_cards_and_starts(options, size):
    state = tablee.load("lost-cities", **options).new(seed=1)
    (order,) = state.shuffles
    assert (len(order), state.turn, state.view(None).deck_size) == (size, 0, size - 16)
    assert sorted(state.view(0).hand) == sorted(order[:8])
    assert sorted(state.view(1).hand) == sorted(order[8:16])


@pytest.mark.parametrize(
    ("move", "rule", "words"),
    [
        ("play R3 draw deck", "not-higher", "Asia 3 cannot follow Asia 5"),
        ("play Rx draw deck", "wager-after-number", "already played Asia 5"),
        ("play G9 draw deck", "not-in-hand", "no Americas 9 in your hand"),
        ("play P9 draw deck", "no-such-card", "no Antarctica 9"),
        ("play R9 draw G", "empty-pile", "Americas discard pile is empty"),
        ("play R9 draw P", "no-such-pile", "no Antarctica pile"),
        ("discard R9 draw R", "take-back", "just discarded"),
        ("play R11 draw deck", "notation", "“r11” is not a card"),
        ("play R9", "notation", "where you draw"),
        ("play R9 draw sleeve", "notation", "cannot draw from “sleeve”"),
        ("pass", "notation", "“pass” is not a move"),
    ],
)
def test_a_refusal_names_its_rule(move, rule, words):
    state = play(stacked("R5 R3 Rx R9", "R1 G9"), "play R5 draw deck", "discard R1 draw deck")
    refusal = refused(state, move)
    assert refusal.rule == rule
    assert words in str(refusal)


def test_the_discarded_card_comes_straight_back_only_with_take_back():
    assert refused(stacked("R5"), "discard R5 draw R").rule == "take-back"
    state = stacked("R5", take_back=True)
    hand = state.view(0).hand
    view = play(state, "discard R5 draw R").view(0)
    assert (view.hand, view.piles[4], view.known[0], view.stall) == (hand, (), ("R5",), 1)


def test_after_a_play_the_pile_of_that_colour_is_open():
    state = play(stacked("R2", "R5"), "discard R2 draw deck", "play R5 draw R")
    assert "R2" in state.view(1).hand


def test_identical_wagers_give_one_move():
    assert legal(stacked("Rx Rx Rx")).count("play Rx draw deck") == 1


@pytest.mark.parametrize("take_back", [False, True])
def test_after_thirty_draws_from_piles_only_the_deck_is_open(take_back):
    state = play(stacked("R2 B2", "G3", take_back=take_back), "discard R2 draw deck")
    play(state, *["discard G3 draw R", "discard B2 draw G", "discard R2 draw B"] * 10)
    assert all(move.endswith("deck") for move in legal(state))
    assert refused(state, "discard G3 draw R").rule == "stall"
    assert refused(state, "discard G3 draw G").rule == "stall"
    assert play(state, "discard G3 draw deck").view(None).stall == 0
    assert "discard B2 draw G" in legal(state)


def test_the_game_ends_with_the_last_card_and_equal_totals_share_the_win():
    state = finish_round(stacked())
    assert (state.ply, state.scores(), state.winners) == (49, [0, 0], [0, 1])
    assert refused(state, "discard R5 draw deck").rule == "game-over"


def test_the_higher_total_starts_the_next_round_and_totals_add_up():
    state = play(stacked("R5", "R9", rounds=3), "play R5 draw deck", "play R9 draw deck")
    assert (finish_round(state).turn, state.scores()) == (1, [-15, -11])
    assert sorted(state.view(0).hand) == sorted(state.shuffles[1][:8])
    assert finish_round(state).turn == 1
    assert (finish_round(state).scores(), state.winners) == ([-15, -11], [1])


def test_on_a_tie_the_other_seat_starts():
    state = stacked(rounds=3)
    assert [finish_round(state).turn for _round in range(2)] == [1, 0]


def test_a_taken_card_is_known_until_one_like_it_is_put_down():
    state = play(stacked("Rx G2", "Rx B2"), "discard Rx draw deck", "discard B2 draw R")
    assert state.view(None).known == ((), ("Rx",))
    play(state, "discard G2 draw deck", "play Rx draw deck")
    assert state.view(None).known == ((), ())
    assert "Rx" in state.view(1).hand


def test_hidden_cards_change_nothing_that_a_seat_is_told():
    mine = "R2 R5 G3 G4 B7 W1 W2 W9"
    deals = [
        stacked(mine, "Y9 B1 B2 B3 B4 B5 B6 B8", "R7 R8"),
        stacked(mine, "Y9 Gx G1 G2 G5 G6 G7 G8", "R7 G10"),
    ]
    told = []
    for state in deals:
        view = play(state, "play R5 draw deck", "discard Y9 draw deck").view(0)
        reasons = [causes(state.game, view, move, view.legal[0]) for move in view.legal[1:]]
        errors = [str(refused(state, f"play {card} draw deck")) for card in ("B1", "G1", "R2")]
        told.append((view, state.game.previews(view), reasons, errors))
    assert told[0] == told[1]


def test_only_a_move_with_cards_already_seen_reveals_nothing():
    state = stacked("R2 G2", "B2")
    revealed = []
    for move in (
        "discard R2 draw deck",
        "discard B2 draw R",
        "discard G2 draw B",
        "play R2 draw G",
    ):
        before = state.view(None)
        revealed.append(state.game.reveals(before, play(state, move).view(None)))
    assert revealed == [True, True, True, False]


def test_a_state_prints_as_a_board():
    state = play(stacked("Rx", "G4"), "play Rx draw deck", "discard G4 draw deck")
    lines = [" ".join(line.split()) for line in str(state).splitlines()]
    assert lines[0] == "Lost Cities, round 1 of 1, deck 47, seat 0 to move"
    assert lines[5:7] == ["G Americas - - 4", "R Asia x (-40) - -"]
    assert lines[7] == "seat 0, score -40: " + " ".join(state.view(0).hand)


def test_a_state_draws_every_card_in_play():
    state = crowded()
    labels = [node.text for node in ElementTree.fromstring(state._repr_svg_()).iter() if node.text]
    for seat, columns in enumerate(state.view(None).columns):
        assert {*state.view(seat).hand, *sum(columns, ())} <= set(labels)


@pytest.mark.parametrize("seed", range(5))
def test_at_its_own_end_a_seat_draws_the_same_cards_whatever_is_played(seed):
    state, rng = tablee.load("lost-cities", draws="own-end").new(0), random.Random(seed)
    drawn = [], []
    while state.winners is None:
        seat, move = state.turn, rng.choice(state.legal_moves())
        kept = Counter(state.view(seat).hand) - Counter([move.card])
        state.play(move)
        if str(move).endswith("deck"):
            drawn[seat].extend(Counter(state.view(seat).hand) - kept)
    assert (*drawn[0], *reversed(drawn[1])) == state.shuffles[0][16:]
    assert tablee.replay(state.record()).scores() == state.scores()


def test_drawing_from_ones_own_end_is_the_same_game_and_only_then_is_it_recorded():
    usual, own_end = tablee.load("lost-cities"), tablee.load("lost-cities", draws="own-end")
    assert usual.options["draws"] == "top"
    assert own_end.preset is usual.preset is usual.presets[0]
    assert own_end.new(3).view(1) == usual.new(3).view(1)
    assert "draws" not in usual.new(3).record()["options"]
    assert own_end.new(3).record()["options"]["draws"] == "own-end"
