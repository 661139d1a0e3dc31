"""The Time Splicers board, by mouse, finger and keyboard."""

import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

import tablee
from tests.support.games.records import reference_record
from tests.support.pages.audit import audit, faults_of
from tests.support.pages.browser import (
    PHONE,
    assert_accessible,
    call,
    centre,
    choose_in_menu,
    overflows_sideways,
    table_of,
    wait_for_ply,
)
from tests.support.pages.time_splicers_clicks import click_move, key_move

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


@pytest.mark.parametrize("card", ["G5", "freeze", "vortex"])
def test_any_card_goes_back_at_a_second_tap_or_at_cancel_and_is_played_by_confirm(visit, card):
    """The vortex has only one card to go to, and must be aimed there all the same."""
    record = game_from("G5 G6 freeze vortex", ["play G6", "end", "portal"])
    page = sit_down(visit, record, viewport=PHONE, has_touch=True)
    held, confirm = page.locator(f'[data-tool="{card}"]'), page.locator(".ts-confirm")
    for give_up in held, page.locator("#board").get_by_role("button", name="Cancel"):
        held.tap()
        expect(held).to_have_attribute("aria-pressed", "true")
        # Away from the first tap, or the two would be one double tap.
        give_up.tap(position={"x": 5, "y": 5})
        expect(held).to_have_attribute("aria-pressed", "false")
    held.tap()
    if card == "vortex":
        expect(confirm).to_have_count(0)
        place(page, "G4").tap()
    expect(confirm).to_be_visible()
    assert audit(page, f"time-splicers aimed-{card}") == []
    assert table_of(page)["ply"] == 3
    confirm.tap()
    assert_played(page, 3, {"G5": "play G5", "freeze": "freeze", "vortex": "vortex G4"}[card])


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


def test_no_slip_of_the_mouse_makes_a_move(visit):
    page = sit_down(visit, game_from("G5 G6 B6 R9", [*RUN_IN_REACH, "move G4"]))
    place(page, "G1").dblclick(force=True)
    expect(page.locator(".ts-prompt")).to_contain_text("Jump to the green 1")
    page.locator(".ts-huddle [data-mine]").drag_to(page.locator(".ts-axis"))
    assert table_of(page)["ply"] == 5
    page.keyboard.press("Escape")
    page.locator(".ts-jump").click()
    page.locator(".ts-huddle [data-mine]").drag_to(place(page, "G6"))
    assert_played(page, 5, "jump G6")


def test_a_hint_shows_whatever_the_prompt_is_busy_with(visit):
    page = sit_down(visit, game_from("G5 G6 B6 R9", RUN_IN_REACH), viewport=PHONE)
    page.locator('[data-tool="G5"]').click()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("[data-notice=hint]")).to_be_visible()
    page.locator(".ts-confirm").click()
    assert_played(page, 4, "play G5")


def test_an_overflow_must_be_confirmed(visit):
    moves = ["portal", "play G1", "end", "move G1", "end", "move G4", "end"]
    page = sit_down(visit, game_from("B2 B5 B7 B9", moves))
    place(page, "portal").click()
    expect(page.locator(".ts-prompt")).to_contain_text("Overflow! You lose your hand and 1 token")
    assert table_of(page)["ply"] == 7
    page.get_by_role("button", name="Confirm").click()
    assert_played(page, 7, "portal")


def test_an_open_turn_is_nudged_and_one_with_nothing_left_ends_by_itself(visit):
    page = sit_down(visit, game_from("G5 G6 B6 R9", [*RUN_IN_REACH, "jump G1", "move G4"]))
    expect(page.locator(".ts-end")).to_have_attribute("data-nudge", "")
    assert table_of(page)["ply"] == 6
    click_move(page, "jump G6")
    assert_played(page, 7, "end")


def test_shortcuts_and_focus_carry_a_turn_through(visit):
    page = sit_down(visit, game_from("G5 G6 B6 vortex", RUN_IN_REACH, draws="Y1"), locale="fr-FR")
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


def with_numbers_in_play(count):
    """A record of six players that ends as a turn begins, with so many numbers on the table."""
    game = tablee.load("time-splicers", players=6, goal=15)
    for seed in range(100):
        state, rng = game.new(seed), random.Random(seed)
        while state.winners is None and state.ply < 300:
            view = state.view(None)
            numbers = {card[1:] for timeline in view.timelines for card in timeline.cards}
            if len(numbers) == count and len(view.timelines) == 4 and not view.acted:
                return state.record(), state.turn
            moves = list(map(str, state.legal_moves()))
            state.play(rng.choice([move for move in moves if move.startswith("play")] or moves))
    raise AssertionError(f"no game has {count} numbers in play")


