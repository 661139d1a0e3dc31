"""Previews, the tracker, reasons and the tutorial, held to what really happens."""

import random
from collections import Counter
from itertools import combinations

import pytest

import tablee
from tablee.core.languages import translate
from tablee.games.lost_cities.cards import COLOURS, Column
from tests.support.games.lost_cities_deals import stacked

OPTIONS = [{}, {"rules": "two-to-ten", "expeditions": 6, "take_back": True}]


def positions(options):
    """Every third position of a game that mostly plays its lowest cards, so columns grow."""
    rng = random.Random(5)
    state = tablee.load("lost-cities", **options).new(seed=5)
    while state.winners is None:
        if state.ply % 3 == 0 or state.view(None).deck_size == 1:
            yield state
        moves = state.legal_moves()
        plays = [move for move in moves if move.action == "play"]
        lowest = min(plays, key=lambda move: int(move.card[1:].replace("x", "0")), default=None)
        state.play(lowest if lowest and rng.random() < 0.6 else rng.choice(moves))


def after(state, move):
    twin = state.copy()
    twin.play(move)
    return twin


def previews(state):
    return state.game.previews(state.view(state.turn))


@pytest.mark.parametrize("options", OPTIONS)
def test_previews_are_what_the_move_then_does(options):
    for state in positions(options):
        seat, moves = state.turn, previews(state)["moves"]
        assert list(moves) == list(state.view(seat).legal)
        for move in state.legal_moves():
            preview, then = moves[str(move)], after(state, move)
            view = then.view(seat)
            assert preview["ends_round"] == (then.winners is not None)
            assert preview["draws"] == (None if move.source == "deck" else view.taken[-1])
            if move.action == "play":
                assert preview["score"] == view.column_scores[seat][COLOURS.index(move.card[0])]
                assert preview["change"] == then.scores()[seat] - state.scores()[seat]


@pytest.mark.parametrize("options", OPTIONS)
def test_a_discard_is_worth_what_the_opponent_gains_by_taking_and_playing_it(options):
    checked = Counter()
    for state in positions(options):
        if state.view(None).deck_size < 4:
            continue
        other, moves = 1 - state.turn, previews(state)["moves"]
        for card in state.view(state.turn).hand:
            then = after(state, f"discard {card} draw deck")
            spare = next(held for held in then.view(other).hand if held[0] != card[0])
            then.play(f"discard {spare} draw {card[0]}")
            then.play(f"discard {then.view(then.turn).hand[0]} draw deck")
            gain, reply = None, f"play {card} draw deck"
            if reply in then.view(other).legal:
                gain = after(then, reply).scores()[other] - then.scores()[other]
            assert moves[f"discard {card} draw deck"]["opponent_change"] == gain
            checked[gain is None] += 1
    assert checked[True] and checked[False]


@pytest.mark.parametrize("options", OPTIONS)
def test_the_tracker_accounts_for_every_card_and_turn(options):
    for state in positions(options):
        for seat in (0, 1):
            view = state.view(seat)
            tracker = state.game.previews(view)["tracker"]
            theirs = Counter(state.view(1 - seat).hand)
            deck = state.shuffles[0][len(state.game.deck()) - view.deck_size :]
            assert Counter(tracker["opponent_holds"]) <= theirs
            assert Counter(tracker["unseen"] + tracker["opponent_holds"]) == theirs + Counter(deck)
            rest, turns = state.copy(), 0
            while rest.winners is None:
                turns += rest.turn == seat
                rest.play(rest.legal_moves()[0])
            assert tracker["turns_left"] == turns


def test_a_play_locks_out_only_cards_that_could_still_come():
    state = stacked("R2 R7 R4", "R5")
    for move in ("play R2 draw deck", "play R5 draw deck"):
        state.play(move)
    moves = previews(state)["moves"]
    seven, four = moves["play R7 draw deck"], moves["play R4 draw deck"]
    assert (seven["locks_out"], seven["to_break_even"]) == (["R3", "R4", "R6"], 11)
    assert (four["locks_out"], four["to_bonus"]) == (["R3"], None)
    opening = previews(stacked("R1 Rx"))["moves"]
    assert opening["play R1 draw deck"]["locks_out"] == ["Rx"] * 3
    assert opening["play R1 draw deck"]["to_bonus"] == 8
    assert opening["play Rx draw deck"]["locks_out"] == []


def test_cards_are_wanted_only_if_they_raise_the_score():
    tracker = previews(stacked("Rx R6 R7 R9 Gx G9 G10 B3"))["tracker"]
    assert tracker["wanted"] == ["Rx", "R6", "R7", "R9"]


def test_a_spectator_is_shown_no_hand():
    state = stacked()
    aids = state.game.previews(state.view(None))
    assert aids["moves"] == {}
    assert sorted(aids["tracker"]["unseen"]) == sorted(state.game.deck())


def test_moves_have_french():
    for state in positions(OPTIONS[1]):
        view = state.view(state.turn)
        for move in view.legal[::3]:
            text = state.game.describe(move)
            assert translate(text, "fr") != str(text)


def test_the_tutorial_is_legal_and_its_figures_are_true():
    game = tablee.load("lost-cities")
    tutorial = game.tutorial()
    state = game.new(shuffles=tutorial.shuffles)
    said = {}
    for step in tutorial.steps:
        said[str(step.say)[:12]] = state.view(0)
        if step.move:
            state.play(step.move)
    assert said["Asia shows −"].column_scores[0][4] == -18
    assert not Column(said["You may disc"].columns[1][1]).accepts("B2")
    assert said["6 + 8 + 10 i"].column_scores[0][3] == 8


@pytest.mark.parametrize("options", OPTIONS)
def test_previews_and_the_tracker_promise_only_what_the_turns_allow(options):
    for state in positions(options):
        aids, view = previews(state), state.view(state.turn)
        turns, score = aids["tracker"]["turns_left"], state.game.rule_set.score
        for preview in aids["moves"].values():
            assert (preview.get("to_bonus") or 0) < turns
            assert not preview.get("can_break_even") or preview["to_break_even"] <= 10 * (turns - 1)

        def total(cards, view=view, score=score):
            columns = dict(zip("YBWGRP", map(Column, view.columns[view.turn]), strict=False))
            for card in cards:
                if not columns[card[0]].accepts(card):
                    return -1000
                columns[card[0]] = columns[card[0]].plus(card)
            return sum(map(score, columns.values()))

        if turns <= 3:
            plans = (plan for n in range(turns + 1) for plan in combinations(view.hand, n))
            to_play = aids["tracker"]["to_play"]
            assert (total(to_play), len(to_play) <= turns) == (max(map(total, plans)), True)
