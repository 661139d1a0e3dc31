"""A position as text: it reads back as the same position, and only a possible one is read."""

import random
import re

import pytest

import tablee
from tablee.ai.bots.loading import brain_of
from tablee.core.languages import translate
from tablee.games.lost_cities.ai import layout

GAMES = [
    ("lost-cities", {}),
    ("lost-cities", {"rules": "two-to-ten", "expeditions": 6, "rounds": 3, "take_back": True}),
    ("lost-cities", {"draws": "own-end"}),
    ("schotten-totten", {}),
    ("schotten-totten", {"claims": "before-play", "rounds": 3}),
    ("time-splicers", {}),
    ("time-splicers", {"players": 5, "freeze": 8, "vortex": 0, "max_rounds": 30}),
    ("time-splicers", {"players": 3, "rules_version": 1, "max_rounds": 40}),
]
CITIES = "lost-cities_hand.Y2Y3B4B9W1G7R5R8"
STONES = "schotten-totten_hand.B1B2G5O7P9R5"
SPLICERS = "time-splicers_hand.B1G2R5V_table.B4B7Y9"

every_game = pytest.mark.parametrize(("name", "options"), GAMES)


def states(state, seed):
    """Random play, in which one of three or more players resigns early on."""
    rng = random.Random(seed)
    while state.winners is None:
        if state.ply == 9 and state.game.players > 2 and not state.view(None).left:
            state.leave(1)
        yield state
        legal = state.view(state.turn).legal
        brisk = [move for move in legal if move.endswith("deck")] or legal
        state.play(rng.choice(brisk if rng.random() < 0.6 else legal))


def views(game, seeds):
    for seed in seeds:
        yield from (state.view(state.turn) for state in states(game.new(seed), seed))


@every_game
def test_every_position_reads_back_as_itself(name, options):
    game = tablee.load(name, **options)
    for view in views(game, range(4)):
        text = game.format_position(view)
        read_game, read = tablee.parse_position(text)
        assert re.fullmatch(r"[\w.-]{1,400}", text, re.ASCII)
        assert repr(read_game) == repr(game) and read_game.format_position(read) == text
        for field in "seat", "turn", "legal", "scores", "hand", "deck_size":
            assert getattr(read, field) == getattr(view, field), text


@pytest.mark.slow
@every_game
def test_the_bots_see_a_position_as_they_did_in_its_game(name, options):
    game, rng = tablee.load(name, **options), random.Random(0)
    kit = brain_of(game).kit

    def seen(view):
        cells = kit.encode(game, view).tolist()
        if name == "lost-cities" and len(view.past_rounds) + 1 == game.rounds:
            cells[layout.STARTER] = 0  # Who began the last round decides nothing.
        if name == "lost-cities":  # No feature tells larger counts apart.
            counts = slice(layout.DISCARDS, layout.RECENT)
            cells[counts] = [min(count, 35) for count in cells[counts]]
        return cells

    for view in views(game, range(2)):
        text = game.format_position(view)
        assert seen(tablee.parse_position(text)[1]) == seen(view), text
        if rng.random() < 0.03:
            assert tablee.evaluate(*tablee.parse_position(text), 0.05) == tablee.evaluate(
                game, view, 0.05
            )
            # So they do further on, when the position has become a game of its own.
            for state in states(game.new(1, position=text), 1):
                later = state.view(state.turn)
                assert seen(tablee.parse_position(game.format_position(later))[1]) == seen(later)


@every_game
def test_a_position_holds_nothing_hidden(name, options):
    game = tablee.load(name, **options)
    for view in list(views(game, [0]))[::7]:
        others = (game.sample_state(view, seed).view(view.turn) for seed in range(3))
        assert {game.format_position(other) for other in others} == {game.format_position(view)}


@every_game
def test_a_game_from_a_position_has_a_record(name, options):
    game = tablee.load(name, **options)
    for seed, view in enumerate(list(views(game, [0]))[::25]):
        state = game.new(seed, position=game.format_position(view))
        assert sorted(state.shuffles[0]) == sorted(game.position_notation().unseen(view))
        for each in states(state, seed):
            assert sorted(each.cards()) == sorted(game.deck())
        record = state.record()
        assert (record["format"], record["position"]) == (2, game.format_position(view))
        assert tablee.replay(record).record() == record


def test_the_first_shuffle_fills_the_other_hand_and_then_the_deck():
    game, view = tablee.parse_position(STONES)
    order = view.unseen()
    state = game.new(shuffles=[order], position=STONES)
    state.play("play B1 at 1")
    assert state.view(1).hand == tuple(order[:6]) and order[6] in state.view(0).hand


