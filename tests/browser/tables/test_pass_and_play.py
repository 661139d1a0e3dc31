"""Several people at one device."""

from playwright.sync_api import expect

from tests.support.pages.browser import (
    assert_accessible,
    choose_in_menu,
    move_elsewhere,
    open_table,
    sensible_move,
    table_of,
    wait_for_ply,
)
from tests.support.pages.lost_cities_clicks import click_move, hand_on_screen


def curtain_for(page, name):
    expect(page.get_by_role("heading", name=f"Pass the device to {name}")).to_be_visible()
    expect(page.locator("#board")).to_be_hidden()


def test_each_sees_what_they_drew_and_no_hand_shows_until_the_curtain_is_lifted(visit):
    page = visit("/", name="Ada")
    page.get_by_role("button", name="Pass and play").first.click()
    shown = []
    for name, following in ("Ada", "Player 2"), ("Player 2", "Ada"):
        curtain_for(page, name)
        table = table_of(page)
        expect(page.locator("#pane-cards")).to_be_empty()
        expect(page.locator("#legal-moves option")).to_have_count(0)
        assert set(hand_on_screen(page)) <= set(shown)
        page.get_by_role("button", name="Show my cards").click()
        wait_for_ply(page, table["ply"])
        assert hand_on_screen(page) == table["view"]["hand"]
        expect(page.locator("#hint")).to_be_enabled()
        click_move(page, sensible_move(table))
        wait_for_ply(page, table["ply"] + 1)
        shown = hand_on_screen(page)
        expect(page.locator("#hint")).to_be_disabled()
        assert shown == table_of(page, f"?seat={table['seat']}")["view"]["hand"]
        page.get_by_role("button", name=f"Pass to {following}").click()


def test_people_are_named_and_keep_their_wins_through_a_rematch(visit):
    page = visit(None, name="Ada")
    open_table(page, seats=("me", "me"))
    page.get_by_role("button", name="Name the players").click()
    page.get_by_label("Seat 2").fill("Mum")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    for starter, loser, winner in ("Ada", "Mum", "Ada"), ("Mum", "Ada", "Mum"):
        if starter == "Mum":
            page.locator("#rematch").click()
        curtain_for(page, starter)
        move_elsewhere(page)
        move_elsewhere(page)
        expect(page.locator("#curtain li")).not_to_have_count(0)
        expect(page.locator("#resign span")).to_have_text("Resign")
        choose_in_menu(page, "Resign")
        page.get_by_role("button", name=f"{loser} resigns").click()
        ending = page.get_by_role("dialog", name=f"{winner} wins")
        expect(ending).to_contain_text(f"{loser} resigned.")
    expect(page.locator("#standings td.tally")).to_have_text(["1", "1"])


def test_a_new_round_begins_behind_the_curtain(visit):
    page = visit(None, name="Ada")
    table = open_table(page, seats=("me", "me"), options={"rounds": 3})
    while table["view"]["deck_size"] > 1:
        table = move_elsewhere(page)
    page.reload()
    page.get_by_role("button", name="Show my cards").click()
    wait_for_ply(page, table["ply"])
    click_move(page, next(move for move in table["legal"] if move.endswith("deck")))
    onward = page.locator("[data-do='next']")
    expect(onward).to_be_visible()
    assert hand_on_screen(page) == []
    expect(page.locator("#hint")).to_be_disabled()
    onward.click()
    curtain_for(page, ["Ada", "Player 2"][table_of(page)["turn"]])


def test_a_recap_shows_no_hand_but_the_holders(visit):
    page = visit(None, name="Ada")
    page.clock.install()
    open_table(page, "time-splicers", ("me", "bot:random", "me"))
    page.get_by_role("button", name="Show my cards").click()
    wait_for_ply(page, 0)
    page.get_by_role("button", name="Enter the Portal").click()
    expect(page.locator("#status")).to_have_text("Player 3 to play")
    shown = "document.querySelector('tablee-board').scene.view.seat"
    page.evaluate(f"seats = []; addEventListener('drawn', () => seats.push({shown}))")
    with page.expect_response("**/recap?*"):
        page.evaluate("document.querySelector('tablee-board').rewind(0)")
    page.clock.fast_forward(5000)
    curtain_for(page, "Player 3")
    assert 2 not in page.evaluate("seats")
