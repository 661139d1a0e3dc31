"""The Time Splicers board, by mouse, finger and keyboard."""

import re
from collections import Counter

from playwright.sync_api import expect

import tablee
from tests.support.browser import (
    PHONE,
    PHONE_ON_ITS_SIDE,
    assert_accessible,
    call,
    overflows_sideways,
    table_of,
    wait_for_ply,
)
from tests.support.records import reference_record
from tests.support.time_splicers_clicks import click_move, key_move

RUN_IN_REACH = ["play G6", "end", "play G1", "end"]
"""From G4, with G5 in hand: then G1, G4 and G6 lie on the table, and seat 0 stands on G6."""


def game_from(hand, moves, draws=""):
    """A two-player record that starts on the green 4."""
    game = tablee.load("time-splicers")
    top = f"{hand} G1 R1 R4 Y9 G4 {draws}".split()
    state = game.new(seed=1, shuffles=[[*top, *(Counter(game.deck()) - Counter(top)).elements()]])
    for move in moves:
        state.play(move)
    return state.record()


def sit_down(visit, record, seat=0, ply=None, **context):
    """A live table at a record's position, once its previews have come."""
    page = visit(None, name="Ada", **context)
    uploaded = call(page, "/api/records", record)
    ply = len(record["moves"]) if ply is None else ply
    table = call(page, f"/api/tables/{uploaded['id']}/retry", {"ply": ply, "seat": seat})
    page.goto(f"/t/{table['id']}")
    wait_for_ply(page, ply)
    expect(page.locator(".ts-tracker")).to_be_attached()
    return page


def place(page, name):
    return page.locator(f'[data-place="{name}"]')


def places(page, mark):
    found = page.locator(f"[data-place][data-{mark}]")
    return found.evaluate_all("found => found.map(place => place.dataset.place)")


def assert_played(page, ply, move):
    page.wait_for_function(
        "ply => Number(document.querySelector('tablee-board').dataset.ply) > ply", arg=ply
    )
    assert table_of(page)["view"]["moves"][ply] == move


def test_a_collapse_is_previewed_then_played_out_and_logged(visit):
    record = game_from("G5 G6 B6 R9", RUN_IN_REACH)
    page = sit_down(visit, record, reduced_motion="no-preference")
    assert places(page, "ready") == ["B6", "G4", "G5", "portal"]
    place(page, "G5").hover()
    expect(page.locator(".ts-prompt")).to_contain_text("Partial collapse+1")
    expect(page.locator(".ts-prompt")).to_contain_text("1 meeple to the green 1")
    assert places(page, "doomed") == ["G4", "G5", "G6"]
    assert_accessible(page)
    place(page, "G5").click()
    wait_for_ply(page, 5)
    expect(page.locator(".ts-cell:visible")).to_have_count(1)
    expect(place(page, "G1").locator(".ts-meeple")).to_have_count(2)
    expect(page.locator("#log li").last).to_have_text(
        "Partial collapse: 4-5-6 is an unbroken run. Ada: +1 crystal. Ada goes to the green 1."
    )


def test_a_finger_aims_before_it_plays_and_the_board_does_not_wait_for_the_server(visit):
    page = sit_down(visit, game_from("G5 G6 B6 R9", RUN_IN_REACH), viewport=PHONE, has_touch=True)
    page.locator('[data-tool="R9"]').tap(force=True)
    expect(page.locator(".ts-prompt")).to_contain_text("play it from the Portal")
    place(page, "G4").tap()
    expect(page.locator(".ts-prompt")).to_contain_text("Draw 1 card")
    assert table_of(page)["ply"] == 4
    page.context.set_offline(True)
    page.evaluate("WebSocket.prototype.send = () => {}")
    page.tolerated.append("ERR_INTERNET_DISCONNECTED")
    place(page, "G4").tap()
    expect(place(page, "G4").locator("[data-mine]")).to_be_visible()
    assert page.locator("tablee-board").get_attribute("data-ply") == "4"


def test_tokens_meeples_and_cards_can_be_dragged(visit):
    page = sit_down(visit, game_from("G5 G6 B6 freeze", RUN_IN_REACH))
    page.locator(".ts-coin").drag_to(place(page, "G1"), force=True)
    assert_played(page, 4, "jump G1")
    page.locator(".ts-huddle [data-mine]").drag_to(place(page, "G4"))
    assert_played(page, 5, "move G4")
    page.locator('[data-tool="freeze"]').drag_to(page.locator(".ts-players"))
    expect(page.locator(".ts-confirm")).to_be_hidden()
    page.locator('[data-tool="freeze"]').drag_to(page.locator(".ts-sky"))
    assert_played(page, 6, "freeze")