@pytest.mark.parametrize(("count", "side"), [(8, 44), (11, 24)])
def test_up_to_eight_numbers_every_target_is_a_finger_wide(visit, count, side):
    page = sit_down(visit, *with_numbers_in_play(count), viewport=PHONE, has_touch=True)
    assert faults_of(page, {"#board button:not(.ts-cell)": 44, ".ts-cell": side}) == []
    assert audit(page, f"time-splicers numbers-{count}") == []
    assert_accessible(page)


def test_six_meeples_cover_no_number_and_mine_is_the_largest(visit):
    game = tablee.load("time-splicers", players=6)
    deck = [card for card in game.deck() if card != "G13"]
    record = game.new(seed=1, shuffles=[[*deck[:24], "G13", *deck[24:]]]).record()
    page = sit_down(visit, record, viewport=PHONE)
    assert audit(page, "time-splicers six-meeples") == []
    meeples = place(page, "G13").locator(".ts-meeple")
    mine, *others = meeples.evaluate_all("all => all.map(one => one.offsetWidth)")
    assert (len(others), mine > 1.3 * max(others)) == (5, True)


def test_a_second_tap_on_confirm_does_nothing(visit):
    page = sit_down(visit, game_from("G5 G6 G8 R9", RUN_IN_REACH), viewport=PHONE, has_touch=True)
    page.locator('[data-tool="G8"]').tap()
    spot = centre(page.locator(".ts-confirm"))
    page.touchscreen.tap(**spot)
    wait_for_ply(page, 5)
    page.touchscreen.tap(**spot)
    expect(page.locator(".ts-prompt")).to_contain_text("End your turn")
    expect(page.locator(".ts-end")).to_have_attribute("data-nudge", "")
    assert table_of(page)["ply"] == 5


def test_the_prompt_names_every_action_and_warns_with_previews_off(visit):
    moves = ["portal", "play G1", "end", "move G1", "end", "move G4", "end"]
    page = sit_down(visit, game_from("G2 vortex freeze B9", moves))
    expect(page.locator(".ts-prompt")).to_have_text(
        "Your turn You can play a card, move, take a vortex or enter the Portal. "
        "You can also use a Time Jump or a freeze."
    )
    choose_in_menu(page, "Settings")
    page.get_by_label("Move previews and card tracker").uncheck()
    page.keyboard.press("Escape")
    expect(page.locator("#pane-cards")).to_contain_text("Playing aids are off")
    page.keyboard.press("p")
    expect(page.locator(".ts-prompt")).to_contain_text("Overflow! You lose your hand")
    assert table_of(page)["ply"] == 7


def test_what_the_others_did_is_in_sight_and_can_be_watched_again(visit):
    moves = ["play G6", "end", "play G1", "end", "move G4", "end", "jump G6", "portal"]
    page = sit_down(visit, game_from("G5 G6 B6 R9", moves), viewport=PHONE)
    expect(page.locator(".ts-glimpse")).to_have_text(["Portal"])
    page.get_by_role("button", name="Recap").click()
    told = ["Medium bot jumps to the green 6.", "Medium bot enters the Portal."]
    expect(page.locator(".ts-turns li")).to_have_text(told)
    assert_accessible(page)
    page.get_by_role("button", name="Watch them again").click()
    for ply, where in (6, "G1"), (7, "G6"), (8, "portal"):
        wait_for_ply(page, ply)
        expect(place(page, where).locator("[data-meeple='1']")).to_be_visible()
    click_move(page, "play G5")
    expect(page.locator(".ts-banner")).to_have_text("AdaPartial collapse+1")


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


def test_a_take_back_clears_the_banner_of_the_move(visit):
    moves = ["play G6", "end", "play G1", "end", "move G4", "end", "jump G6", "portal"]
    page = sit_down(visit, game_from("G5 G6 B6 R9", moves))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    table = f"/api/tables/{table_of(page)['id']}"
    call(page, f"{table}/moves", {"ply": 8, "move": "play G5"})
    expect(page.locator(".ts-banner")).to_be_visible()
    call(page, f"{table}/takeback", {})
    wait_for_ply(page, 8)
    expect(page.locator(".ts-banner")).to_have_count(0)
