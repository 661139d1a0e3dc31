"""What the page offers around the board while a game goes on."""

import pytest
from playwright.sync_api import expect

from tests.support.games.records import reference_record
from tests.support.pages.browser import (
    LONG_REASON,
    PHONE,
    choose_in_menu,
    finish,
    move_elsewhere,
    open_table,
    sit_down_together,
    table_of,
    wait_for_ply,
    with_a_long_reason,
)
from tests.support.pages.lost_cities_clicks import hand_on_screen

COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) { notes++; start.apply(this, when) };"""


def test_aids_a_hint_typed_moves_and_a_free_take_back(visit):
    page = visit(None, name="Ada")
    open_table(page)
    page.get_by_role("tab", name="Tracker").click()
    expect(page.locator("#pane-cards > :not(.empty)")).to_be_visible()
    choose_in_menu(page, "Settings")
    page.get_by_label("Move previews and card tracker").uncheck()
    expect(page.locator("#pane-cards")).to_contain_text("Playing aids are off")
    assert page.evaluate("document.querySelector('tablee-board').scene.previews") is None
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Hint").click()
    expect(page.locator("[data-notice=hint] strong")).to_contain_text("then draw")
    hinted = page.evaluate("document.querySelector('tablee-board').scene.suggestion")
    box = page.get_by_label("Type a move")
    expect(box).to_be_hidden()
    page.get_by_text("Type a move").click()
    card = hinted.split()[1]
    box.fill(f"discard {card} draw {card[0]}")
    box.press("Enter")
    expect(page.locator(".toast.error")).to_contain_text("just discarded")
    box.fill("  " + hinted.upper().replace(" ", "  "))
    box.press("Enter")
    wait_for_ply(page, 2)
    assert table_of(page)["view"]["moves"][0] == hinted
    expect(page.locator("[data-notice=hint]")).to_be_hidden()
    expect(page.locator("#announcements")).to_contain_text("Random bot")

    page.get_by_role("button", name="Take back").click()
    wait_for_ply(page, 0)
    expect(page.locator("#practice")).to_be_visible()
    expect(page.locator("#log li")).to_have_text(["Ada took back a move."])


def test_a_hint_is_not_rounded_up_to_a_certainty(visit):
    page = visit(None, name="Ada")
    open_table(page)
    page.route(
        "**/hint", lambda route: route.fulfill(json=route.fetch().json() | {"chance": 0.998})
    )
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("[data-notice=hint]")).to_contain_text("Chance of winning: over 99%.")


def test_people_see_hints_and_must_consent_to_a_take_back(visit):
    ada, bo = sit_down_together(visit)
    ada.get_by_role("button", name="Hint").click()
    expect(bo.get_by_role("img", name="1 hint used")).to_be_visible()
    move_elsewhere(ada)
    ada.get_by_role("button", name="Take back").click()
    bo.get_by_role("button", name="Decline").click()
    expect(ada.get_by_text("There will be no take-back.")).to_be_visible()

    move_elsewhere(bo)
    bo.get_by_role("button", name="Take back").click()
    expect(ada.get_by_text("Bo would like to take back a move.")).to_be_visible()
    assert table_of(ada)["ply"] == 2
    ada.get_by_role("button", name="Allow").click()
    wait_for_ply(bo, 1)


def test_my_turn_is_told_by_title_and_by_a_sound_that_can_be_muted(visit):
    ada, bo = sit_down_together(visit)
    bo.evaluate(f"() => {{ {COUNT_NOTES} }}")
    bo.get_by_role("tab", name="Log").click()
    expect(bo).to_have_title("Lost Cities · Tablée")
    move_elsewhere(ada)
    expect(bo).to_have_title("● Your turn · Lost Cities · Tablée")
    heard = bo.evaluate("notes")
    assert heard > 0

    bo.get_by_role("button", name="Mute").click()
    move_elsewhere(bo)
    move_elsewhere(ada)
    wait_for_ply(bo, 3)
    assert bo.evaluate("notes") == heard


def test_an_absent_friend_lends_their_seat_and_takes_it_back(visit):
    ada, bo = sit_down_together(visit)
    address = bo.url
    move_elsewhere(ada)
    bo.goto("about:blank")
    expect(ada.locator("tablee-seat[seat='1']").get_by_role("img", name="Away")).to_be_visible()
    wait_for_ply(ada, 1)
    ada.get_by_role("button", name="Lend the seat to a bot").click()
    wait_for_ply(ada, 2)

    bo.goto(address)
    bo.get_by_role("button", name="Take my seat back").click()
    expect(ada.get_by_role("img", name="A bot is standing in")).to_be_hidden()
    expect(bo.get_by_text("A bot is playing for you.")).to_be_hidden()
    move_elsewhere(ada)
    expect(bo.locator("#status")).to_have_text("Your turn")


def test_a_spectator_sees_no_hand_and_everyone_sees_a_resignation(visit):
    ada, bo = sit_down_together(visit)
    watcher = visit(ada.url)
    move_elsewhere(ada)
    move_elsewhere(bo)
    wait_for_ply(watcher, 2)
    expect(watcher.locator("#watching")).to_be_visible()
    expect(watcher.get_by_role("button", name="Hint")).to_be_hidden()
    assert len(hand_on_screen(ada)) == 8
    assert hand_on_screen(watcher) == []

    choose_in_menu(ada, "Resign")
    ada.get_by_role("dialog", name="Resign this game?").get_by_role("button", name="Resign").click()
    for page, verdict in (ada, "Bo wins"), (bo, "You win!"), (watcher, "Bo wins"):
        expect(page.get_by_role("dialog", name=verdict)).to_contain_text("Ada resigned.")
    expect(watcher.locator("#rematch")).to_be_hidden()


@pytest.mark.parametrize("name", ["lost-cities", "time-splicers"])
def test_a_notice_moves_nothing_and_the_keys_work_once_it_is_closed(visit, name):
    page = visit(None, name="Ada", viewport=PHONE)
    open_table(page, name)
    size = page.locator("#board").bounding_box()
    page.route("**/hint", with_a_long_reason)
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_role("button", name="Why?")).to_be_visible()
    assert page.locator("#board").bounding_box() == size
    page.get_by_role("button", name="Why?").click()
    expect(page.get_by_text(LONG_REASON)).to_be_in_viewport(ratio=1)
    notice, board = (page.locator(each).bounding_box() for each in ("#notices", "#board"))
    assert notice["y"] + notice["height"] <= board["y"] + 1
    page.get_by_role("button", name="Got it").click()
    expect(page.locator("#notices")).to_be_hidden()
    assert page.locator("#board").bounding_box() == size
    page.keyboard.press("3")
    expect(page.locator("#board [data-notices=busy]")).to_be_visible()


def test_the_scores_count_up_and_the_sums_keep_their_order(visit):
    record = reference_record("time-splicers-4-players")
    page = visit(None, name="Ada", viewport=PHONE, reduced_motion="no-preference")
    finish(page, record)
    counted = """async () => {
        const seen = new Set();
        while (seen.size < 3) {
            await new Promise(requestAnimationFrame);
            seen.add(document.querySelector("#ending[open] .score")?.textContent);
        }
    }"""
    page.evaluate(counted)
    scores = sorted(record["scores"], reverse=True)
    expect(page.locator("#standings .score")).to_have_text(list(map(str, scores)))
    expect(page.locator("#summary bdi")).to_have_text(
        page.locator("#standings bdi").all_inner_texts()
    )
    page.locator("#summary tr").last.scroll_into_view_if_needed()
    expect(page.locator("#summary tr").last).to_be_in_viewport(ratio=0.95)