def test_an_overflow_must_be_confirmed(visit):
    moves = ["portal", "play G1", "end", "move G1", "end", "move G4", "end"]
    page = sit_down(visit, game_from("B2 B5 B7 B9", moves))
    place(page, "portal").click()
    expect(page.locator(".ts-prompt")).to_contain_text("Overflow! You lose your hand−1")
    assert table_of(page)["ply"] == 7
    page.get_by_role("button", name="Confirm").click()
    assert_played(page, 7, "portal")


def test_an_open_turn_is_nudged_and_one_with_nothing_left_ends_by_itself(visit):
    page = sit_down(visit, game_from("G5 G6 B6 R9", [*RUN_IN_REACH, "jump G1", "move G4"]))
    expect(page.locator(".ts-end")).to_have_attribute("data-nudge", "Done?")
    assert table_of(page)["ply"] == 6
    click_move(page, "jump G6")
    assert_played(page, 7, "end")


def test_shortcuts_and_focus_carry_a_turn_through(visit):
    page = sit_down(visit, game_from("G5 G6 B6 vortex", RUN_IN_REACH, draws="Y1"), locale="fr-FR")
    place(page, "portal").focus()
    page.keyboard.press("2")
    expect(page.locator(".ts-confirm")).to_be_focused()
    expect(page.locator(".ts-confirm")).to_have_accessible_name(
        re.compile(r"Jouer le 5\svert\. Effondrement partiel \+1 cristal")
    )
    page.keyboard.press("Escape")
    expect(page.locator('[data-tool="G5"]')).to_be_focused()
    key_move(page, "vortex G1")
    assert_played(page, 4, "vortex G1")
    expect(page.locator(".ts-end")).to_be_focused()
    page.keyboard.press("e")
    assert_played(page, 5, "end")


def test_displaced_meeples_wait_in_sight_until_they_are_landed(visit):
    record = reference_record("time-splicers-4-players")
    ply = next(ply for ply, move in enumerate(record["moves"]) if move.startswith("land"))
    state = tablee.replay(
        record | {"moves": record["moves"][:ply], "scores": None, "winners": None}
    )
    page = sit_down(visit, record, state.turn, ply)
    displaced = state.view(None).meeples.count("displaced")
    expect(page.locator(".ts-adrift .ts-meeple:visible")).to_have_count(displaced)
    assert places(page, "ready") == [move.card for move in state.legal_moves()]
    click_move(page, record["moves"][ply])
    assert_played(page, ply, record["moves"][ply])


def crowded_position():
    """Six players, and as many cards as ever lie on the table and in the mover's hand."""
    record = reference_record("time-splicers-6-players")
    state = tablee.load("time-splicers", **record["options"]).new(shuffles=record["shuffles"])
    sizes = []
    for move in record["moves"]:
        view = state.view(state.turn)
        cards = sum(len(timeline.cards) for timeline in view.timelines)
        sizes.append((not view.acted, len(view.hand), cards, state.turn, state.ply))
        state.play(move)
    return record, *max(sizes)[-2:]


def test_a_crowded_game_fits_a_phone_either_way_up(visit):
    page = sit_down(visit, *crowded_position(), viewport=PHONE, has_touch=True, locale="fr-FR")
    expect(page.locator(".ts-held")).to_have_count(7)
    parts = ".ts-held, .ts-player, .ts-cell, .ts-portal, .ts-jump, .ts-deck, .ts-discards, .ts-end"
    for screen in PHONE, PHONE_ON_ITS_SIDE:
        page.set_viewport_size(screen)
        boxes = [part.bounding_box() for part in page.locator(f":is({parts}):visible").all()]
        for index, box in enumerate(boxes):
            assert 0 <= box["x"] <= screen["width"] - box["width"]
            assert 0 <= box["y"] <= screen["height"] - box["height"]
            assert min(box["width"], box["height"]) >= 32
            assert not any(overlap(box, other) for other in boxes[:index])
        assert not overflows_sideways(page)
    assert_accessible(page)


def overlap(one, other):
    return all(
        min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at]) > 1
        for at, size in [("x", "width"), ("y", "height")]
    )


def test_a_replay_can_open_every_hand(visit):
    record = game_from("G5 G6 B6 R9", [])
    page = visit(None, name="Ada")
    page.goto(f"/t/{call(page, '/api/records', record)['id']}/replay")
    page.get_by_label("Show all hands").check()
    rival = page.get_by_role("group", name="Player 2").get_by_role("img")
    expect(rival).to_have_text(["1", "1", "4", "9"])


def test_the_rules_page_draws_real_cards_and_lists_the_house_rulings(visit):
    page = visit("/games/time-splicers/rules", viewport=PHONE, locale="fr-FR")
    expect(page.get_by_role("heading", name="Règles maison")).to_be_visible()
    expect(page.locator("splicers-picture:has(.ts-card)")).to_have_count(8)
    assert not overflows_sideways(page)