def test_a_record_of_the_first_format_ignores_a_position():
    record = tablee.load("lost-cities").new(1).record()
    assert record["format"] == 1 and "position" not in record
    assert tablee.replay(record | {"position": 7}).record() == record


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"position": None}, "“position” is missing"),
        ({"position": STONES}, "another game"),
        ({"options": {"rounds": 3}}, "other options"),
        ({"position": CITIES + "_mine.R5"}, "two places"),
        ({"position": CITIES + "_mine.R4"}, "not a permutation"),
    ],
)
def test_a_record_with_a_wrong_position_is_refused(change, cause):
    record = tablee.load("lost-cities").new(1, position=CITIES).record()
    with pytest.raises(tablee.InvalidRecord, match=cause):
        tablee.replay(record | change)


def test_a_typed_position_may_have_any_case_order_and_spacing():
    game, view = tablee.parse_position(
        " LOST-CITIES_mine.r9 rx, R2_\nhand.r8r5g7w1b9b4y3y2_piles.w9w2."
    )
    assert game.format_position(view) == CITIES + "_mine.RxR2R9_piles.W9W2"
    assert (view.deck_size, view.scores, view.piles[2]) == (44, (-18, 0), ("W9", "W2"))


def test_a_stone_that_can_be_proved_is_claimed_unless_the_position_says_otherwise():
    text = STONES + "_mine.Y7Y8Y9_theirs.B9.G9.O9"
    assert tablee.parse_position(text)[1].owners[0] == 0
    assert tablee.parse_position(text + "_unclaimed.1")[1].owners[0] is None
    tie = STONES + "_mine.Y1Y2Y3_theirs.G1G2G3"
    assert [tablee.parse_position(tie + more)[1].owners[0] for more in ("", "_second.1")] == [0, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (None, "as text"),
        ("chess_hand.K1", "no game called “chess”"),
        (CITIES + "_" * 2000, "longer than 2000"),
        (CITIES + "_rounds.2", "option rounds cannot be"),
        (CITIES + "_v.2", "no rules version 2"),
        (CITIES + "_deck.R1", "no field “deck”"),
        (CITIES + "_hand.R1", "“hand” twice"),
        (CITIES + "_mine.R5", "The Asia 5 is in two places"),
        (CITIES + "_mine.RxRx_piles.RxRx", "the game has 3, and the position 4"),
        (CITIES + "_mine.P5", "no card “P5”"),
        (CITIES + "_rules.two-to-ten", "no card “W1”"),
        (CITIES + "R9", "1 card too many"),
        ("lost-cities_hand.R5", "needs 7 more cards"),
        ("lost-cities_hand.R5_theirs.R5", "two places"),
        (CITIES + "_shown.R1", "you do not hold it"),
        (CITIES + "_totals.5", "first round"),
        (CITIES + "_stall.31", "from 0 to 30"),
        (CITIES + "_habits.0000000099.00000000", "“habits” cannot be"),
        (STONES + "_mine.R5", "The red 5 is in two places"),
        (STONES + "_mine.Y1Y2Y4Y5", "stone 1 has more than three"),
        (STONES + "_mine.Y1", "You have played 1 and your opponent 0"),
        (STONES + "_mine.Y7Y8Y9.G7G8G9.B7B8B9", "round would be over"),
        (STONES + "_mine" + ".Y1" * 10, "the most is 9"),
        (SPLICERS, "needs a place"),
        (SPLICERS + "_meeples.B4.G9", "green 9, which is not on the table"),
        (SPLICERS + "B5B6_meeples.B4.B4", "in a row would have collapsed"),
        (SPLICERS + "_meeples.B4.B4_crystals.7", "would be over"),
        (SPLICERS + "_meeples.B4.B4_freezes.G", "green timeline, which has no card"),
        (SPLICERS + "_meeples.B4.displaced", "displaced only"),
        (SPLICERS + "_meeples.portal.B4_acted.yes", "still to come"),
    ],
)
def test_an_impossible_position_says_what_is_wrong(text, cause):
    with pytest.raises(tablee.InvalidPosition, match=cause) as refusal:
        tablee.parse_position(text)
    assert translate(refusal.value.text, "fr") != str(refusal.value)


@pytest.mark.slow
@every_game
def test_a_damaged_position_is_refused_or_can_be_played_to_its_end(name, options):
    game, rng = tablee.load(name, **options), random.Random(0)
    kit, read = brain_of(game).kit, 0
    for view in views(game, [0]):
        for _try in range(4):
            pieces = re.findall(r"[A-Z]\d+|.", game.format_position(view))
            at = rng.randrange(len(name), len(pieces))
            pieces[at : at + rng.randrange(2)] = rng.choice(["", ".", "1", "9", rng.choice(pieces)])
            try:
                changed, damaged = tablee.parse_position(text := "".join(pieces))
            except tablee.InvalidPosition:
                continue
            read += 1
            kit.encode(changed, damaged)
            if read % 10 == 0:
                for state in states(changed.new(0, position=text), 0):
                    assert state.ply < changed.max_length()
    assert read > 10


def test_only_the_seat_to_move_has_a_position():
    game = tablee.load("lost-cities")
    with pytest.raises(tablee.InvalidPosition, match="seat to move"):
        game.format_position(game.new(1).view(1))
